"""A small client for chat models behind an OpenAI-compatible or Anthropic endpoint. It knows nothing of claims."""

from inforce.chat.client import complete
from inforce.chat.messages import Api, ChatError, Endpoint, Message, Reply, Tool, ToolCall

__all__ = ["Api", "ChatError", "Endpoint", "Message", "Reply", "Tool", "ToolCall", "complete"]
