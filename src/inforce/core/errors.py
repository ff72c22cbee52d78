"""Errors that a user can cause. Each message is one line that names the cause and the cure."""


class InforceError(Exception):
    """The request could not be carried out."""


class NotFoundError(InforceError):
    """No such workspace, claim or conflict."""


class AlreadyRuledError(InforceError):
    """Someone else gave a verdict on this first."""


class UnreadableError(InforceError):
    """A file cannot be read as a document."""


class StoreError(InforceError):
    """The store is unreachable, full, damaged or from a newer release."""


class LanguageModelError(InforceError):
    """The optional language model could not be reached, refused the request, or gave a reply of no use."""


class NewerFormatError(InforceError):
    """A file was written by a later release."""
