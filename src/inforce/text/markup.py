"""Quotes are verbatim, links and emphasis included. This gives the words that a reader would see."""

import re
from html import unescape

_TARGET = r"\((?:[^()\n]|\([^()\n]{0,200}\)){0,1000}+\)"
LINK = re.compile(
    rf"!?\[(?P<words>(?:[^\[\]]|\[[^\[\]]{{0,100}}\]){{0,300}}+)\](?P<target>{_TARGET}|\[[^\[\]]{{0,100}}\])"
)
_TAGS = "a|abbr|b|br|center|code|del|div|em|font|i|img|kbd|li|mark|ol|p|s|small|span|strong|sub|sup|u|ul"

# A cue that must be in the text, the pattern, and what stays.
_MARKUP = [
    (cue, re.compile(pattern), kept)
    for cue, pattern, kept in (
        ("](", rf"!\[[^\[\]]{{0,300}}\]{_TARGET}", ""),  # ![alt](image.png)
        ("![", r"!\[[^\[\]]{0,300}\](?:\[[^\[\]]{0,100}\]|(?=\]))", ""),  # ![alt][image]
        ("]", rf"(?!(?<=[\w\]])\[\w{{1,30}}\]\[){LINK.pattern}", r"\g<words>"),  # [words](target), but not a[i][j]
        ("}", r"\{\+\+(.{1,2000}?)\+\+\}|~~\}", r"\1"),  # what CriticMarkup adds
        ("[^", r"\[\^[\w-]{1,30}\]", ""),  # [^footnote]
        ("{%", r"""\{%-? ?\w+ +["']([^"'{}]{1,200})["'] ?-?%\}""", r"\1"),  # {% trans "words" %}
        ("{", r"\{%[^{}]{0,300}%\}|\{\{[<%][^{}]{0,300}\}\}|\{:? ?[#.][\w .#-]{1,100}\}", ""),  # {{< tag >}}, {#id}
        (":`", r":(pep|rfc):`(\d{1,5})(?:#[^`]{0,100})?`", lambda match: f"{match[1].upper()} {match[2]}"),
        (">`", r"(?:[:{][\w:]{1,20}[:}])?`([^`<>]{1,300})(?<! ) ?<[^`<>]{1,500}>`_{0,2}", r"\1"),  # `words <target>`_
        (":`", r":[\w:]{1,20}:`[~!]?([^`]{1,300})`", r"\1"),  # :role:`words`
        ("}`", r"\{[\w:]{1,20}\}`[~!]?([^`]{1,300})`", r"\1"),  # {role}`words`
        ("]_", r" ?\[[#*\w-]{1,30}\]_", ""),  # [#footnote]_
        ("[", r"\b(?:link:|xref:|https?://)[^\s\[\]]{1,300}+\[([^\[\]]{1,300})\]", r"\1"),  # link:target[words]
        ("<<", r"<<[^<>,]{1,200}, ?([^<>]{1,200})>>", r"\1"),  # <<target, words>>
        ("<", r"<((?:https?://|mailto:)[^\s<>]{1,1000})>", r"\1"),
        ("<", r"(?i)<(?:br|/li|/p) ?/?>", " "),
        ("<", rf"(?i)</?(?:{_TAGS})(?:\s[^<>]{{0,1000}})?/?>", ""),
        ("</", r"<([A-Z][\w.]*)(?:\s[^<>]{0,1000})?>(.{0,2000}?)</\1>", r"\2"),  # JSX
        ("<", r"<[A-Z][\w.]*(?:\s[^<>]{0,1000})?/>|</[A-Z][\w.]*>|<[A-Z][\w.]*\s+\w+=[^<>]{0,1000}>", ""),
        ("`", r"`_{1,2}(?!\w)|`", ""),
        ("*", r"\*\*(?![/.]\*)|(?<![\w*/])\*([^\s*.][^*]{0,300})(?<!\s)\*(?![\w*])", r"\1"),
        ("_", r"(?<![\w/])_([^\s_][^_]{0,300})(?<!\s)_(?!\w)|(?<!\w)__([^_]{0,100}[ :][^_]{0,100})__", r"\1\2"),
        ("*", r"^\*_?(?=[A-Z])|(?<=[.!?])_?\*$", ""),  # emphasis that runs on into the next sentence
        ("\\", r"\\([\\*_{}\[\]()#+.!|$<>-])", r"\1"),
    )
]
_ANY_CUE = re.compile(r"[\[{`<*_\\&~]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_WORD = re.compile(r"[^\W_]")
_CODE_SPAN = r"(?<![`\\])(?P<ticks>`{1,3})(?!`)(?P<code>(?s:.){1,600}?)(?<!`)(?P=ticks)(?!`)"
# With a role before it or an underscore after it, a span is reStructuredText's or MyST's markup, and not code.
_CODE = re.compile(rf"(?P<role>(?<!\w):[\w:]{{1,20}}:|\{{[\w:]{{1,20}}\}})?{_CODE_SPAN}(?P<link>_{{1,2}}(?!\w))?")
_STRUCK = re.compile(
    rf"""{_CODE_SPAN}
    | (?P<struck> (?<![~\\])~~(?=[^\s~]) [^~]*+ (?:~[^~]++)*+ (?<!\s)~~
                | (?<![\w~/\\])~(?=[^\W\d]) [^~]{{1,600}}+ (?<![\s/])~(?![\w/~])
                | (?i: <(?P<tag>del|s|strike)\b[^<>]{{0,200}}> (?s:.){{0,5000}}? </(?P=tag)> )
                | <span\b[^<>]{{0,200}}line-through[^<>]{{0,200}}> (?s:.){{0,5000}}? </span>
                | \[\.?line-through\] (?P<hashes>\#\#?) [^\#]++ (?P=hashes)
                | :(?:del|strike): `[^`]++`
                | \{{-- (?s:.){{1,2000}}? --\}} | \{{~~ [^~]*+ ~> )    # CriticMarkup""",
    re.VERBOSE,
)
# Inside code, the marks of markup are swapped for characters that no rule knows, and back again at the end.
_HIDE = {ord(mark): 0xFDD0 + index for index, mark in enumerate("[]{}<>*_\\&~`:")}
_SHOW = {hidden: mark for mark, hidden in _HIDE.items()}


def plain_text(quote: str) -> str:
    """The quote without the inline markup of Markdown, reStructuredText, AsciiDoc and page templates.

    Struck-out words go too, unless there are no others.
    """
    text = " ".join(quote.split())
    if not _ANY_CUE.search(text):
        return text
    unstruck = _without_struck(text)
    text = unstruck if _WORD.search(unstruck) else text
    has_code = "`" in text
    if has_code:
        text = _CODE.sub(lambda span: span[0] if span["role"] or span["link"] else span["code"].translate(_HIDE), text)
    for cue, pattern, kept in _MARKUP:
        if cue in text:
            text = pattern.sub(kept, text)
    text = _ENTITY.sub(lambda match: unescape(match[0]), text)
    return " ".join((text.translate(_SHOW) if has_code else text).split())


def struck_spans(text: str) -> list[tuple[int, int]]:
    """Where each struck-out run stands, with its marks."""
    if not any(cue in text for cue in ("~", "</", "line-through", ":`", "--}")):
        return []
    return [match.span() for match in _STRUCK.finditer(text) if match["struck"]]


def is_struck(text: str) -> bool:
    """Whether every word is struck out."""
    left = _without_struck(text)
    return left != text and not _WORD.search(left)


def _without_struck(text: str) -> str:
    for start, end in reversed(struck_spans(text)):
        text = text[:start] + text[end:]
    return text
