"""What a rule rules out: "never use X", "X is banned", "use Y, not X", "do not edit X"."""

import re
from dataclasses import replace

from inforce.checks.deriving import things
from inforce.checks.deriving.clauses import SPAN, Rule
from inforce.checks.deriving.cues import MANNER, Cue, cues_in
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.mentions import mentioned
from inforce.checks.deriving.places import as_glob, is_path, is_vague, paths_for, place_named
from inforce.core.checks import CheckKind
from inforce.text.matcher import EXISTING, NEW, Matcher, Target
from inforce.text.matcher.commands import DIRECTLY
from inforce.text.matcher.shell import parse

_WHO = re.compile(
    r"(?:(?:the|an?|all|any|our|this|ai|coding) )*(?:we|you|i|agents?|assistants?|claude|contributors"
    r"|developers|devs|people|team|prs?"
    r"|commits|ban|it is|must be|should be)(?:'ve|'re| have| are| will)?|",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"(?:bring )?(?:it|them|these(?: files)?|those(?: files)?|(?:the )?files(?: in)?$|(?:this|that) (?:file"
    r"|folder|directory))(?![\w-])",
    re.I,
)
_IN_ITS_PLACE = re.compile(r" (?:instead|in its place|in their place)$", re.IGNORECASE)
_CONDEMNS = re.compile(
    r"\b(?:is|are) (?:\w+ )?(?:unsafe|insecure|deprecated|unmaintained|abandoned|archived|obsolete|legacy"
    r"|broken|dangerous|end-of-life)$",
    re.I,
)
_NO_HAND_EDITS = re.compile(
    r"(?:\b(?:never|not|n't|no) (?:(?:be |for |ever |manually |directly |hand-|manual |hand )*(?:edit|modif"
    r"|touch|chang)\w*(?: (?:it|them|these|those|that|by hand|directly|manually|files?))*|by hand)"
    r"|\bhands off(?: it| them)?|\bleave (?:it|them) alone)$",
    re.IGNORECASE,
)
_ENDS_THE_TAIL = re.compile(r",.*| (?:and|but|so|in favou?r of|use|run|call) .*", re.IGNORECASE)
# What a tool is for anyway. Any other purpose, as in "for passwords", is a condition.
_OWN_PURPOSE = re.compile(
    r" (?:for|to|as) (?:an? |the |new |all |any |our |make |making )*(?:install|add|manag|log|debug|output"
    r"|print|http|date|time|test|format"
    r"|lint|packag|dependenc|anything|everything|code\b|work\b|json|styl|build|error)[\w-]*(?: (?!in\b"
    r"|under\b)[\w-]+)?",
    re.IGNORECASE,
)
_ANY_PURPOSE = re.compile(r" (?:for|to|as|with) (?:(?! in | under ).)+")


def prohibitions_in(rule: Rule) -> list[Draft]:
    drafts: list[Draft] = []
    for index, clause in enumerate(rule.clauses):
        for cue in cues_in(clause):
            found = _ruled_out(_with_antecedent(cue, rule, index), rule)
            drafts += [replace(each, paths=each.paths or _setting(rule, index)) for each in found]
        if index and not drafts and _offers_a_substitute(clause, rule.clauses[index - 1]):
            drafts += [replace(each, is_guess=True) for each in _ruled_out(Cue(things.USE, _topic(rule, index)), rule)]
    return _without_broader(drafts) or _glossed(rule) or _not_by_hand(rule) or _all_but_one(rule)


def _setting(rule: Rule, index: int) -> tuple[str, ...]:
    """The place that the words before a colon set for the rest, as in "Tests: no sleep"."""
    lead_in = rule.clauses[0] if index and rule.text.startswith(f"{rule.clauses[0]}:") else ""
    where = re.search(r"\b(?:in|under) (\S+)", lead_in, re.IGNORECASE)
    paths = paths_for(where[1] if where else lead_in, rule.spans) if lead_in else None
    return () if not paths or any(map(is_vague, paths)) or lead_in.upper() == "CI" else paths


def _offers_a_substitute(clause: str, previous: str) -> bool:
    """ "X gives naive times, so write Y instead", or "X is deprecated: use Y"."""
    is_an_order = re.match(r"(?:always )?(?:use|write|call|run|switch to) ", clause, re.IGNORECASE)
    return bool(is_an_order and (_IN_ITS_PLACE.search(clause) or _CONDEMNS.search(previous)))


