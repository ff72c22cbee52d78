"""reStructuredText, parsed by docutils. No include, raw block or other file is ever read."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser
from docutils.parsers.rst.states import Inliner

from inforce.documents import limits
from inforce.documents.blocks import Block, Outline, Shape, table_row
from inforce.documents.formats import front_matter

_SETTINGS = {
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "syntax_highlight": "none",
    "report_level": 5,  # say nothing
    "halt_level": 5,  # and read on
    "line_length_limit": limits.LONGEST_PARAGRAPH,
}
_DIRECTIVE = re.compile(
    r"^(?P<indent> *)\.\. +(?P<name>[\w:-]+?) ?::(?: +(?P<argument>.*))?$(?P<options>(?:\n +:[\w -]+:(?: .*)?$)*)",
    re.MULTILINE,
)
_NOTICES = {"note", "warning", "important", "attention", "caution", "danger", "tip", "hint", "admonition", "seealso"}
_RETIRING = {"deprecated", "versionremoved", "deprecated-removed"}
_VERSIONS = re.compile(r"\S*(?: \d\S*)?")
_AFTER_A_HEADING = re.compile(r"\n([=~^*#+\"'`-])\1{2,}\n(?:\n|\.\. (?:current)?module::.*\n| +:\w+:.*\n)*\Z")
_TABLES = {"table", "list-table", "csv-table"}
_CODE = {"code", "code-block", "sourcecode", "prompt"}
_NOT_PROSE = re.compile(
    r"code.*|parsed-literal|.*include|raw|math|image|toctree|contents|index|highlight|graphviz|digraph|uml"
    r"|mermaid|doctest|test\w+|productionlist|auto\w+|role|sectnum|meta|.*diag|ipython|plot"
)
_ERROR = 3
# A directive with no blank line above it.
_STRAY_DIRECTIVE = re.compile(r"\n\.\. (?:unread|compound::|note::|code::).*", re.DOTALL)
_LONGEST_GAP = 1000  # lines
_TARGET = re.compile(r"^\.\. _`?([^:`\n]{1,200})`?: +(\S+)", re.MULTILINE)
_NAMED_LINK = re.compile(r"`([^`<>]{1,200})`_")
_OPENS_WITH_FIELDS = re.compile(r"(?:[A-Z][\w-]*:.*\n(?: .*\n)*){3}")


def outline(text: str) -> Outline:
    text, found = front_matter.take(text)
    text = "\n".join(line.rstrip() for line in text.expandtabs().split("\n"))
    try:
        document = _parse(_DIRECTIVE.sub(_as_standard, text))
        found.blocks = list(_DoctreeWalker(text.split("\n"), found.warnings).blocks(document))
    except RecursionError:
        raise limits.too_deep(limits.DEEPEST_LIST) from None
    targets = {name.lower(): target for name, target in _TARGET.findall(text)}
    for block in found.blocks if targets else ():
        block.links = tuple(filter(None, (targets.get(name.lower()) for name in _NAMED_LINK.findall(block.text))))
    return found


class _Verbatim(Inliner):
    """Quotes keep their inline markup, so it is left unparsed."""

    def init_customizations(self, settings: object) -> None:
        """There are no patterns to compile."""

    def adjust_uri(self, uri: str) -> str:
        return uri

    def parse(self, text: str, *_: Any, **__: Any) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.Text(text)], []


def _parse(text: str) -> nodes.document:
    settings = frontend.get_default_settings(Parser)
    vars(settings).update(_SETTINGS)
    document = utils.new_document("", settings)
    Parser(rfc2822=bool(_OPENS_WITH_FIELDS.match(text)), inliner=_Verbatim()).parse(text, document)
    return document


def _as_standard(directive: re.Match[str]) -> str:
    """The directive as a note, code, content or a comment. Most are Sphinx's, which docutils would drop."""
    name, indent, blank = directive["name"].lower(), directive["indent"], "\n" * directive["options"].count("\n")
    if name in _TABLES:
        return directive[0]
    if name in _CODE:
        return f"{indent}.. code::{blank}"
    if name in _NOTICES:
        return f"{indent}.. note:: {directive['argument'] or ''}{blank}"
    if name in _RETIRING and _VERSIONS.fullmatch(directive["argument"] or "") and _opens_a_section(directive):
        return f".. note:: Deprecated{blank}"
    return f"{indent}.. {'unread' if _NOT_PROSE.fullmatch(name) else 'compound::'}{blank}"


def _opens_a_section(directive: re.Match[str]) -> bool:
    """Whether it comes straight under a heading. Elsewhere it speaks of one function or paragraph."""
    above = directive.string[max(directive.start() - 1000, 0) : directive.start()]
    return not directive["indent"] and bool(_AFTER_A_HEADING.search(above))


