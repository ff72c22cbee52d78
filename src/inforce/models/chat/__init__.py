"""A small client for chat models behind an OpenAI-compatible or Anthropic endpoint."""

from inforce.models.chat.client import complete
from inforce.models.chat.messages import Api, ChatError, Endpoint, Message, Reply, Tool, ToolCall

__all__ = ["Api", "ChatError", "Endpoint", "Message", "Reply", "Tool", "ToolCall", "complete"]
