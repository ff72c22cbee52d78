"""Secrets that can be told by the name beside them, as in `password: hunter2`."""

import re
from collections.abc import Iterator
from enum import Enum, auto

Span = tuple[int, int]


class _Link(Enum):
    """How a value is tied to its name, from the most to the least telling."""

    ASSIGNED = auto()  # DB_PASSWORD=x, "password": "x", <password>x</password>, --password x
    STATED = auto()  # the password is x, Password: x
    ADJACENT = auto()  # use password x


_PASSWORD = r"""pass(?:wor[dt]|wd|phrase|code) | (?<=[_.-])pass | pwd | (?<=\w)pw\b
      | kennwort | mot[ _-]?de[ _-]?passe | contrase[ñn]a | senha | has[łl]o | wachtwoord | l[öo]senord | пароль
      | 密码 | パスワード | 비밀번호
      | (?P<short> \b(?:pass(?:key)?|pw|psk)\b | (?-i:(?<=[a-z])Pass\b | (?<=[A-Z])(?<!BY)(?<!COM)PASS\b) )"""
_NAME = rf"""(?P<name> (?P<password>{_PASSWORD}) | secret | token | credentials?
      | (?<=_)(?:auth|creds|pat\b) | (?<=")auth(?=":)
      | (?:api|access|secret|private|signing|encryption|account|licen[cs]e|master|auth|subscription)[ _-]?key
      | (?P<pin> (?:(?<![a-z])pin | (?-i:(?<=[a-z])Pin)) (?:[ _-]?(?:code|number|no\.|\#(?=\ )))? )
      | (?P<salt> (?<![a-z])(?:salt|pepper) | (?-i:(?<=[a-z])(?:Salt|Pepper)) )
      | (?<=[_?&])key | (?<=\w[.-])(?<!public.)key(?=["']?\ ?[:=]) | (?-i:(?<=[a-z])Key) )
    (?P<suffix> (?:[_.-][a-z\d]{{1,20}}+ | (?-i:[A-Z][a-z]{{1,20}}+) | \d{{1,3}}+){{0,4}}+ )"""
# The name and the value are two fields of one entry, as in Kubernetes, CloudFormation and Terraform.
_VALUE_FIELD = r"""["']? (?: ,\s{0,40} | (?:\ +\#[^\n]{0,80})?\r?\n[\ \t]{1,40} )
      ["']?(?:parameter)?value["']?\ {0,20}[:=]\ {0,20}
    | "\ \{ [^{}]{0,200}? \bdefault\ {0,20}=\ """
