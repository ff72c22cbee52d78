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
        ("](", rf"!\[[^\[\]]{{0,300}}\]{_TARGET}", ""),
        ("]", rf"(?!(?<=[\w\]])\[\w{{1,30}}\]\[){LINK.pattern}", r"\g<words>"),
        ("[^", r"\[\^[\w-]{1,30}\]", ""),
        ("{%", r"""\{%-? ?\w+ +["']([^"'{}]{1,200})["'] ?-?%\}""", r"\1"),
        ("{", r"\{%[^{}]{0,300}%\}|\{\{[<%][^{}]{0,300}\}\}|\{:? ?[#.][\w .#-]{1,100}\}", ""),
        (":`", r":(pep|rfc):`(\d{1,5})(?:#[^`]{0,100})?`", lambda match: f"{match[1].upper()} {match[2]}"),
        (">`", r"(?::[\w:]{1,20}:)?`([^`<>]{1,300})(?<! ) ?<[^`<>]{1,500}>`_{0,2}", r"\1"),
        (":`", r":[\w:]{1,20}:`[~!]?([^`]{1,300})`", r"\1"),
        ("]_", r" ?\[[#*\w-]{1,30}\]_", ""),
        ("[", r"\b(?:link:|xref:|https?://)[^\s\[\]]{1,300}+\[([^\[\]]{1,300})\]", r"\1"),
        ("<<", r"<<[^<>,]{1,200}, ?([^<>]{1,200})>>", r"\1"),
        ("<", r"<((?:https?://|mailto:)[^\s<>]{1,1000})>", r"\1"),
        ("<", r"(?i)<(?:br|/li|/p) ?/?>", " "),
        ("<", rf"(?i)</?(?:{_TAGS})(?:\s[^<>]{{0,1000}})?/?>", ""),
        ("`", r"`_{1,2}(?!\w)|`", ""),
        ("*", r"\*\*(?![/.]\*)|(?<![\w*/])\*([^\s*.][^*]{0,300})(?<!\s)\*(?![\w*])", r"\1"),
        ("_", r"(?<![\w/])_([^\s_][^_]{0,300})(?<!\s)_(?!\w)|(?<!\w)__([^_]{0,100}[ :][^_]{0,100})__", r"\1\2"),
        ("*", r"^\*_?(?=[A-Z])|(?<=[.!?])_?\*$", ""),  # emphasis that runs on into the next sentence
        ("\\", r"\\([\\*_{}\[\]()#+.!|$<>-])", r"\1"),
    )
]
_ANY_CUE = re.compile(r"[\[{`<*_\\&]")
_ENTITY = re.compile(r"&#?\w{1,10};")


def plain_text(quote: str) -> str:
    """Without the inline markup of Markdown, reStructuredText, AsciiDoc and page templates."""
    text = " ".join(quote.split())
    if not _ANY_CUE.search(text):
        return text
    for cue, pattern, kept in _MARKUP:
        if cue in text:
            text = pattern.sub(kept, text)
    return " ".join(_ENTITY.sub(lambda match: unescape(match[0]), text).split())
