"""How much one file may ask of the reader. Past a limit the file is refused whole, never cut short."""

from inforce.core.errors import UnreadableError

MEGABYTE = 1024 * 1024
LARGEST_TEXT = 5 * MEGABYTE
LARGEST_PACKED = 50 * MEGABYTE  # PDF and DOCX, which carry images
LARGEST_UNPACKED = 30 * MEGABYTE  # their markup, without the images
LARGEST_PAGE = 3 * MEGABYTE
LARGEST_FRONT_MATTER = 64 * 1024
LONGEST_PARAGRAPH = 200_000
MOST_LINES = 100_000
MOST_PASSAGES = 50_000
MOST_CELLS = 200_000
MOST_TAGS = 200_000
MOST_PAGES = 1_000
DEEPEST_LIST = 20
DEEPEST_MARKUP = 200

PACKED_SUFFIXES = (".pdf", ".docx")


def check_size(name: str, size: int) -> None:
    limit = LARGEST_PACKED if name.lower().endswith(PACKED_SUFFIXES) else LARGEST_TEXT
    if size > limit:
        raise too_large(f"{size / MEGABYTE:.1f} MB is over the limit of {limit // MEGABYTE} MB")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise too_large(f"over the limit of {limit:,} {what}")


def check_depth(depth: int, limit: int) -> None:
    if depth > limit:
        raise too_deep(limit)


def too_deep(limit: int) -> UnreadableError:
    return UnreadableError(f"nested too deeply: over the limit of {limit} levels; flatten it")


def too_large(cause: str) -> UnreadableError:
    return UnreadableError(f"too large: {cause}; split it into smaller files")


def check_unpacked(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise too_large(f"it unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")