# A name, then an element's text (`<password>x</`) or a link (`=`, `:`, `is`, a space) and a quoted or bare value.
_NAMED_VALUE = re.compile(
    rf"""(?=[acehlkmpstwп密パ비]) {_NAME}
    (?: (?:</(?:name|key)>\s{{0,40}}<(?:value|string) | (?P<attributes>"?(?:\ [\w:]{{1,30}}="[^"<>]{{0,200}}"){{0,4}}))
        (?P<element>>) \s{{0,40}} (?:<!\[CDATA\[)? (?P<inside>[^<>\n]{{1,300}}?) (?:\]\]>)? \s{{0,40}} </
      | (?P<link> ["']\ (?:value|content)= | (?P<field>{_VALUE_FIELD})
                | (?P<argument> ["'],\ ? | \( ) (?=["'])
                | :\ ?&?str(?:ing)?\ ?=\ ? | :\ [>|][+-]?\r?\n\ {{1,40}}
                | ["'”*`\]]{{0,3}} [\ \t\xa0\u202f]{{0,20}} (?:=>|[:?]=|<-|[:=|：]) (?:\*\*)? [\ \t]{{0,20}}
                | (?:\ (?:for|of|to|on|für|pour|para)(?:\ [\w.`-]{{1,30}}){{1,5}}? | \ \([\w\ -]{{1,30}}\))?
                  (?:\s(?:is|was|has\ been|\w{{3,6}}\ be)\ (?:changed|(?:re)?set)\ to | \s(?:will\ be|stays|remains)
                    |\sis(?:\ now)?:?|\s(?:was|ist|lautet|est?):?|['’]s(?=\ \S+\s*$)|\ (?:->|[-–—→])|:)
                  (?:\ {{1,3}}|\ ?\n\ {{0,8}})
                | [*`]{{0,2}} [\ \t]{{1,20}} (?:to\ |\((?=\S+\)))? | (?<=pin)(?=\#) )
        (?: (?P<mark>["'`]|\*\*) (?P<quoted>(?:(?!(?P=mark))[^\n]){{1,300}}) (?P=mark)
          | [“„‘«]\ ? (?P<curly>[^\n“”‘’»]{{1,300}}?) \ ?[”“’»]
          | (?P<bare> (?(pin)\d{{3,4}}(?:\ \d{{3,4}}){{1,3}}\b|(?!))
                    | (?:(?![&;][\w\ ]{{1,30}}=|</|<br)[^\s"'`]){{1,300}}) ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_COLUMN = re.compile(rf"(?:.*[ _-]|[a-z]+(?-i:(?=[A-Z])))?{_NAME}s?(?:\ \(.*\)|\ for\ .*)?:?", re.I | re.VERBOSE)
# A label alone on its line, then one word alone on the next: under a heading, a term, an item or a fence.
_BELOW_A_LABEL = re.compile(
    r"""(?:^|<dt>) [#*\ -]{0,9}+ (?P<label>[\w\ -]{2,60}+) [:*]{0,4}+
    (?= (?: (?<=::)\ | (?:</dt>\s{0,40})?<dd> | \s{0,40}?\n (?:```\w{0,9}\n | \ +-\ | :\ )? [\ `]{0,9}+ )
        (?P<value> (?=[^\s<]{0,99}\d) [^\s`*<>=:/]{6,99}+ ) [`\ \r]{0,4} (?:$|</d) )""",
    re.VERBOSE | re.MULTILINE,
)
_ABOVE_A_LIST = re.compile(
    r"""^[#*\ ]{0,9}+ (?P<label>[\w\ ()-]{2,60}+) [:*\ \r]{0,6}+ \n (?:\r?\n)?
    (?= (?P<items> (?: (?:[-*+•]|\d\d?[.)]|\ )\ .*+\n? ){1,50}+ ) )""",
    re.VERBOSE | re.MULTILINE,
)
# A value alone, or after the name of whoever or whatever it is for.
_LISTED_VALUE = re.compile(
    r"""^\ *+ (?:(?:[-*+•]|\d\d?[.)])\ +)? (?: (?P<owner>[\w*`@.-]++(?:\ [\w*-]++)??) (?::\**|\ [-–—/=]) \ + )?
    (?:[`"']|\*\*)?+ (?P<value>[^\s`"']{6,200}?) (?:[`"']|\*\*)? (?:\ \([^()\n]{1,40}\))? [\ \r]*$""",
    re.VERBOSE | re.MULTILINE,
)
_RECOVERY_LABEL = re.compile(
    r"(?i)(?:(?:recovery|backup|scratch)[ _]codes?|recovery key)\b"
    r"(?:[^\n.:=]{0,40}?(?:[:=]|\b(?:is|are)\b:?|(?=\n)))?"
)
_NEXT_CODE = re.compile(
    r"""(?: [\s,;*`"'\[•-] | and\  | \d\d?[.)]\  | (?<=```)[a-z]+\n ){0,40}+
    (?P<code> \d{4}(?:\ \d{4}){1,9}+ | [A-Za-z\d]{4,32}+(?:-[A-Za-z\d]{4,8}+){0,9}+ ) (?![\w/@-]|\.\w)""",
    re.VERBOSE,
)
# `password_file` and `tokenTtl` say something about a secret, and hold none.
_DESCRIBING_SUFFIX = re.compile(
    r"(?i)(?:file(?:name)?|path|dir|ur[il]|endpoint|name|id|arn|ref|var|env|header|field|label|prefix|type|format"
    r"|policy|length|len|size|count|limit|ttl|age|days|seconds|timeout|expiry|lifetime|algorithm|method|provider"
    r"|version|store|manager|backend|regex|pattern|address|hint|prompt|stdin|command|hasher|validator|encoder|class(?:es)?"
    r"|view|form|model|serializer|strategy|handler|generator|factory)s?$"
)
# What stands in for a secret: `${TOKEN}`, `<password>`, a path, a URL, `xxxx`, `API_KEY`, `getenv(`, `your-token`.
_PLACEHOLDER = re.compile(
    r"""\$(?:[{(].*|[A-Z][A-Z\d_]*|[A-Za-z_:]+|\d)\W* | \#?\{(?:[{%].*|[A-Za-z_. -]*\}?) | %(?:\w+%|[a-z]*\(.*|[sd])
    | <[\w .:/-]*>?\W* | \[[A-Za-z_ .-]*\]?\W* | \([A-Za-z]*\)? | .*\]\(.* | \#[a-z-]+ | [!?][a-z]+\}?
    | (?:~|\.{0,2})(?:/[a-z_.-][\w.-]{0,20})+/? | \w+://.* | [xX*.•…_-]+ | [A-Z]+(?:_[A-Z\d]+)+ | .*(?:\.\.\.|…)
    | [A-Za-z_.]+[(\[].* | [a-z_]+(?:\.[A-Za-z_]+)+ | --?[a-z-]+(?:=.*)?
    | (?i:(?:your|my)[_ -]?(?:[a-z]+[_ -])*(?:password|token|key|secret|here))
    | (?i:none|null|true|false|str|string|n/a|required|mandatory|optional|enabled|disabled|password|redacted)""",
    re.VERBOSE,
)
_ALGORITHM = re.compile(
    r"""(?: aes|sha|rsa|md|hs|rs|es|ps|ed|x|p|base|utf|argon|pbkdf|oauth|fido|ipv|tls|iso|rfc|erc|u?int|bytes?|v|uuidv?
          | x?chacha|x?salsa|poly|blake|curve|secp|nistp|pkcs|fips|nist|sp|aal|rc|crc|ripemd ) \d{1,6}(?:[a-z]{1,2}\d?)?
    | aes|sha|rsa|scram|hmac|hkdf|ecdsa|ecdh|gcm|[bs]crypt|pkcs|fips|nist|iso|rfc|utf|tls|1password|[23]fa|3des
    | cbc|ctr|ccm|xts|ecb|cfb|ofb""",
    re.IGNORECASE | re.VERBOSE,
)
_QUANTITY = re.compile(r"(?i)[<>≤≥~]?[\d.,:/+-]+(?:[a-z]{1,10})?(?:[-/][a-z]+)*")
_WORD = re.compile(
    r"(?:[A-Z]?[a-z]{1,15}(?:[A-Z][a-z]{2,15}){0,4}|[A-Z]{1,12})\d{0,4}|\d{1,5}[a-zA-Z]{0,3}|[a-z]\d+[a-z]"
)
_ADDRESS = re.compile(r"[\w.+-]*@[a-z][a-z\d-]*(?:\.[a-z]{2,})+|[@#][a-z][\w/-]*[a-z]")
# A plain word after a flag, or in a table, that goes on with the prose.
_PROSE_WORD = re.compile(
    r"(?i)[a-z]{0,5}|[a-z]+(?:ed|ly|ing)|(?:option|argument|parameter|switch|value)s?|instead|unless"
)
_LONGEST_COLUMN = 80
_CODE_SPAN = re.compile(r"`[^`]+`")
_PUNCTUATED = re.compile(r"[^\W\d_]{2,}[!#$%]+|\w+[!#$%^&@]+\w+")
_PASSWORD_MANAGER = re.compile(r"(?i)bitwarden|lastpass|keepass\w*|keychain|dashlane")
_SETS = re.compile(r"(?i)\b(?:(?:re)?set|chang|updat|rotat|default)\w*\b[^.]*$")
_SETS_A_VARIABLE = re.compile(
    r"""\b(?:ENV|ARG|(?i:setenv|setx)|set -[gxU]+|(?:config|configure) set)[ \t]+$|\b(?:define|(?i:setenv))\( ?['"]$"""
)
_AFTER_A_USER = re.compile(r"(?i)(?:user(?:_?name)?|login|e-?mail)\W{0,3}[:= ]\s*\S+[\s,;/|*\"'-]*\Z")
_AFTER_A_WORD = re.compile(r"[\w#] \Z")
_ENDS_AN_ENTRY = re.compile(r"[ \t]*(?:[,}\r\n]|\Z)")
# `PIN_PROD` holds a PIN, but "pin" and "salt" begin too many other names: `Pin-Priority`, `salt_master`.
_STAGE_SUFFIX = re.compile(r"(?i)(?:[_.-]?(?:prod(?:uction)?|staging|dev|test|value|hex|\d))*")
_ANOTHER_PIN = re.compile(
    r"(?i)(?:version|release|dependenc|package|nightly|snapshot|commit|build|revision|gpio|led_)[^.\n]{0,20}\Z"
)
_DATE = re.compile(r"(?:19|20)\d\d(?:[01]\d(?:[0-3]\d)?)?")
_COUNTS = re.compile(r"(?i) (?:times|bits|bytes|digits|combinations|attempts|iterations|rounds|days|seconds|ms)\b")
_UNSPACED_SCRIPT = re.compile("[\u3040-\u9fff]")


def named_secrets(text: str) -> Iterator[Span]:
    """Where each secret stands, in order."""
    position = 0
    while match := _NAMED_VALUE.search(text, position):
        group = next(group for group in ("inside", "quoted", "curly", "bare") if match[group])
        value = match[group].rstrip(".,;:)*。") if group == "bare" else match[group]
        before = text[max(match.start() - 60, 0) : match.start()]
        position = match.end("name")
        link = _link_in_a_login(match, before, value) or _link_of(match, before, value)
        if link and _is_secret(value, match, link) and not (match["pin"] and _is_another_pin(match, before)):
            position = match.start(group) + len(value)
            yield match.start(group), position


def secrets_below_labels(text: str) -> Iterator[Span]:
    """Where each secret stands that is alone on the line below its label, in order."""
    found = _BELOW_A_LABEL.finditer(text)
    return (match.span("value") for match in found if is_secret_cell(match["label"], match["value"]))


def listed_secrets(text: str) -> Iterator[Span]:
    """Where each secret stands, in order, in the lists under labels such as "Passwords:"."""
    done = 0
    for found in _ABOVE_A_LIST.finditer(text):
        if found.start() < done or not is_secret_column(found["label"]):
            continue
        done = found.end("items")
        for item in _LISTED_VALUE.finditer(text, found.start("items"), done):
            value = item["value"]
            is_a_name = is_made_of_words(value.rstrip(".,")) or _DESCRIBING_SUFFIX.search(item["owner"] or "")
            if _is_scrambled(value) and not is_a_name and is_secret_cell(found["label"], value):
                yield item.span("value")


def recovery_codes(text: str) -> Iterator[Span]:
    """Where each code stands, in order, in the runs that follow a label such as "Recovery codes:"."""
    position = 0
    while label := _RECOVERY_LABEL.search(text, position):
        position = label.end()
        while (found := _NEXT_CODE.match(text, position)) and _is_recovery_code(found["code"]):
            yield found.span("code")
            position = found.end()


def is_secret_column(column: str) -> bool:
    return bool(_column_name(column))


def is_secret_cell(column: str, cell: str, *, is_repeated: bool = False) -> bool:
    """Whether a table's cell holds a secret, going by its column's name and by whether its row begins with it too."""
    name = _column_name(column)
    value = cell.strip("*` ")
    if not name or _PASSWORD_MANAGER.fullmatch(value):
        return False
    is_password = _is_password(name) and not name["short"]
    if is_password and (is_repeated or _CODE_SPAN.fullmatch(cell.strip())):
        return _is_secret(value, name, _Link.ASSIGNED)
    if " " in value or _PROSE_WORD.fullmatch(value):
        return False
    is_plain = (value.isalpha() or value.isdigit()) and not name["short"]
    is_typed = is_password and (_PUNCTUATED.fullmatch(value) or _is_passphrase(value))
    return _is_secret(value, name, _Link.ASSIGNED if is_plain or is_typed else _Link.STATED)


def is_made_of_words(value: str) -> bool:
    """True of a name such as `prod-db-credentials-v2`, and not of a random string."""
    parts = re.split(r"[-_./:]", value)
    return len(parts) > 1 and all(_WORD.fullmatch(part) for part in parts)


def _column_name(column: str) -> re.Match[str] | None:
    return _COLUMN.fullmatch(column.strip("*_` ")) if len(column) <= _LONGEST_COLUMN else None


def _is_passphrase(value: str) -> bool:
    """True of `correct-horse-battery`, and not of `set-by-admin` or `one-time-code`."""
    parts = re.split(r"[-_]", value)
    return len(parts) > 2 and all(part.isalpha() and len(part) > 3 for part in parts)


def _is_another_pin(match: re.Match[str], before: str) -> bool:
    """True of a version's pin or a circuit's, and of a number that counts something."""
    return bool(_ANOTHER_PIN.search(before) or _COUNTS.match(match.string, match.end()))


def _link_in_a_login(match: re.Match[str], before: str, value: str) -> _Link | None:
    """ASSIGNED for the entry that follows a user's name, where even a plain word is the password."""
    is_entry = (match["link"] or "").strip(" \t\"'*") in (":", "=") and _ENDS_AN_ENTRY.match(match.string, match.end())
    is_login = _is_password(match) and is_entry and _AFTER_A_USER.search(before)
    return _Link.ASSIGNED if is_login and value.isalnum() and not _PROSE_WORD.fullmatch(value) else None


def _link_of_a_short_name(match: re.Match[str], before: str) -> _Link | None:
    """STATED where the name opens an entry or follows a user's name, and None in "the first pass: flake8"."""
    if match["suffix"]:
        return None
    if _AFTER_A_USER.search(before):
        return _Link.STATED
    is_named = match["element"] or set(match["link"] or "") & set(":=") or match[0].lower().startswith("pw is ")
    is_prose = match["short"].lower() == "pass" and _AFTER_A_WORD.search(before.removesuffix("export "))
    return _Link.STATED if is_named and not is_prose else None


def _link_of(match: re.Match[str], before: str, value: str) -> _Link | None:
    """How the value is tied to its name; None if the words only stand near each other in prose."""
    link = (match["link"] or "").strip().strip("*`( ")
    is_quoted = not match["bare"] and match["mark"] != "**"
    prefix = re.split(r"[^\w.-]", before)[-1]
    if match["short"]:
        return _link_of_a_short_name(match, before)
    if match["attributes"]:
        return _Link.STATED  # it may as well be a form's label
    if match["element"] or match["field"] or "=" in link:
        return _Link.ASSIGNED
    if match["argument"]:  # but for a definition, it may as well be the next name in a list
        return _Link.ASSIGNED if _SETS_A_VARIABLE.search(before.removesuffix(prefix)) else _Link.STATED
    if not link and prefix.startswith("--"):
        is_prose = _PROSE_WORD.fullmatch(value) or before.removesuffix(prefix).lower().endswith(("the ", "a "))
        return None if is_prose else _Link.ASSIGNED
    if not link and _SETS_A_VARIABLE.search(before.removesuffix(prefix)):
        return _Link.ASSIGNED
    if link == "to" and not _SETS.search(before):
        return None  # "Send the password to ops-2" says where it goes
    if link in ("", "to"):
        return _Link.ASSIGNED if is_quoted and match["name"] == "PASSWORD" else _Link.ADJACENT
    in_identifier = "_" in prefix + match["name"] + match["suffix"]
    if ":" in link and (in_identifier or (is_quoted and link[0] in "\"'")):
        return _Link.ASSIGNED
    return _Link.ASSIGNED if is_quoted and link != "|" and _is_password(match) else _Link.STATED


def _is_secret(value: str, name: re.Match[str], link: _Link) -> bool:
    """Whether the value is a credential. Prose about passwords goes on with plain words, quantities and names."""
    if len(value) < 4 or _PLACEHOLDER.fullmatch(value) or _DESCRIBING_SUFFIX.search(name["suffix"]):
        return False
    if _names_an_algorithm(value):
        return False
    if name["pin"] or name["salt"]:
        is_of_kind = _is_pin if name["pin"] else _is_salt
        return bool(_STAGE_SUFFIX.fullmatch(name["suffix"])) and is_of_kind(value, name, link)
    if _is_password(name) and link is _Link.ASSIGNED:
        is_setting = name["suffix"] and _PROSE_WORD.fullmatch(value)
        return not is_setting and not (value.isdigit() and len(value) < 6)
    if _is_password(name) and value.isdigit():
        return _is_numeric_password(value, name, link)
    if " " in value or _QUANTITY.fullmatch(value) or _ADDRESS.fullmatch(value) or _UNSPACED_SCRIPT.search(value):
        return False
    if _is_password(name):
        if link is _Link.STATED:
            return _is_scrambled(value) and len(value) >= 6
        return _is_scrambled(value) and len(value) >= 7 and "/" not in value
    return _is_key(value, link, surely_secret=name["name"].lower() != "key")


def _is_pin(value: str, name: re.Match[str], link: _Link) -> bool:
    """Whether the value is a PIN. With no link, "pin 4821" may be an order, and "never use PIN 1234" is a rule."""
    if not re.fullmatch(r"#?\d{4,12}#?", re.sub(r"(?<=\d{3})[ -](?=\d{3})", "", value)):
        return False
    if not name["pin"].startswith("PIN") and _DATE.fullmatch(value):
        return False
    is_example = len(set(value)) == 1 or value in "0123456789"
    is_named = name["pin"].startswith("PIN") or (value[0] == "#" and len(value) > 6)  # too long for a ticket's number
    return link is not _Link.ADJACENT or (is_named and not is_example)


def _is_numeric_password(value: str, name: re.Match[str], link: _Link) -> bool:
    """Whether digits are a password. A passcode usually is; a short or a round number more often counts something."""
    if name["suffix"] or name["short"] or value.endswith("000") or _COUNTS.match(name.string, name.end()):
        return False
    if name["password"].lower() == "passcode":
        return link is _Link.STATED or value not in "0123456789"
    return link is _Link.STATED and len(value) >= 6


def _is_recovery_code(value: str) -> bool:
    """True of groups of one length or one random run, and not of a word, a quantity or a span of years."""
    groups = re.split("[ -]", value)
    if len(value) < 8 or not re.search(r"\d", value) or _names_an_algorithm(value) or all(map(_DATE.fullmatch, groups)):
        return False
    if len(groups) > 1:
        return len(set(map(len, groups))) == 1
    if value.isdigit():
        return not value.endswith("000")
    return not (_WORD.fullmatch(value) or _QUANTITY.fullmatch(value))


def _is_salt(value: str, name: re.Match[str], link: _Link) -> bool:
    if " " in value:
        return len(re.findall(r"[!@#$%^&*+|~<>{}=]", value)) > 4  # as WordPress makes them
    is_quoted = name.groupdict().get("quoted") and name["mark"] in "\"'"
    if link is _Link.ASSIGNED and name["salt"].isupper() and value.isalnum():
        return len(value) >= 8 and not _PROSE_WORD.fullmatch(value)
    if _QUANTITY.fullmatch(value) or (_WORD.fullmatch(value) and not is_quoted):
        return False
    return _is_key(value, link, surely_secret=False)


def _is_key(value: str, link: _Link, *, surely_secret: bool) -> bool:
    """Whether the value is a key or a token. A mere `_KEY` is not ``surely_secret``: it may be a cache's."""
    if link is _Link.ASSIGNED and surely_secret:
        is_long = len(value) >= 16 and not re.fullmatch(r"[a-z]+(?:[_-][a-z]+)+", value)
        return is_long or (_is_scrambled(value) and len(value) >= 6)
    if is_made_of_words(value) or "{" in value:
        return False
    if link is _Link.ADJACENT:
        return _is_scrambled(value) and len(value) >= 20 and "/" not in value
    if link is _Link.ASSIGNED and re.fullmatch(r"[A-Za-z+/=]{24,}", value) and not _WORD.fullmatch(value):
        return True
    return _is_scrambled(value) and len(value) >= (8 if link is _Link.ASSIGNED else 12)


def _is_password(name: re.Match[str]) -> bool:
    return bool(name["password"])


def _is_scrambled(value: str) -> bool:
    """Whether the value mixes letters with a digit, or with a sign that is not at its end."""
    return bool(re.search(r"[^\W\d_]", value) and re.search(r"\d|[!@#$%^&*+]\w", value))


def _names_an_algorithm(value: str) -> bool:
    parts = re.split(r"[-_./#]", value)
    known = [bool(_ALGORITHM.fullmatch(part)) for part in parts]
    return any(known) and all(is_known or _WORD.fullmatch(part) for is_known, part in zip(known, parts, strict=True))
