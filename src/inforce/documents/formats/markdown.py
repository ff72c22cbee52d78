"""Markdown. Only the block structure is parsed, since quotes keep their inline markup."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from inforce.documents import limits
from inforce.documents.blocks import Block, Field, Outline, Shape, table_row
from inforce.documents.formats import front_matter
from inforce.documents.formats.lines import pipe_cells

_HIDDEN = re.compile(
    r"""(?:^|(?=[`<{])) (?:
      (?P<code> ^[ ]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n (?s:.*?) (?:^[ ]*+(?P=fence)|\Z) | `[^`\n]{1,200}` )
    | <!-- (?:(?!<!--)(?s:.))*? -->
    | \{/\* (?:(?!\{/\*)(?s:.))*? \*/\}
    | \{%-?[ ]*(?P<tag>comment|highlight)\b (?s:.*?) (?:end(?P=tag)[ ]*-?%\}|\Z)
    | ^[ ]*+ (?: \{%[^%{}]*+%\} | \{\{[<%][^{}\n]*+\}\} | \{:[^{}\n]*+\} | \([\w.:/-]{1,100}\)=
              | :{3,}+ (?: \{[\w-]{1,30}\} (?:\n[ ]*+:[\w-]{1,30}:.*)*+ | [\w ]{0,12}+ ) ) [ ]*+$
    | ^[ ]{0,3}\[(?!\^)[^\[\]\n]{1,200}\]:[ ]*+\n?[ ]*+                    # the target of a link
        (?:\{%.*|(?=[^\s/.\#]*+[/.\#])\S++|<>)(?:[ ]++["'(].*)?[ ]*+$
    | (?P<script> ^import[ ] (?:(?:[^\n{]{1,200}|[\w ,]*+\{[^{}]{1,2000}\})[ ]from[ ])? ["'].*
                | ^export[ ] (?:(?:const|let|var)[ ][\w{]|default[ ]|(?:async[ ])?function[ ]|(?=\{))
                  (?: .*[{(\[`]$ (?:\n(?:[ \t].*|[})\]].*[{(\[]$|(?=\n)))*+ (?:\n[})\]`].*)? | .*(?:\n.+)*+ ) )
    | (?P<jsx> ^(?:[ ]*+ </?[A-Z][a-z][\w.]*+      # tags of components, alone on their lines
        (?: (?=\s) (?: [\s\w:=-] | "[^"]{0,2000}" | '[^']{0,2000}'
          | \{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}\}){0,2000}+\}){0,5000}+\} ){0,2000}+ )? /?> )++ [ ]*+$ ) )""",
    re.VERBOSE | re.MULTILINE,
)
_LINK_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]{1,200})\]: *+(\S+)", re.MULTILINE)
_LINK_LABEL = re.compile(r"\[([^\[\]\n]{1,200})\](?!\()")
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) .*\n(?:(?: {4}.*|[ \t]*)\n)*+", re.MULTILINE)
_MYST_NOTICE = re.compile(
    r"^(`{3,9})(?P<inside>\{(?:note|warning|caution|important|attention|danger|deprecated)\}(?:.*\n){1,50}?)\1[ ]*$",
    re.MULTILINE,
)
# Under a heading, an admonition whose type or title is "deprecated".
_DEPRECATION = re.compile(
    r"""(?P<heading> ^(?:\#.*+|===++|---++)\n (?:[ ]*+\n)*+ )
    (?: :{3,}+[ ]? (?: \{?deprecated\}?(?:[ ]v?[\d.]+)? | \w+\[deprecated\] )
      | (?P<quoted>>[ ]?)\[!deprecated\] | \{\{[<%][^{}\n]*title="deprecated"[^{}\n]*\}\} ) [ ]*+$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TIGHT_HEADING = re.compile(r"^(#{2,6}|#(?=[A-Z][a-z]++ [A-Z]))(?=[A-Za-z])", re.MULTILINE)
_STRUCK_BLOCKS = re.compile(
    r"^<(del|s|strike)>[ ]*$(?:(?!<\1>).)*?</\1> | ^\{--(?:(?!\{--|--\}).)*+--\}[ ]*$(?!\n\S)",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_CODE_SPAN = re.compile(r"`[^`\n]{1,200}`")
_EXPORTED_TITLE = re.compile(
    r"""\nexport const meta(?:data)? = \{\s*title: (["'`])(?:\$\{\w+\} ?)?(?P<title>[^\n]{1,200}?)\1"""
)
_UNDERLINE = re.compile(r"\n[ \t>]*+[=-]++[ \t]*+\n")
_ALERT = re.compile(r"\[![A-Za-z]+\]\s*")
_NESTING = re.compile(
    rf"^(?:[ \t]*+(?:>|[-*+] (?![-*+ ]*+$)|\d{{1,9}}[.)] )){{{limits.DEEPEST_LIST + 1}}}", re.MULTILINE
)


def outline(text: str) -> Outline:
    text, found = front_matter.take(textwrap.dedent(text) if text.startswith((" ", "\t")) else text)
    if _NESTING.search(text):
        raise limits.too_deep(limits.DEEPEST_LIST)
    targets = {label.lower(): target for label, target in _LINK_DEFINITION.findall(text)}
    if exported := _EXPORTED_TITLE.search(f"\n{text}"):
        found.fields.append(Field("title", exported["title"], text.count("\n", 0, exported.end() - 1) + 1))
    text = _DEPRECATION.sub(r"\g<heading>\g<quoted>:::warning Deprecated", _MYST_NOTICE.sub(r":::\g<inside>:::", text))
    text, is_mdx = _without_hidden(text)
    text = _TIGHT_HEADING.sub(r"\1 ", _ADMONITION.sub(_as_quotation, text + "\n"))
    parser = _parser(is_mdx=is_mdx, has_underlines=bool(_UNDERLINE.search(text)))
    found.blocks = list(_blocks(parser.parse(text), text.split("\n")))
    for struck in _STRUCK_BLOCKS.finditer(text):
        first, last = (text.count("\n", 0, edge) + 1 for edge in struck.span())
        for block in found.blocks:
            block.struck |= first <= block.line <= last
    for block in found.blocks if targets else ():
        block.links += tuple(filter(None, (targets.get(label.lower()) for label in _LINK_LABEL.findall(block.text))))
    return found


@cache
def _parser(*, is_mdx: bool, has_underlines: bool) -> MarkdownIt:
    unused = ["inline", "text_join", "reference"]
    if is_mdx:
        unused.append("code")  # MDX indents what its tags enclose, and has no indented code
    if not has_underlines:
        unused.append("lheading")  # it reads every paragraph a second time
    return MarkdownIt("commonmark", {"maxNesting": limits.DEEPEST_LIST * 2 + 4}).enable("table").disable(unused)


def _without_hidden(text: str) -> tuple[str, bool]:
    """The text with blank lines for all that a reader does not see, and whether some of that was MDX."""
    is_mdx = False

    def blanked(hidden: re.Match[str]) -> str:
        nonlocal is_mdx
        is_mdx |= bool(hidden["script"]) or (hidden["jsx"] or "").startswith("<")
        return hidden["code"] or "\n" * hidden[0].count("\n")

    return _HIDDEN.sub(blanked, text), is_mdx


def _as_quotation(admonition: re.Match[str]) -> str:
    """A MkDocs admonition as a block quotation. Its indented text would otherwise read as code."""
    opening, *lines = admonition[0].removesuffix("\n").split("\n")
    title = "Deprecated" if opening.split()[1:2] == ["deprecated"] else opening.partition('"')[2].rstrip('" ')
    return "\n".join([f"> {title}", *("> " + line[4:] for line in lines)]) + "\n"


def _blocks(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Block]:
    lists = quotations = 0
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 0
        match token.type:
            case "list_item_open" | "list_item_close":
                lists += token.nesting
            case "blockquote_open" | "blockquote_close":
                quotations += token.nesting
            case "heading_open":
                yield from _heading(token, tokens[index + 1].content, line)
            case "paragraph_open":
                shape = Shape.ITEM if index and tokens[index - 1].type == "list_item_open" else Shape.PARAGRAPH
                yield _paragraph(shape, tokens[index + 1].content, line, lists, bool(quotations))
            case "tr_open":
                row = lines[line - 1].strip().lstrip("> ")
                yield table_row(pipe_cells(row), line, heads_table=tokens[index - 1].type == "thead_open", text=row)
            case "fence" | "code_block":
                yield Block(Shape.CODE, token.content, line + (token.type == "fence"))
            case "html_block":
                from inforce.documents.formats import html

                markup = _CODE_SPAN.sub(lambda code: code[0].replace("<", "&lt;"), token.content)
                yield from html.fragment(markup, line)
        limits.check_depth(lists + quotations, limits.DEEPEST_LIST)


def _heading(token: Token, text: str, line: int) -> Iterator[Block]:
    """The heading, or a paragraph where a horizontal rule right under it made one by accident."""
    accidental = token.markup == "-" and ("\n" in text or text.endswith("."))
    yield Block(Shape.PARAGRAPH, text, line) if accidental else Block(Shape.HEADING, text, line, int(token.tag[1]))


def _paragraph(shape: Shape, text: str, line: int, level: int, banner: bool) -> Block:
    if alert := _ALERT.match(text):
        text, line = text[alert.end() :], line + alert[0].count("\n")
    return Block(shape, text, line, level, banner=banner)
