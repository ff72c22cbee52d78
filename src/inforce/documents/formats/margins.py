"""What running headers, footers and watermarks say of a printed document."""

import re
from collections.abc import Sequence

from inforce.documents.blocks import Field
from inforce.documents.field_names import split_field
from inforce.documents.headers.status import read_notice

_DIVIDER = re.compile(r" [-–—|·•/] ")


def fields_in_margins(texts: Sequence[str]) -> list[Field]:
    """The fields in these texts. A status counts only as a stamp in capitals, as in "Confidential | DRAFT"."""
    stamps = (part for text in texts for part in _DIVIDER.split(text) if part.isupper() and read_notice(part))
    labelled = (Field(*field) for text in texts if (field := split_field(text)))
    return [*labelled, *(Field("status", stamp) for stamp in stamps)]