class _DoctreeWalker:
    def __init__(self, lines: list[str], warnings: list[str]) -> None:
        self._lines, self._warnings = lines, warnings
        self._line = 1  # where the last block ended

    def blocks(self, parent: nodes.Node, sections: int = 0, lists: int = 0, banner: bool = False) -> Iterator[Block]:
        limits.check_depth(lists, limits.DEEPEST_LIST)
        for node in parent.children:
            match node:
                case nodes.section():
                    yield from self.blocks(node, sections + 1)
                case nodes.title() if isinstance(parent, nodes.section):
                    yield Block(
                        Shape.HEADING, node.rawsource, self._line_of(node.rawsource, (node.line or 1) - 1), sections
                    )
                case nodes.paragraph() | nodes.line_block() | nodes.attribution():
                    opens_item = isinstance(parent, nodes.list_item) and node is parent.children[0]
                    text = _paragraph_text(node)
                    yield Block(
                        Shape.ITEM if opens_item else Shape.PARAGRAPH,
                        text,
                        self._line_of(text, node.line),
                        lists,
                        banner=banner,
                    )
                case nodes.literal_block():
                    yield Block(Shape.CODE, node.astext(), self._line_of(node.astext()))
                case nodes.field() | nodes.definition_list_item() | nodes.option_list_item():
                    yield from self._labelled(node, lists, banner)
                case nodes.tgroup():
                    yield from self._table(node)
                case nodes.system_message() if node["level"] >= _ERROR and "table" in node[0].astext():
                    self._warnings.append(f"line {node.get('line')}: a table is malformed, so it is not read; mend it")
                case nodes.system_message() | nodes.TextElement():
                    pass
                case nodes.Element():
                    is_item, is_note = isinstance(node, nodes.list_item), isinstance(node, nodes.Admonition)
                    yield from self.blocks(node, sections, lists + is_item, banner or is_note)

    def _labelled(self, node: nodes.Element, lists: int, banner: bool) -> Iterator[Block]:
        """A field or a term, read as one with the paragraph that follows it."""
        label, body = node[0].astext(), node[-1]
        if isinstance(node, nodes.field):
            label = f"{label}:" if "rfc2822" in node.parent["classes"] else f":{label}:"
        elif isinstance(node, nodes.definition_list_item):
            label = node.rawsource.partition("\n")[0]
        line = self._line_of(label, node.line)
        first, *rest = [*self.blocks(body, 0, lists, banner)] or [Block(Shape.PARAGRAPH, "", line)]
        if first.shape is Shape.PARAGRAPH and first.line <= line + 1:
            label += ("\n" if first.line > line else " ") + first.text
        else:
            rest.insert(0, first)
        yield Block(Shape.PARAGRAPH, label.strip(), line, lists, banner=banner)
        yield from rest

    def _table(self, table: nodes.tgroup) -> Iterator[Block]:
        rows = (row for part in table.children for row in part.children if isinstance(row, nodes.row))
        for position, row in enumerate(rows):
            texts = [list(map(_paragraph_text, cell.findall(_is_paragraph))) for cell in row.findall(nodes.entry)]
            cells = [" ".join(paragraphs) for paragraphs in texts]
            line = self._line_of(next(chain(*texts), "").partition("\n")[0])
            written = self._lines[line - 1].strip()
            is_one_line = written.replace("|", " ").split() == " ".join(cells).replace("|", " ").split()
            yield table_row(cells, line, heads_table=not position, text=written if is_one_line else "")
            self._line = line + 1

    def _line_of(self, text: str, reported: int | None = None) -> int:
        """Where the text starts. The line that docutils reports is missing or wrong in tables and some lists."""
        start, last = text.partition("\n")[0].strip(), len(self._lines)
        ahead = range(self._line, min(self._line + _LONGEST_GAP, last + 1))
        likely = [reported] if reported and self._line <= reported <= last else []
        line = next((n for n in chain(likely, ahead) if start in self._lines[n - 1]), min(self._line, last))
        self._line = line + text.count("\n")
        return line


def _is_paragraph(node: nodes.Node) -> bool:
    is_text = isinstance(node, (nodes.paragraph, nodes.line, nodes.term, nodes.literal_block))
    return is_text and not isinstance(node.parent, nodes.system_message)


def _paragraph_text(node: nodes.Node) -> str:
    if isinstance(node, nodes.line_block):
        return "\n".join(line.rawsource for line in node.findall(nodes.line))
    return _STRAY_DIRECTIVE.sub("", node.rawsource) if isinstance(node, nodes.Element) else ""
