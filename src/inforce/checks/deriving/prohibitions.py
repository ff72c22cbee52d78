"""What a rule rules out: "never use X", "X is banned", "use Y, not X", "do not edit X"."""

import re
from dataclasses import replace

from inforce.checks.deriving import known_tools, scopes, verbs
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.cues import Cue, cues_in
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.mentions import mentioned
from inforce.checks.deriving.places import is_vague
from inforce.checks.deriving.predicates import predicates_in
from inforce.checks.deriving.protected import protected_by
from inforce.checks.deriving.references import implied_cues, resolved
from inforce.checks.deriving.rival_tools import against_all_but_one
from inforce.checks.deriving.stances import stances_in
from inforce.checks.deriving.verbs import BY_HAND
from inforce.core.checks import CheckKind
from inforce.text.check_matcher import DIRECTLY, Matcher, Target
from inforce.text.check_matcher.calls import ENVIRONMENTS
from inforce.text.check_matcher.globs import PIPELINES, TESTS
from inforce.text.check_matcher.shell import parse

_REPLACES = re.compile(r"\b(?:drop|ditch|replac|migrat|mov|switch|swap)\w+ ", re.IGNORECASE)
_LEFT_TO_CI = re.compile(rf"\b(?:{BY_HAND})\b|\b(?:only (?:\w+ ){{0,3}}(?:CI|pipeline)|CI[- ]only)\b", re.IGNORECASE)
_SETTINGS_MODULES = "{env,env.*,config.*,*.config.*,settings.*}"
_TASK_FILES = {"make": "{Makefile,*.mk}", "just": "{justfile,Justfile}", "task": "Taskfile.*"}
_RUNS_A_SCRIPT = re.compile(rf"(?:{'|'.join(known_tools.SCRIPT_RUNNERS)}) (?!(?:install|i|add|ci|exec|dlx|x)\b)")
_KIND_OF_THING = re.compile(r"(?:(?!(?:in|under|for|on|to|with|from|of|as)\b)[\w-]+ ?){1,5}")
_ADVISED = re.compile(
    r"(?<!not )(?<!never )(?<!nobody )\b(?:use|run|through|via|always|with) "
    rf"({SPAN}|(?:uv|poetry) run \w+|bundle exec \w+|make \w+)",
    re.IGNORECASE,
)


def prohibitions_in(rule: ParsedRule) -> list[Draft]:
    drafts: dict[tuple[CheckKind, str], Draft] = {}
    for index in range(len(rule.clauses)):
        for draft in _in_clause(rule, index):  # of two readings that give one thing, the first is the likelier
            drafts.setdefault((draft.kind, draft.pattern.removeprefix(DIRECTLY)), draft)
    found = list(drafts.values())
    if all(draft.is_guess for draft in found):
        found = _glossed(rule) or found or _implied(rule) or against_all_but_one(rule)
    if scopes.says_there(rule):
        return [each for draft in found for each in _only_in(scopes.only_folder(rule), draft)]
    return found


def _cues(clause: str) -> list[Cue]:
    return [*predicates_in(clause), *cues_in(clause)]


def _in_clause(rule: ParsedRule, index: int) -> list[Draft]:
    cues = (resolved(cue, rule.clauses[:index], rule) for cue in _cues(rule.clauses[index]))
    drafts = [draft for cue in cues for draft in _ruled_out(cue, rule)]
    if not index:
        return drafts
    binds_some = scopes.binds_only_its_subject(rule.clauses[index - 1], rule.clauses[index], rule)
    paths = scopes.paths_of_lead_in(rule)
    return [
        replace(draft, paths=draft.paths or paths, is_guess=draft.is_guess or (binds_some and not draft.paths))
        for draft in drafts
    ]


def _only_in(place: tuple[str, ...], draft: Draft) -> list[Draft]:
    """The draft, limited to the place unless it has its own. With neither there is none, as it would be too wide."""
    if draft.kind is CheckKind.PATH or any(not glob.startswith("!") for glob in draft.paths):
        return [draft]
    return [replace(draft, paths=place + draft.paths)] if place else []


def _implied(rule: ParsedRule) -> list[Draft]:
    cues = [*implied_cues(rule), *(cue for clause in rule.clauses for cue in stances_in(clause, rule))]
    return [draft for cue in cues if cue.words for draft in _ruled_out(cue, rule)]


def _glossed(rule: ParsedRule) -> list[Draft]:
    """As in "No wildcard imports (`import *`)": the words name a kind of thing, and the brackets spell it."""
    for gloss, name in rule.glosses.items():
        for clause in rule.clauses:
            for cue in _cues(clause):
                kind_of_thing = _KIND_OF_THING.match(cue.words)
                is_glossed = kind_of_thing and kind_of_thing[0].rstrip().endswith(name) and not cue.is_contrast
                if kind_of_thing and is_glossed and (cue.verb or clause.lower().startswith(("no ", "never "))):
                    words = f"{gloss} {cue.words[kind_of_thing.end() :]}".strip()
                    return _ruled_out(replace(cue, words=words, is_implied=True), rule)
    return []


