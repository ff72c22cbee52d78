"""How one document names another: by link, by file name, by number or by title."""

import re
from collections.abc import Sequence

from inforce.documents.field_names import RECORD
from inforce.text.dates import find_dates
from inforce.text.markup import plain_text

VERSION = re.compile(r"\b(?:v|ver|version|rev|revision|edition)[ .]{0,2}(\d{1,3}(?:\.\d{1,3})*)\b", re.IGNORECASE)
FILE_SUFFIX = r"\.(?:md|mdx|markdown|rst|adoc|asciidoc|txt|html?|docx|pdf)"
CODE = (
    rf"(?i:(?:{RECORD})(?: record)?[ _-]?(?:no\.? ?|[#])?\d{{1,8}}+(?:[a-z]\b)?)"
    r"|[A-Z]{1,8}+(?:[-_/][A-Z]{1,8}+){0,3}[-_/]\d{1,6}+(?:[-.]\d{1,4}+){0,2}|[A-Z]{2,8}+\d{2,6}+"
    r"|(?<!\w[ ])(?:Policy|Standard|Procedure|Directive|SOP)[ ](?:No\.?[ ])?\d{1,3}+(?:\.\d{1,3}+){0,2}(?!\d)"
)
MENTION = re.compile(
    rf"""\[\[ (?P<wiki>[^\[\]|]{{1,200}}) (?:\|[^\[\]]{{0,200}})? \]\]
    | \[ (?P<words>(?:[^\[\]]|\[[^\[\]]{{0,50}}\]){{0,200}}+) \] \( <? (?P<target>[^()<>]{{1,300}}) >? \)
    | (?::\w{{1,10}}:)? ` (?P<rst_words>[^`<>]{{0,200}}) < (?P<rst_target>[^`<>]{{1,300}}) > `_{{0,2}}
    | :(?:doc|ref): ` (?P<page>[^`]{{1,200}}) `
    | \b(?:link|xref): (?P<adoc_target>[^\s\[]{{1,300}}+) \[ (?P<adoc_words>[^\[\]]{{0,200}}) \]
    | << (?P<anchor>[^<>,]{{1,200}}+) ,? (?P<anchor_words>[^<>]{{0,200}}) >>
    | (?P<address> https?://[^\s<>()]{{1,300}} | (?<![\w./-])[\w./-]{{1,200}}{FILE_SUFFIX}\b
                 | (?<![\w./-])\d{{3,8}}(?:-[a-z][a-z\d]*+){{1,20}} )
    | :(?P<role>pep|rfc): ` (?P<role_number>\d{{1,5}}) `
    | (?<![\w-]) (?P<code>(?-x:{CODE})) (?!\w)""",
    re.VERBOSE,
)
_NOTHING = re.compile(
    r"(?:n/?a|none|nil|null|no|false|nothing|not applicable|tbd|tbc|todo)\b(?![-/]\d).*|\W*"
    r"|.*(?:xxx|nnn|-number).*|\{.*",  # a template's placeholder
    re.IGNORECASE,
)
_NUMBERS = re.compile(r"[\s\[\"'#]*(\d{1,5})\b(?![-/.]\d| [A-Z]?[a-z]+ [A-Z]?[a-z]+)[\]\"']*(?:,| and| &)*")
_MORE_NUMBERS = re.compile(r"(?:, and|,| and| &) (\d{1,5})(?=[,.;)]|$| and )")
_NEXT_IN_LIST = re.compile(
    r"[\s\]*`\"']*(?:[:—–-][^,;.]{0,100}|\([^()]{0,100}\))?[\s,;&+/]*(?:and |the )*[\s\[*`\"'-]*"
)
_NAMES_A_DOCUMENT = re.compile(
    r"^(?!An? )\W*(?:\w+ ){0,4}?(?<!^)[A-Z]|^\W*[A-Z]\w*(?: \w+){0,2}\W*$|\d|\w[-_]\w"
    r"|(?i:polic|version|edition|standard|procedure|handbook|guid|document)"
)
# What comes before the title in "section 4 of the Travel Policy".
PART_OF_TITLED = re.compile(
    r"^(?![^.;]{0,40}(?:versions?|editions?|revisions?|all|whole) of )"
    r"(?:[Ss]ection |[a-z§])(?:(?![Pp]olicy)[^;]){1,80}? (?:of|in) (?:the|our) (?=[A-Z\d])"
)
_TITLE_END = re.compile(r"[.;](?:\s|$)|, (?=[a-z])|\s(?:which|and is|and was|with effect|as of|effective)\s")


def read_references(written: str, links: Sequence[str] = ()) -> list[str]:
    """The documents listed at the start of the text. A link is kept as `[words](target)`, to fall back on its words."""
    text = " ".join(written[:1000].split())
    if _NOTHING.fullmatch(plain_text(text).strip("_*([<\"' ")):
        return []
    found, position = [], 0
    while (number := _NUMBERS.match(text, position)) and not _starts_more(text, number):
        found.append(number[1])
        position = number.end()
    for mention in MENTION.finditer(text, position):
        between = text[position : mention.start()]
        has_ended = not _NEXT_IN_LIST.fullmatch(between) if found else _TITLE_END.search(between.replace("o. ", ""))
        if has_ended:
            break
        found.append(_written_form(mention))
        position = mention.end()
        while mention["code"] and (more := _MORE_NUMBERS.match(text, position)):
            found.append(more[1])
            position = more.end()
    if len(links) == 1 and len(found) < 2 and not text.count("]("):
        return [f"[{found[0] if found else _title(text)}]({links[0]})"]
    return found or _titles(text)


def _starts_more(text: str, number: re.Match[str]) -> bool:
    """Whether the digits begin a date, a file name or a link's words."""
    mention = MENTION.search(text, number.start())
    dates = find_dates(text[number.start(1) :])
    return bool(mention and mention.start() <= number.start(1)) or bool(dates and dates[0].start == 0)


def _written_form(mention: re.Match[str]) -> str:
    if mention["role"]:
        return f"{mention['role'].upper()} {mention['role_number']}"
    if mention["code"]:
        return mention["code"]
    parts = mention.groupdict("")
    words = "".join(parts[name] for name in ("wiki", "words", "rst_words", "adoc_words", "anchor_words"))
    target = "".join(
        parts[name] for name in ("wiki", "target", "rst_target", "page", "adoc_target", "anchor", "address")
    )
    target = target.partition(' "')[0].strip().rstrip(".,;")
    return f"[{plain_text(words)}]({target})"


def _title(text: str) -> str:
    return _TITLE_END.split(plain_text(text), maxsplit=1)[0][:200].strip()


def _titles(text: str) -> list[str]:
    listed = PART_OF_TITLED.sub("", plain_text(text), count=1)
    titles = re.split(r",? and the |(?<=Policy),? (?:and )?(?=[A-Z])", _title(listed.replace(", the ", " and the ")))
    return [title for title in titles if _NAMES_A_DOCUMENT.search(title)]