def _glossed(rule: Rule) -> list[Draft]:
    """As in "No wildcard imports (`import *`)": the words name a kind of thing, and the brackets spell it."""
    for clause in rule.clauses if len(rule.glosses) == 1 else ():
        for cue in cues_in(clause):
            kind_of_thing = re.match(r"(?:(?!(?:in|under|for|on|to|with|from|of|as)\b)[\w-]+ ?){1,4}", cue.words)
            is_only_named = cue.verb or clause.lower().startswith("no ")
            if kind_of_thing and is_only_named and not cue.is_contrast:
                spelled = replace(cue, words=f"{rule.glosses[0]} {cue.words[kind_of_thing.end() :]}".strip())
                return [replace(draft, is_guess=True) for draft in _ruled_out(spelled, rule)]
    return []


def _not_by_hand(rule: Rule) -> list[Draft]:
    """The sentence opens with a path, and later says that it is not to be edited."""
    opening = rule.spelled(rule.clauses[0]).split()[:7] if rule.clauses else []
    paths = [word.strip(",") for word in opening if is_path(word.strip(","))] or [
        each for each in map(rule.spelled, rule.glosses) if is_path(each)
    ]
    is_said = any(_NO_HAND_EDITS.search(clause) for clause in rule.clauses)
    return [Draft(CheckKind.PATH, as_glob(path)) for path in paths[:1] if is_said]


def _with_antecedent(cue: Cue, rule: Rule, index: int) -> Cue:
    """The cue with what "it" or "them" stands for, which is what the sentence opened with."""
    words = re.sub(rf" {MANNER}\b", "", cue.words) if cue.words.startswith("files") else cue.words
    pronoun = _PRONOUN.match(words)
    if pronoun is None:
        return cue
    topic = _first_name(cue.lead, rule) or _topic(rule, index)
    return Cue(cue.verb or things.USE * words.startswith("bring"), topic + words[pronoun.end() :]) if topic else cue


def _topic(rule: Rule, index: int) -> str:
    return _first_name(rule.clauses[index - 1], rule) if index else ""


def _first_name(clause: str, rule: Rule) -> str:
    """The path or tool that a clause is about, if it opens with one."""
    opening = re.match(
        r"(?:(?:the|all|everything|anything|files|code|in|under) )*(\S+)(?: \w+)? (?:is|are|\w+s|can)\b", clause, re.I
    )
    name = opening[1] if opening else ""
    return name if re.fullmatch(SPAN, name) or is_path(name) or things.is_known(name) or "(" in name else ""


def _ruled_out(cue: Cue, rule: Rule) -> list[Draft]:
    where = _scope_of_lead(cue, rule)
    if where is None:
        return []
    if protected := _protected(cue, rule):
        return protected
    if cue.verb in (things.EDIT, things.CREATE):
        return []
    drafts, tail = mentioned(cue, rule)
    is_known_tool = all(things.is_known(draft.pattern) for draft in drafts)
    tail = _OWN_PURPOSE.sub("", _ENDS_THE_TAIL.sub("", _joined_places(tail)) + where)
    is_replaced = cue.is_contrast or re.search(
        r"\b(?:drop|ditch|replac|migrat|mov|switch)\w+ ", rule.text, re.IGNORECASE
    )
    if (
        is_replaced
        and all(draft.kind is not CheckKind.CALL for draft in drafts)
        and (is_known_tool or " for " not in tail)
    ):
        tail = _ANY_PURPOSE.sub("", tail)
    paths = _paths(tail, rule) if drafts else None
    if paths is None:
        return []
    is_guess = (
        cue.is_means or any(map(is_vague, paths)) or (cue.is_contrast and not is_known_tool and not _orders(cue.lead))
    )
    placed = (replace(each, paths=each.paths or paths, is_guess=each.is_guess or is_guess) for each in drafts)
    is_direct = bool(re.search(r"\b(?:directly|bare)\b", cue.words))
    return [each for draft in placed for each in _sparing_the_alternative(draft, rule, is_direct)]


def _orders(lead: str) -> bool:
    return bool(
        re.search(r"(?:^|, |\bwe )(?:always |only )?(?:uses?|run|call|import|log|read|write)\b", lead, re.IGNORECASE)
    )


