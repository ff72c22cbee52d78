from inforce.decoding import decode

__all__ = ["decode"]
