from tests.serving import laptop, serve

__all__ = ["laptop", "serve"]