def _joined_places(tail: str) -> str:
    """A list of places is not the end of the clause."""
    return (
        re.sub(r"(?:,? and|,? or|,) (?=§|[\w.-]*/|tests\b)", " or ", tail)
        if re.match(" (?:in|under|outside) ", tail)
        else tail
    )


def _scope_of_lead(cue: Cue, rule: Rule) -> str | None:
    """What the words before the cue add to its tail. None if they make it a statement about something else."""
    lead = re.sub(rf"(?:^| ){MANNER}\b|^for [\w -]+? reasons?,?", "", cue.lead, flags=re.IGNORECASE).strip(" ,")
    opening = re.match(
        r"((?:in|under|inside|within|outside(?: of)?) .+?)(?:,|$| (?=we |you |use |always ))", lead, re.IGNORECASE
    )
    if opening:
        return f" {opening[1]}"
    if (
        cue.is_contrast
        or re.search(r"(?:^|[ ,])and$", lead)
        or ("," in lead and _WHO.fullmatch(lead.rpartition(", ")[2]))
    ):
        scope = re.search(r" (?:in|under|inside|for) [^,]+?(?= with | via |,| and$|$)", lead, re.IGNORECASE)
        return scope[0] if scope else ""
    if _WHO.fullmatch(lead) or (_orders(lead) and not re.search(r"\b(?:with|has|have|needs?)$", lead)):
        return ""
    if paths_for(lead, rule.spans) is not None:
        return f" in {lead}"
    sets_a_key = re.match(r"[\w.-]+: \S+$", rule.spelled(cue.words))  # only what the key is for can have it
    return "" if sets_a_key else None


def _paths(tail: str, rule: Rule) -> tuple[str, ...] | None:
    """None if the words after the thing say more than where."""
    tail = re.sub(rf",? \b(?:{MANNER}|allowed|permitted)\b", "", tail, flags=re.IGNORECASE).strip(" ,")
    paths: tuple[str, ...] = ()
    for part in (
        re.split(r"(?<!files)(?<!code)(?<! or),? (?=(?:in|outside) )", tail, flags=re.IGNORECASE) if tail else ()
    ):
        where = re.fullmatch(
            r"(?:(outside(?: of)?)|in|under|inside|within|from|into|to|across) (.+)", part, re.IGNORECASE
        )
        if where is None:
            return None
        found = (
            tuple(f"!{glob}" for glob in place_named(where[2], rule.spans)) or None
            if where[1]
            else paths_for(where[2], rule.spans)
        )
        if found is None:
            return None
        paths += found
    return paths


def _sparing_the_alternative(draft: Draft, rule: Rule, is_direct: bool) -> list[Draft]:
    """A check must let through what its own sentence says to do instead, such as ``uv run pytest`` for ``pytest``."""
    if draft.kind is not CheckKind.COMMAND:
        return [draft]
    advised = re.findall(
        rf"(?<!not )(?<!n't )(?<!never )(?<!nobody )\b(?:use|run|through|via|always|with) ({SPAN}|(?:uv"
        r"|poetry) run \w+|bundle exec \w+|make \w+)",
        rule.text,
        re.IGNORECASE,
    )
    spelled = [each for each in map(rule.spelled, advised) if each != draft.pattern and each not in draft.pattern]
    spelled += [
        span for span in rule.spans if span.partition(" ")[0] not in draft.pattern.split() and draft.pattern[0] != "-"
    ]
    commands = [command for each in spelled for command in parse(each)]
    commands += (
        parse(f"{spelled[0]} {draft.pattern}") if spelled and spelled[0].endswith((" run", " exec", " -m")) else []
    )
    direct = replace(draft, pattern=DIRECTLY + draft.pattern)
    has_another_way = any(command.program in ("make", "just", "task") for command in commands)
    for candidate in [direct] if is_direct and draft.pattern[0] != "-" and not has_another_way else [draft, direct]:
        matcher = Matcher([Target(candidate.kind, candidate.pattern)])
        if not any(map(matcher.in_command, commands)):
            return [candidate]
    return []


