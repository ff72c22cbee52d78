"""What kind of text surrounds a name: an address, a path, code or prose."""

from inforce.text import syntax
from inforce.text.retired_names.spelling import REACH, contains, is_letter, line_end, line_start

PROSE, WORDS_IN_CODE, PATH, CODE, ADDRESS = range(5)

_PROSE_SUFFIXES = ("md", "markdown", "mdx", "mdc", "rst", "adoc", "asciidoc", "txt", "html", "htm", "eml", "tex")
_TOKEN_ENDS = str.maketrans(dict.fromkeys('\t\r\n\xa0"<>`|', " "))
_KEYWORDS = (
    "class", "def", "const", "let", "var", "import", "from", "new", "function", "func", "fn", "struct", "interface",
    "type", "enum", "extends", "implements", "return", "if", "elif", "while", "not", "in", "for", "of", "await",
    "yield", "self", "table", "into", "update", "join", "as", "is", "and", "or",
)  # fmt: skip
_DECLARES = ("class ", "def ", "const ", "let ", "var ", "import ", "from ", "function ", "func ", "return ", "export ")
_STATEMENTS = ("SELECT ", "INSERT ", "UPDATE ", "ALTER ", "CREATE ", "DELETE FROM ", "$ ", ">>> ")
_INCLUDES = ("--8<-- ", "::: ")  # of MkDocs
_OPTIONS = (":class:", ":name:", ":members:", ":module:", ":pyobject:", ":start-after:", ":end-before:")
_CODE_DIRECTIVES = (".. code", ".. sourcecode", ".. toctree", ".. autosummary")
_TEX_NAMING = ("input", "include", "label", "ref", "autoref", "cref", "pageref", "cite", "bibliography", "usepackage")
_INDENTS = ("    ", "\t")
_MARKDOWN = ("md", "markdown", "mdx", "mdc")
_TEMPLATE_TAGS = (("{{", "}}"), ("{%", "%}"), ("<%", "%>"))
_ANCHOR_OPENERS = ('<a id="', '<a name="', "{#", 'href="#')
_IN_AN_ANCHOR = "abcdefghijklmnopqrstuvwxyz0123456789-_"
_BLOCK_CUES = ("```", "\n<", "::", "~~~", "[source")
_CODE_CHARACTERS = "=;{}()[]<>$|"
_COMMENTS = ("# ", "// ", "-- ", "/* ", "/** ", '"""', "<!--")


