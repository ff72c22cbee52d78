"""Which module of ``formats/`` reads a file, going by its name."""

from posixpath import basename, splitext

_FORMATS = {
    suffix: module
    for module, suffixes in {
        "markdown": ".md .markdown .mdown .mkd .mdx .mdc",
        "rst": ".rst .rest",
        "asciidoc": ".adoc .asciidoc",
        "plain": ".txt .text",
        "mail": ".eml",
        "html": ".html .htm .xhtml",
        "docx": ".docx",
        "pdf": ".pdf",
    }.items()
    for suffix in suffixes.split()
}
UNREAD_SUFFIXES = (".doc", ".odt", ".rtf", ".pages")  # plainly documents, so passing them over in silence would mislead
_RULE_FILES = (".cursorrules", ".windsurfrules", ".clinerules")


def format_of(name: str) -> str | None:
    name = basename(name).lower()
    if name in _RULE_FILES:
        return "markdown"
    stem, suffix = splitext(name)
    return _FORMATS.get(splitext(stem)[1] if suffix == ".erb" else suffix)
