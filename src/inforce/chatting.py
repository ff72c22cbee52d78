"""The facade for an edge that talks to a chat model itself, as a benchmark does to play an agent.

It is no part of the public library, so that the chat client stays free to change.
"""

from inforce.models.chat import Endpoint, Message, Reply, Tool, ToolCall, complete
from inforce.models.chat.messages import Json, json_object

__all__ = ["Endpoint", "Json", "Message", "Reply", "Tool", "ToolCall", "complete", "json_object"]