class Places:
    """The kind of text at each position of one file. Ask about positions in order: each fence is then read once."""

    def __init__(self, text: str, path: str) -> None:
        self.text = text
        self._suffix = syntax.file_name(path).rpartition(".")[2]
        self._source = syntax.SourceText(text, path)
        self.is_source = self._source.language != syntax.PROSE
        self._is_markdown = not path or self._suffix in _MARKDOWN
        self._indents_code = self._is_markdown or "." not in syntax.file_name(path)
        self._blocks = [] if self.is_source else sorted(self._machine_read(), reverse=True)
        self._camel: bool | None = None

    def of(self, start: int, end: int) -> int:
        """One of PROSE, WORDS_IN_CODE, PATH, CODE and ADDRESS."""
        text = self.text
        before, after = text[line_start(text, start) : start], text[end : line_end(text, end)]
        left = before.translate(_TOKEN_ENDS).rpartition(" ")[2]
        right = after.translate(_TOKEN_ENDS).partition(" ")[0]
        if _is_address(left, right) or _is_section_id(before) or (self._is_markdown and _is_anchor(before, left)):
            return ADDRESS
        found = text[start:end]
        is_spaced = len(found.split()) > 1
        if _is_path(left, found, right):
            return WORDS_IN_CODE if is_spaced else PATH
        if not is_spaced and (_touches_syntax(left, right) or self._is_a_label(before, found, after)):
            return CODE
        if self.is_source:
            return WORDS_IN_CODE if is_spaced or self._is_text_in_source(start, before, found, after) else CODE
        if _refers_to_a_heading(before, after):
            return PROSE
        if self._in_block(start) or self._is_inline_code(start, before, found, after):
            return WORDS_IN_CODE if is_spaced or _among_words(before, found, after) else CODE
        return PROSE

    def can_hold(self, start: int, found: str, replacement: str) -> bool:
        """False where the new name's own characters could end a string, or could not start an identifier."""
        starts_token = not self.text[start - 1 : start].isalnum() and self.text[start - 1 : start] != "_"
        opens_with_digit = starts_token and replacement[0].isdigit() and " " not in replacement
        marks = {mark for mark in "'\"`\\&<" if mark in replacement and mark not in found}
        if not marks and not opens_with_digit:
            return True
        opened, _, kind = self._source.region_at(start)
        if kind == syntax.STRING:
            is_markup = self._source.language == syntax.XML
            return marks.isdisjoint({self.text[opened], "\\", *("&<" if is_markup else "")})
        if self.is_source:
            return kind == syntax.COMMENT
        before = self.text[line_start(self.text, start) : start]
        return not any(before.count(mark) % 2 for mark in marks)

    def is_in_a_program(self, start: int) -> bool:
        """Whether the word before may be a variable, as the "a" of ``func f(a Workspace)`` is."""
        if self.is_source:
            return self._source.language in (*syntax.PROGRAMMING, syntax.SQL) and self._source.bare[start] != " "
        lead = self.text[line_start(self.text, start) : start].rstrip("`")
        return self._in_block(start) or lead.count("`") % 2 == 1

    def is_a_bare_reference(self, end: int) -> bool:
        """Whether the name is a link of reStructuredText such as ``Word_``, where more words need backticks."""
        after = self.text[end : end + 2]
        return self._suffix == "rst" and after[:1] == "_" and not after[1:].isalnum()

    def _is_a_label(self, before: str, found: str, after: str) -> bool:
        """Whether a document's markup takes one word here: a footnote, a handle or an attribute."""
        if self.is_source:
            return False
        if before.endswith(("[^", "[#")) or (before == ":" and after.startswith(":")):
            return True
        return found.islower() and f" {before}".endswith((" @", " #", "<<"))

    def _machine_read(self) -> list[tuple[int, int]]:
        """The parts of a document that a program reads: code, front matter, template tags and MDX's imports."""
        text = self.text
        blocks = _code_blocks(text) + _front_matter(text)
        for opener, closer in _TEMPLATE_TAGS:
            blocks += _between(text, opener, closer) if contains(text, opener) else []
        if self._suffix == "mdx":
            padded = "\n" + text.replace("\r", "\n") + "\n\n\n"
            blank_line = "\n\n\n" if "\r" in text else "\n\n"
            for opener in ("\nimport ", "\nexport "):
                blocks += _between(padded, opener, blank_line)
        return blocks

    def _is_inline_code(self, start: int, before: str, found: str, after: str) -> bool:
        in_span = before.count("`") % 2 == 1 or (before.count("``") % 2 == 1 and "``" in after)
        in_braces = before.rfind("{") > before.rfind("}") and "}" in after and " " not in found
        paragraph = self.text[max(0, start - REACH) : start].rpartition("\n\n")[2]  # a tag may span lines
        if in_span or in_braces or _in_markup(paragraph) or _is_code_line(before + found + after):
            return True
        page = before.rpartition("[[")[2]
        if page != before and "]]" in after and "]]" not in page and "|" not in page:
            return True  # a wiki's link, which names a file
        if self._suffix == "rst" and before.endswith("|") and after.startswith("|"):
            return True  # a substitution
        if self._suffix == "tex" and _is_tex_name(before):
            return True
        if self._suffix == "rst" and before.startswith(" ") and before.lstrip().startswith(_OPTIONS):
            return True
        if before.lstrip().startswith(".. ") and ("::" not in before or " " not in found + after.strip()):
            return True  # a directive or a label of reStructuredText
        return before.startswith(_INDENTS) and self._in_indented_block(start)

    def _is_text_in_source(self, start: int, before: str, found: str, after: str) -> bool:
        """Whether one word is part of a comment or a message, where a name may hold spaces."""
        source = self._source
        kind = source.region_at(start)[2]
        if kind == syntax.COMMENT:
            return True
        if kind == syntax.STRING:
            is_interpolated = source.bare[start] != " " or before.rfind("{") > before.rfind("}")
            return not is_interpolated and (found.istitle() or bool(_neighbours(before, after)))
        if source.language in syntax.PROGRAMMING:
            return found.istitle() and before.endswith(">") and "</" in after  # the text of a JSX element
        return source.language not in (syntax.SHELL, syntax.SQL, syntax.STYLES) and _among_words(before, found, after)

    def prefers_camel_case(self) -> bool:
        if self._camel is None:
            sample = self.text[: REACH * 10]
            humps = sum(sample[i - 1].islower() and sample[i].isupper() for i in range(1, len(sample)))
            is_script = any(cue in sample for cue in ("const ", "let ", "function ", "=>"))
            self._camel = is_script or ("def " not in sample and humps > sample.count("_"))
        return self._camel

    def _in_indented_block(self, position: int) -> bool:
        """Whether this is Markdown's indented code: after a blank line, and not carrying on a list item."""
        lines = self.text[max(0, position - REACH * 10) : position].split("\n")
        if not self._indents_code or _is_item(lines[-1]):
            return False
        for index in range(len(lines) - 2, -1, -1):
            if lines[index].strip() and not lines[index].startswith(_INDENTS):
                return not lines[index + 1].strip() and not _is_item(lines[index]) and lines[index][0] not in " !<:."
        return False

    def _in_block(self, position: int) -> bool:
        while self._blocks and self._blocks[-1][1] <= position:
            self._blocks.pop()
        return bool(self._blocks) and self._blocks[-1][0] <= position


