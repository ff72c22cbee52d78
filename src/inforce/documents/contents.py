"""Tables of contents and indexes, which name other texts and state nothing themselves."""

import re

from inforce.documents.blocks import Block, Shape
from inforce.text.markup import LINK

_HEADING = re.compile(r"(?i)\W*(?:(?:table of )?contents|toc|on this page|in this (?:article|page|document))\W*")
_LOCAL_TARGET = re.compile(r"\(<?(?![a-z]+:|\{)")
_RECORD_TARGET = re.compile(r"(?i)\((?![a-z]+:)(?:[^()]*/)?(?:[a-z]{3,4}[-_]?)?(?!20\d\d-[a-z])\d{1,5}[-_.][^/()]*\)")
_NUMBERING = re.compile(r"[\W\d_]*")
_DESCRIPTION = re.compile(r"[*_]*\s*(?:[-—–:(]|$)")


def is_contents_entry(block: Block, heading: str) -> bool:
    """Whether it is only a link within the project, or an item or row that sums up the record that it links to."""
    if block.shape is Shape.ROW:
        links = (LINK.fullmatch(cell.strip("*_")) for cell in block.cells[:2])
        return any(link and _RECORD_TARGET.match(link["target"]) for link in links)
    if block.shape is not Shape.ITEM:
        return False
    link = LINK.search(block.text) if "](" in block.text else None
    if not link or not _NUMBERING.fullmatch(block.text, 0, link.start()):
        looks_like_a_title = block.text.count(" ") < 8 and not block.text.endswith(".")
        return looks_like_a_title and bool(_HEADING.fullmatch(heading))
    if _RECORD_TARGET.match(link["target"]):
        return bool(_DESCRIPTION.match(block.text, link.end()))
    return bool(_LOCAL_TARGET.match(link["target"]) and _NUMBERING.fullmatch(block.text, link.end()))
