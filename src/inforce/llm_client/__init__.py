"""A small client for chat models behind an OpenAI-compatible or Anthropic endpoint. It knows nothing of claims."""