def _code_blocks(text: str) -> list[tuple[int, int]]:
    """The spans of fenced, reStructuredText, AsciiDoc and HTML blocks."""
    if not any(contains(text, cue) for cue in _BLOCK_CUES) and not text.startswith("<"):
        return []
    blocks = []
    position = opened = 0
    closer = ""  # what ends the open fence or tag
    indent = -1  # of the line that opened an indented block; -1 outside one
    previous = ""
    for line in text.split("\n"):
        bare = line.lstrip(" \t>").rstrip()
        if indent < 0 and bare[:1] not in "`~-.<" and "::" not in bare and "</" not in bare:
            position, previous = position + len(line) + 1, bare
            continue
        if indent >= 0 and bare and len(line) - len(line.lstrip()) <= indent:
            blocks.append((opened, position))
            indent = -1
        if closer:
            if _closes(bare, closer):
                blocks.append((opened, position + len(line)))
                closer = ""
        elif indent < 0:
            closer = _closer_of(bare, previous)
            opened = position + len(line)
            if bare.startswith(_CODE_DIRECTIVES) or (bare.endswith("::") and bare[0] not in ".:"):
                indent = len(line) - len(line.lstrip())
        position, previous = position + len(line) + 1, bare
    return [*blocks, (opened, position)] if closer or indent >= 0 else blocks


def _closes(line: str, closer: str) -> bool:
    if closer.startswith("<"):
        return closer in line
    return line.startswith(closer) and not line.strip(closer[0])


def _front_matter(text: str) -> list[tuple[int, int]]:
    fence = text[:8].removeprefix("\ufeff").partition("\n")[0].strip()
    end = text.find(f"\n{fence}", 3) if fence in ("---", "+++") else -1
    return [(0, end)] if end > 0 else []


def _between(text: str, opener: str, closer: str) -> list[tuple[int, int]]:
    spans, end = [], 0
    while (start := text.find(opener, end)) >= 0 and (end := text.find(closer, start + 1)) >= 0:
        spans.append((start, end))
    return spans


def _is_anchor(before: str, left: str) -> bool:
    """Whether the name is in an anchor, which keeps its old name since links from elsewhere depend on it."""
    is_target = "](" in left or before[: len(before) - len(left)].endswith("]: ")
    if is_target and "#" in left.rpartition(")")[2].rpartition("](")[2]:
        return True
    return before.rstrip(_IN_AN_ANCHOR).endswith(_ANCHOR_OPENERS)


def _is_tex_name(before: str) -> bool:
    """Whether the name is inside the braces of a command that takes a file or a label."""
    _, backslash, command = before.rpartition("\\")
    return bool(backslash) and command.startswith(_TEX_NAMING) and "{" in command and "}" not in command


def _is_section_id(before: str) -> bool:
    """Whether the name is in AsciiDoc's anchor of a heading, as in ``<<_setting_up>>``."""
    lead = before.rstrip(_IN_AN_ANCHOR)
    return lead.endswith(("[[", "<<")) and before.startswith("_", len(lead))


def _refers_to_a_heading(before: str, after: str) -> bool:
    """Whether reStructuredText or AsciiDoc links to a heading or a target by these words, which must change with it."""
    if before.lstrip().startswith(".. _") and ": " not in before and ": " in after.rstrip():
        return True
    if before.count("`") % 2 == 1 and after.partition("`")[2].startswith("_"):
        return True
    return before.rpartition("<<")[1] == "<<" and after.startswith(">>") and before[-1] in "< "


def _is_item(line: str) -> bool:
    marker = line.lstrip().partition(" ")[0]
    return marker in ("-", "*", "+") or (marker[:-1].isdigit() and marker[-1] in ".)")