def _ruled_out(cue: Cue, rule: ParsedRule) -> list[Draft]:
    scope = scopes.scope_before(cue, rule)
    if scope is None or re.search(r" (?:together|twice|interchangeably)\b", cue.words):
        return []
    protected = protected_by(cue, rule)
    if protected or cue.verb in (verbs.EDIT, verbs.CREATE):
        return [replace(draft, is_guess=cue.is_implied) for draft in protected]
    drafts, tail = mentioned(cue, rule)
    if all(draft.kind is not CheckKind.COMMAND for draft in drafts):
        tail = re.sub(r"^ (?:on|to|into) (?:main|master)\b", "", tail)
    are_known_tools = all(known_tools.is_known(draft.pattern) for draft in drafts)
    are_tools = all(draft.kind is not CheckKind.CALL for draft in drafts)
    # A tool that another takes over from is out for whatever the two are for.
    is_replaced = are_tools and bool(cue.is_contrast or _REPLACES.search(rule.text))
    for_any_purpose = is_replaced and (are_known_tools or " for " not in tail + scope)
    if cue.is_contrast and re.fullmatch(r" for \w+", scope):  # one word names what both are for
        scope = ""
    if _REPLACES.search(rule.text):
        tail = re.sub(r" (?:with|by) .*", "", tail)
    paths = scopes.paths_after(tail, rule, scope, for_any_purpose=for_any_purpose)
    if paths is None:
        return []
    names_its_rival = not cue.lead or any(map(known_tools.is_known, rule.spelled(cue.lead).strip(",").split()))
    only_describes = cue.is_contrast and not (are_known_tools and names_its_rival) and not scopes.is_an_order(cue.lead)
    is_guess = cue.is_means or cue.is_implied or only_describes or any(map(is_vague, paths))
    placed = (replace(draft, paths=paths, is_guess=draft.is_guess or is_guess) for draft in drafts)
    spared = [each for draft in placed for each in _sparing_the_alternative(draft, cue, rule)]
    # What is still to be run, by way of a runner or a task, has to stay installed.
    still_run = {draft.pattern.removeprefix(DIRECTLY) for draft in spared if draft.pattern.startswith(DIRECTLY)}
    return [draft for draft in spared if draft.kind is not CheckKind.DEPENDENCY or draft.pattern not in still_run]


def _wrappers(draft: Draft, cue: Cue, rule: ParsedRule) -> tuple[str, ...]:
    """The globs of what must itself use a thing that others may not use directly: its wrapper, and the tests."""
    spans = re.findall(rf"\b(?:from|through|via|in) ({SPAN})", rule.text.replace(cue.words, ""))
    modules = [rule.spelled(span) for span in spans]
    if not re.search(r"\b(?:directly|raw|bare)\b", cue.words):
        return ()
    names = [_file_of(module) for module in modules]
    homes = tuple(f"{{{name},{name}.*}}" for name in names if name)
    homes += (_SETTINGS_MODULES,) * draft.pattern.startswith(ENVIRONMENTS)
    return (*homes, TESTS) if homes and not any(glob.endswith(TESTS) for glob in draft.paths) else homes


def _file_of(module: str) -> str:
    """The name, less its suffix, of the file that an import names. Empty for a name of something in code."""
    if re.fullmatch(r"[\w@~./-]*/[\w.-]+|[\w-]+\.(?:py|[jt]sx?|go|rs|rb)", module):
        return re.sub(r"\.(?:py|[jt]sx?|go|rs|rb)$", "", module).rpartition("/")[2]
    return module.rpartition(".")[2] if re.fullmatch(r"[a-z_]+(?:\.[a-z_]+)+", module) else ""


def _sparing_the_alternative(draft: Draft, cue: Cue, rule: ParsedRule) -> list[Draft]:
    """A check must let through what its own sentence says to do instead, such as ``uv run pytest`` for ``pytest``."""
    if draft.kind is not CheckKind.COMMAND:
        return [draft.exempting(_wrappers(draft, cue, rule))]
    if _LEFT_TO_CI.search(rule.text) and not draft.paths:
        draft = draft.exempting((PIPELINES,))
    if draft.pattern.startswith("-"):
        return [draft]
    advised = [line for line in map(rule.spelled, _ADVISED.findall(rule.text)) if line not in draft.pattern]
    advised += [span for span in rule.spans if span.partition(" ")[0] not in draft.pattern.split()]
    advised += [f"{runner} {draft.pattern}" for runner in advised if runner.endswith((" run", " exec", " -m"))]
    commands = [command for line in advised for command in parse(line)]
    task_files = tuple(_TASK_FILES[command.program] for command in commands if command.program in _TASK_FILES)
    spares_runners = re.search(r"\b(?:directly|bare)\b", cue.words) and not task_files
    runs_a_script = any(map(_RUNS_A_SCRIPT.match, advised))
    if runs_a_script and (spares_runners or draft.pattern.split()[0] not in known_tools.SCRIPT_RUNNERS):
        task_files += ("package.json",)
    draft = draft.exempting(task_files)
    direct = replace(draft, pattern=DIRECTLY + draft.pattern)
    for candidate in [direct] if spares_runners else [draft, direct]:
        if not any(map(Matcher([Target(candidate.kind, candidate.pattern)]).in_command, commands)):
            return [candidate]
    return []
