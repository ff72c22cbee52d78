from inforce.text.names.uses import Use

__all__ = ["Use"]
