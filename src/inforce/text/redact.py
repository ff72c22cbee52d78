"""Remove secrets from text before it is stored.

The hook runs this on every prompt, so a pattern is compiled only when the text holds one of its cues.
"""

REDACTED = "[redacted]"

# Lower-case cues, then the pattern. Whatever it matches after the optional group `keep` is a secret.
_KEY_SHAPES = (
    (("akia", "asia"), r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"\b(?:gh[pousr]|github_pat)_\w{20,}"),
    (("glpat-", "pypi-age", "gocspx-"), r"\b(?:glpat-|pypi-AgE|GOCSPX-)[\w-]{20,}"),
    (("xox", "xapp-"), r"\b(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{10,}"),
    (("sk-",), r"(?<![\w-])sk-(?=[\w-]*[A-Z\d])[\w-]{20,}"),
    (("k_live_", "k_test_", "whsec_"), r"\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{10,}"),
    (("npm_", "hf_", "gsk_", "xai-"), r"\b(?:npm_|hf_|gsk_|xai-)[A-Za-z0-9]{30,}"),
    (("shpat_", "dop_v1_", "hvs.", "lin_api_"), r"\b(?:shpat_|dop_v1_|hvs\.|lin_api_)[\w-]{24,}"),
    (("aiza", "ya29."), r"\b(?:AIza|ya29\.)[\w-]{30,}"),
    (("inforce_",), r"\binforce_[0-9a-f]{32}_[0-9a-f]{48}"),
    (("sg.",), r"(?<![\w-])SG\.[\w-]{16,}+\.[\w-]{16,}"),
    (("age-secret-key-",), r"\bAGE-SECRET-KEY-1[A-Z0-9]{20,}"),
    (("eyj",), r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
    (("hooks.slack.com", "/api/webhooks/"), r"(?P<keep>hooks\.slack\.com/\w{1,20}/|/api/webhooks/)[\w/-]{20,}"),
    (("@",), r"(?P<keep>://[^\s:/@]{0,100}:)(?![$<{\[]|\d+[/?])[^\s/]{1,200}(?=@[\w\[])"),
    (("bearer ",), r"(?P<keep>\b[Bb]earer )(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{12,}(?<!\.)=*"),
    (("basic ",), r"(?P<keep>(?i:authorization)\W{1,4}Basic )[A-Za-z0-9+/]{8,}=*"),
    (("sig=", "signature="), r"(?P<keep>[?&](?:sig|X-Amz-Signature)=)[\w%+/=-]{16,}"),
)
_PRIVATE_KEY = r"""(?x)
    -----BEGIN[A-Z\ ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?-----
    (?: (?:(?!-----)[\s\S])*+ -----END[A-Z\ ]{0,40}-----
      | (?:(?:\s|\\n)*+[A-Za-z0-9+/=]{16,}+)*+ )            # a key pasted without its last line
"""
_NAME_CUES = ("pass", "pwd", "secret", "token", "key", "credential")
_NAMED_VALUE = r"""(?xi)
    (?P<name> pass(?:word|wd|phrase|code) | (?<=_)pass | pwd | secret | token | credentials?
            | (?:api|access|secret|private|signing|encryption|account|licen[cs]e|master|auth)[\ _-]?key )
    (?P<link> ["'*`]{0,3} [\ \t]{0,20} (?:=>|:=|[:=|]) (?:\*\*)? [\ \t]{0,20}
            | (?:\ (?:for|of|to|on)(?:\ [\w.-]{1,30}){1,3}?)? (?:\sis(?:\ now)?:?|\swas|:) (?:\ {1,3}|\ ?\n\ {0,8})
            | \ (?:to\ )? )
    (?: (?P<mark>["'`]) (?P<quoted>[^\n"'`]{1,300}) (?P=mark) | (?P<bare>[^\s"'`]{1,300}) )
"""
_PLACEHOLDER = r"""(?x)
    [$<{\[(%/~\#].* | \.{1,2}/.* | ![a-z]+ | \w+://.* | [xX*.•]+ | [A-Z]+(?:_[A-Z\d]+)+
    | (?i:none|null|true|false|str|string) | [A-Za-z_.]+[(\[].* | [a-z_]+(?:\.[A-Za-z_]+)+ | .*\]\(.*
"""
_TECHNICAL_WORD = r"""(?xi)
    (?: aes|sha|rsa|md|hs|rs|es|ed|x|p|base|utf|argon|pbkdf|oauth|fido|ipv|tls|iso|rfc|erc|u?int|bytes?|v )
        [-.]?\d[\d.]{0,6}[a-z]{0,2} (?:-[a-z]+)*
    | [\d.,:/+-]+ (?:[a-z]{1,10})? (?:[-/][a-z]+)* | 1password
"""


def redact(text: str) -> str:
    """Line breaks are kept, so that line numbers still hold."""
    lowered = text.lower()
    if "private key" in lowered:
        text = _remove(_PRIVATE_KEY, text)
    for cues, pattern in _KEY_SHAPES:
        if any(cue in lowered for cue in cues):
            text = _remove(pattern, text)
    if any(cue in lowered for cue in _NAME_CUES):
        text = _remove_named_values(text)
    return text


def _remove(pattern: str, text: str) -> str:
    import re

    return re.sub(pattern, lambda m: m.groupdict().get("keep", "") + REDACTED + "\n" * m[0].count("\n"), text)


def _remove_named_values(text: str) -> str:
    import re

    pattern, parts, done, position = re.compile(_NAMED_VALUE), [], 0, 0
    while match := pattern.search(text, position):
        group = "quoted" if match["quoted"] else "bare"
        value = match["quoted"] or match["bare"].rstrip(".,;:)*")
        in_identifier = "_" in text[max(match.start() - 1, 0) : match.end("name")]
        position = match.end("name")
        if _is_secret(value, match["name"].lower(), match["link"], bool(match["quoted"]), in_identifier):
            parts += [text[done : match.start(group)], REDACTED]
            done = position = match.start(group) + len(value)
    return "".join(parts) + text[done:]


def _is_secret(value: str, name: str, link: str, quoted: bool, in_identifier: bool) -> bool:
    """Prose about passwords goes on with plain words and quantities; a credential does not."""
    import re

    if len(value) < 4 or not value.isascii() or re.fullmatch(_PLACEHOLDER, value):
        return False
    is_password = name.startswith("p") and not name.endswith("key")
    assigned = "=" in link or (":" in link and (quoted or in_identifier))
    if is_password and (assigned or (quoted and "is" in link.split())):
        return not (value.isdigit() and len(value) < 6)
    if " " in value or re.fullmatch(_TECHNICAL_WORD, value):
        return False
    scrambled = bool(re.search(r"[A-Za-z]", value) and re.search(r"\d|[!@#$%^&*+]\w", value))
    if link.strip() in ("", "to"):
        return scrambled and len(value) >= (7 if is_password else 20) and "/" not in value
    if assigned and len(value) >= 16 and not re.fullmatch(r"[a-z]+(?:[_-][a-z]+)+", value):
        return True
    return scrambled and len(value) >= (6 if is_password or assigned else 12)