def _protected(cue: Cue, rule: Rule) -> list[Draft]:
    """Paths that must not be edited, or files that must not be made."""
    words = re.sub(rf",? \b{MANNER}\b| (?:to|for) (?:agents|you|everyone)", "", cue.words, flags=re.IGNORECASE)
    words = re.sub(r",.*| and (?!§|[\w*.-]*[/.]).*", "", re.sub(r",(?: or| and)? (?=§|[\w*.-]*[/.]\S)", " or ", words))
    typed = re.fullmatch(
        r"(?:(?:any|new|more|plain) )*(\S+) files?(?: (?:in|under|inside|to) (.+))?", words, re.IGNORECASE
    )
    if typed and cue.verb != things.EDIT and re.fullmatch(r"\*?\.\w+", suffix := rule.spelled(typed[1])):
        folders = paths_for(typed[2], rule.spans) if typed[2] else ()
        is_about_git = "commit" in rule.text.lower()
        return (
            [Draft(CheckKind.PATH, f"{NEW}*{suffix.lstrip('*')}", folders)]
            if folders is not None and not is_about_git
            else []
        )
    is_off_limits = (
        not cue.verb
        and re.search("off.limits", rule.text)
        and " " not in rule.spelled(words.split()[-1] if words else "")
    )
    adds_files = cue.verb == things.CREATE or (
        cue.verb == things.USE and re.match(r"(?:\w+ )?(?:files|anything|code) ", words)
    )
    is_chosen_over = cue.is_contrast and re.match(r"(?:edit|change|modify|update) ", cue.lead, re.IGNORECASE)
    if not (cue.verb == things.EDIT or is_off_limits or adds_files or is_chosen_over):
        return []
    is_existing = bool(re.search(r"\b(?:existing|applied|merged|committed|old|past|released|shipped)\b", words))
    kind_of_file = re.match(r"(?:the )?(\S+) files (?:in|under) (.+)", words, re.IGNORECASE)
    if (
        kind_of_file
        and is_path(glob := rule.spelled(kind_of_file[1]))
        and (folders := place_named(kind_of_file[2], rule.spans))
    ):
        return [Draft(CheckKind.PATH, as_glob(glob), folders)]
    words = re.sub(
        r"^(?:[\w-]+ ){0,5}?(?:in|under|inside|within|below|at|to|matching|ending in|named) ",
        "",
        words,
        flags=re.IGNORECASE,
    )
    words = re.sub(
        r"^(?:[A-Za-z-]+ ){1,3}(?=§|[\w*-]*[/.]\S)|\b(?:existing|generated|vendored) | (?:lock ?file"
        r"|snapshots?|output|stubs)$",
        "",
        words,
        flags=re.I,
    )
    paths = (
        ("migrations/",)
        if is_existing and re.fullmatch(r"(?:\w+ ){0,3}migrations?(?: files?)?", words)
        else place_named(words, rule.spans)
    )
    is_spelled_out = re.search(r"[/.§]|folder|director|migration|workflows|lock ?files|[A-Z]{4}|file$", words)
    only = NEW if adds_files else EXISTING * is_existing
    return [Draft(CheckKind.PATH, only + path) for path in paths if is_spelled_out and not is_vague(path)]


def _without_broader(drafts: list[Draft]) -> list[Draft]:
    """Two readings of one clause may give one thing twice. The first is the likelier."""
    kept: dict[tuple[CheckKind, str], Draft] = {}
    for draft in drafts:
        kept.setdefault((draft.kind, draft.pattern.removeprefix(DIRECTLY)), draft)
    return list(kept.values())


def _all_but_one(rule: Rule) -> list[Draft]:
    """ "Only pnpm" rules out the package managers that it stands in for."""
    for clause in map(rule.spelled, rule.clauses):
        only = re.fullmatch(
            r"(?:we |this (?:repo|project) )?(?:(?:only uses?|uses? only|always use|exclusively uses?) (\w+)"
            r"|(?:uses? |is )?(\w+)[ -](?:only|exclusively)"
            r"|(\w+) is (?:the|our) only (?:\w+ )?package manager)(.*)",
            clause.lower(),
        )
        if (
            only
            and _paths(re.sub(r" for all .+| as (?:the|our) package manager", "", _OWN_PURPOSE.sub("", only[4])), rule)
            == ()
        ):
            chosen = only[1] or only[2] or only[3]
            rivals = next((family for family in things.RIVALS if chosen in family), ())
            return [Draft(CheckKind.COMMAND, rival) for rival in rivals if rival != chosen]
    return []