def _closer_of(line: str, previous: str) -> str:
    """What ends the block that this line opens, or "" if it opens none."""
    if line.startswith(("```", "~~~")):
        label = line.lstrip(line[0])
        is_underline = line[0] == "~" and not label and len(line) >= len(previous) > 0
        return "" if "`" in label or is_underline else line[: len(line) - len(label)]
    if line == "----" and previous.startswith("[source"):
        return line
    if not line.startswith("<"):
        return ""
    tag = next((tag for tag in ("pre", "script", "style") if line.startswith("<" + tag)), "")
    return f"</{tag}" if tag and f"</{tag}" not in line else ""


def _is_address(left: str, right: str) -> bool:
    _, scheme, address = left.rpartition("://")
    if scheme and address.count(")") <= address.count("("):
        return True
    if left.lstrip("([*_'").lower().startswith(("www.", "mailto:")):
        return True
    mailbox, at, host = right.partition("@")
    if at and "." in host.rstrip(".") and host[0].isalpha() and not any(mark in mailbox for mark in "](,"):
        return True
    mailbox, at, host = left.rpartition("@")
    return bool(at) and mailbox[-1:].isalnum() and "." in (host + right).rstrip(".") and ")" not in host


def _is_path(left: str, found: str, right: str) -> bool:
    if "](" in left and ")" not in left.rpartition("](")[2]:
        return True
    left, right = left.lstrip("([*'"), right.partition("](")[0].rstrip(".,;:!?)]*'")
    slashes = (left + right).replace("\\n", "").replace("\\", "/").count("/")
    suffix = right.rpartition(".")[2] if "." in right else ""
    if suffix in _PROSE_SUFFIXES or suffix in ("py", "js", "ts", "tsx", "yml", "yaml", "png", "pdf", "css", "sh"):
        return True
    is_rooted = left.startswith(("/", "./", "../", "~/")) or right.endswith("/")
    return slashes > 0 and (is_rooted or bool(suffix) or (found.islower() and len(found.split()) == 1))


def _touches_syntax(left: str, right: str) -> bool:
    if left.endswith(("$", "${", "{{", "::", "->")) or left.lstrip("([").startswith("--"):
        return True
    if left.endswith(".") and (left[-2:-1].isalnum() or left[-2:-1] in (")", "]", "?")):
        return True
    is_member = right[:1] == "." and right[1:2].islower()
    return is_member or right.startswith(("=", "::", "[]")) or (right[:1] == "(" and not right.startswith("(s)"))


def _is_code_line(line: str) -> bool:
    line = line.strip()
    if line.startswith(_STATEMENTS) or line.endswith(("{", ");", "};", "];")):
        return True
    if line.startswith(_INCLUDES):
        return line.count(" ") == 1
    if line.startswith(_DECLARES):
        return line.endswith((":", ";")) or "=" in line or " import " in line or len(line.split()) == 2
    target, equals, _ = line.partition(" = ")
    return bool(equals) and " " not in target and not line.endswith(".")


def _in_markup(before: str) -> bool:
    """Whether the name is inside an HTML tag, or between ``<code>`` and its end."""
    if "<" not in before:
        return False
    tag = before.rpartition("<")[2]
    if tag.startswith(("code", "pre")):
        return True
    name = tag.lstrip("/")
    return ">" not in tag and (not name or is_letter(name[0]))


def _among_words(before: str, found: str, after: str) -> bool:
    """Whether one word in code is part of a comment or a message, where a name may hold spaces."""
    if any(opener in before for opener in _COMMENTS) or before.lstrip().startswith("* "):
        return True
    is_quoted = before.count('"') % 2 == 1 or (before.count("'") % 2 == 1 and "'" in after)
    is_whole_value = _previous_word(before).endswith(":") and not after.strip()  # "title: Workspace"
    if found.istitle() and (is_quoted or before.endswith(">") or is_whole_value):
        return True
    neighbours = _neighbours(before, after)
    if is_quoted:
        return bool(neighbours)
    line = before + after
    # A lower-case word among others may be a command's argument, which a space would split.
    is_sentence = found.istitle() and not any(character in line for character in _CODE_CHARACTERS)
    return is_sentence and bool(neighbours) and not any(word in _KEYWORDS for word in neighbours)


def _neighbours(before: str, after: str) -> list[str]:
    """The plain words on either side."""
    previous = _previous_word(before).rpartition('"')[2].rpartition("'")[2]
    following = after.split()[0].rstrip("\"'.,!);") if after.startswith(" ") and after.strip() else ""
    return [word.lower() for word in (previous, following) if word.isalpha()]


def _previous_word(before: str) -> str:
    return before.split()[-1].lstrip("\"'`") if before.endswith(" ") and before.strip() else ""
