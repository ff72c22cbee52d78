"""What a rule rules out: "never use X", "X is banned", "use Y, not X", "do not edit X"."""

import re
from dataclasses import replace
from itertools import product

from inforce.checks.deriving import known_tools, scopes, verbs
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.cues import Prohibition, prohibitions_by_cue
from inforce.checks.deriving.drafts import Draft
from inforce.checks.deriving.mentions import mentioned_things
from inforce.checks.deriving.places import is_vague
from inforce.checks.deriving.predicates import predicates_in
from inforce.checks.deriving.protected import protected_by
from inforce.checks.deriving.references import implied_prohibitions, resolved
from inforce.checks.deriving.rival_tools import against_all_but_one
from inforce.checks.deriving.stances import stances_in
from inforce.checks.deriving.verbs import BY_HAND
from inforce.core.checks import CheckKind
from inforce.text.check_matcher import DIRECTLY, Matcher, Target
from inforce.text.check_matcher.calls import ENVIRONMENTS
from inforce.text.check_matcher.shell import parse
from inforce.text.globs import PIPELINES, TESTS

_REPLACES = re.compile(r"\b(?:drop|ditch|replac|migrat|mov|switch|swap)\w+ ", re.IGNORECASE)
# "by hand", "only the CI pipeline"
_LEFT_TO_CI = re.compile(rf"\b(?:{BY_HAND})\b|\b(?:only (?:\w+ ){{0,3}}(?:CI|pipeline)|CI[- ]only)\b", re.IGNORECASE)
_SETTINGS_MODULES = "{env,env.*,config.*,*.config.*,settings.*}"
_TASK_FILES = {"make": "{Makefile,*.mk}", "just": "{justfile,Justfile}", "task": "Taskfile.*"}
# "pnpm test", and not "pnpm install"
_RUNS_A_SCRIPT = re.compile(rf"(?:{'|'.join(known_tools.SCRIPT_RUNNERS)}) (?!(?:install|i|add|ci|exec|dlx|x)\b)")
# A few words, up to a preposition: "wildcard imports".
_KIND_OF_THING = re.compile(r"(?:(?!(?:in|under|for|on|to|with|from|of|as)\b)[\w-]+ ?){1,5}")
# What the sentence says to run instead: "use `make test`".
_ADVISED = re.compile(
    r"(?<!not )(?<!never )(?<!nobody )\b(?:use|run|through|via|always|with) "
    rf"({SPAN}|(?:uv|poetry) run \w+|bundle exec \w+|make \w+)",
    re.IGNORECASE,
)
_SOURCE_SUFFIX = r"\.(?:py|[jt]sx?|go|rs|rb)"


def drafts_against(rule: ParsedRule) -> list[Draft]:
    """The drafts for everything that the rule forbids."""
    by_thing: dict[tuple[CheckKind, str], Draft] = {}
    for index in range(len(rule.clauses)):
        for draft in _in_clause(rule, index):  # of two parses that give one thing, the first is the likelier
            by_thing.setdefault((draft.kind, draft.pattern.removeprefix(DIRECTLY)), draft)
    found = list(by_thing.values())
    if all(draft.is_guess for draft in found):
        found = _glossed(rule) or found
    if not found:
        found = _implied(rule) or against_all_but_one(rule)
    if scopes.says_there(rule):
        return [each for draft in found for each in _only_in(scopes.only_folder(rule), draft)]
    return found


def _stated_prohibitions(clause: str) -> list[Prohibition]:
    return [*predicates_in(clause), *prohibitions_by_cue(clause)]


def _in_clause(rule: ParsedRule, index: int) -> list[Draft]:
    clause, earlier = rule.clauses[index], rule.clauses[:index]
    drafts = []
    for prohibition in _stated_prohibitions(clause):
        drafts += _ruled_out(resolved(prohibition, earlier, rule), rule)
    if not earlier:
        return drafts
    binds_some = scopes.binds_only_its_subject(earlier[-1], clause, rule)
    paths = scopes.paths_of_lead_in(rule)
    return [
        draft if draft.paths else replace(draft, paths=paths, is_guess=draft.is_guess or binds_some) for draft in drafts
    ]


def _only_in(place: tuple[str, ...], draft: Draft) -> list[Draft]:
    """The draft, limited to the place unless it has its own. With neither there is none, as it would be too wide."""
    if draft.kind is CheckKind.PATH or any(not glob.startswith("!") for glob in draft.paths):
        return [draft]
    return [replace(draft, paths=place + draft.paths)] if place else []


def _implied(rule: ParsedRule) -> list[Draft]:
    prohibitions = list(implied_prohibitions(rule))
    for clause in rule.clauses:
        prohibitions += stances_in(clause, rule)
    return [draft for each in prohibitions if each.words for draft in _ruled_out(each, rule)]


def _glossed(rule: ParsedRule) -> list[Draft]:
    """The drafts for what brackets spell out after a kind of thing, as in "No wildcard imports (`import *`)"."""
    for (gloss, name), clause in product(rule.glosses.items(), rule.clauses):
        for prohibition in _stated_prohibitions(clause):
            kind_of_thing = _KIND_OF_THING.match(prohibition.words)
            if not kind_of_thing or not kind_of_thing[0].rstrip().endswith(name):
                continue
            is_an_order = prohibition.verb or clause.lower().startswith(("no ", "never "))
            if is_an_order and not prohibition.is_contrast:
                words = f"{gloss} {prohibition.words[kind_of_thing.end() :]}".strip()
                return _ruled_out(replace(prohibition, words=words, is_implied=True), rule)
    return []


def _ruled_out(prohibition: Prohibition, rule: ParsedRule) -> list[Draft]:
    """The drafts for one prohibition, each with its paths. Empty if it has a condition."""
    scope = scopes.scope_before(prohibition, rule)
    if scope is None or re.search(r" (?:together|twice|interchangeably)\b", prohibition.words):
        return []
    protected = protected_by(prohibition, rule)
    if protected or prohibition.verb in (verbs.EDIT, verbs.CREATE):
        return [replace(draft, is_guess=prohibition.is_implied) for draft in protected]
    drafts, tail = mentioned_things(prohibition, rule)
    paths = _paths_of(drafts, prohibition, rule, scope=scope, tail=tail)
    if paths is None:
        return []
    is_guess = _is_doubtful(drafts, prohibition, rule) or any(map(is_vague, paths))
    spared = []
    for draft in drafts:
        placed = replace(draft, paths=paths, is_guess=draft.is_guess or is_guess)
        spared += _sparing_the_alternative(placed, prohibition, rule)
    # What is still to be run, by way of a runner or a task, has to stay installed.
    still_run = {draft.pattern.removeprefix(DIRECTLY) for draft in spared if draft.pattern.startswith(DIRECTLY)}
    return [draft for draft in spared if draft.kind is not CheckKind.DEPENDENCY or draft.pattern not in still_run]


def _paths_of(
    drafts: list[Draft], prohibition: Prohibition, rule: ParsedRule, *, scope: str, tail: str
) -> tuple[str, ...] | None:
    """The globs that the words before and after the things give. None if they set a condition."""
    kinds = {draft.kind for draft in drafts}
    if CheckKind.COMMAND not in kinds:
        tail = re.sub(r"^ (?:on|to|into) (?:main|master)\b", "", tail)
    says_replace = bool(_REPLACES.search(rule.text))
    # A tool that another takes over from is out for whatever the two are for.
    is_replaced_tool = CheckKind.CALL not in kinds and (prohibition.is_contrast or says_replace)
    for_any_purpose = is_replaced_tool and (_are_known_tools(drafts) or " for " not in tail + scope)
    if prohibition.is_contrast and re.fullmatch(r" for \w+", scope):  # one word names what both are for
        scope = ""
    if says_replace:
        tail = re.sub(r" (?:with|by) .*", "", tail)
    return scopes.paths_after(tail, rule, scope, for_any_purpose=for_any_purpose)


def _is_doubtful(drafts: list[Draft], prohibition: Prohibition, rule: ParsedRule) -> bool:
    """Whether the prohibition may forbid only one use of its things, or only describe them."""
    if prohibition.is_means or prohibition.is_implied:
        return True
    if not prohibition.is_contrast or scopes.is_an_order(prohibition.lead):
        return False
    lead = rule.unmasked(prohibition.lead).strip(",")
    names_its_rival = not prohibition.lead or any(map(known_tools.is_known, lead.split()))
    return not (names_its_rival and _are_known_tools(drafts))


def _are_known_tools(drafts: list[Draft]) -> bool:
    return all(known_tools.is_known(draft.pattern) for draft in drafts)


def _sparing_the_alternative(draft: Draft, prohibition: Prohibition, rule: ParsedRule) -> list[Draft]:
    """The draft, narrowed to let through what its own sentence says to do instead. Empty if it cannot be.

    A rule against ``pytest``, for example, may ask for ``uv run pytest``.
    """
    if draft.kind is not CheckKind.COMMAND:
        return [draft.exempting(_wrappers(draft, prohibition, rule))]
    if _LEFT_TO_CI.search(rule.text) and not draft.paths:
        draft = draft.exempting((PIPELINES,))
    if draft.pattern.startswith("-"):
        return [draft]
    advised = _advised_instead_of(draft.pattern, rule)
    commands = [command for line in advised for command in parse(line)]
    task_files = tuple(_TASK_FILES[command.program] for command in commands if command.program in _TASK_FILES)
    spares_runners = re.search(r"\b(?:directly|bare)\b", prohibition.words) and not task_files
    runs_a_script = any(map(_RUNS_A_SCRIPT.match, advised))
    if runs_a_script and (spares_runners or draft.pattern.split()[0] not in known_tools.SCRIPT_RUNNERS):
        task_files += ("package.json",)
    draft = draft.exempting(task_files)
    direct = replace(draft, pattern=DIRECTLY + draft.pattern)
    candidates = [direct] if spares_runners else [draft, direct]
    for candidate in candidates:
        matcher = Matcher([Target(candidate.kind, candidate.pattern)])
        if not any(map(matcher.in_command, commands)):
            return [candidate]
    return []


def _advised_instead_of(command: str, rule: ParsedRule) -> list[str]:
    """The other command lines that the rule names. A bare runner, such as ``uv run``, also comes with the command."""
    advised = [line for line in map(rule.unmasked, _ADVISED.findall(rule.text)) if line not in command]
    advised += [span for span in rule.spans if span.partition(" ")[0] not in command.split()]
    runners = [line for line in advised if line.endswith((" run", " exec", " -m"))]
    return advised + [f"{runner} {command}" for runner in runners]


def _wrappers(draft: Draft, prohibition: Prohibition, rule: ParsedRule) -> tuple[str, ...]:
    """The globs of what must itself use a thing that others may not use directly: its wrapper, and the tests."""
    if not re.search(r"\b(?:directly|raw|bare)\b", prohibition.words):
        return ()
    modules = re.findall(rf"\b(?:from|through|via|in) ({SPAN})", rule.text.replace(prohibition.words, ""))
    names = [_file_of(rule.unmasked(module)) for module in modules]
    globs = [f"{{{name},{name}.*}}" for name in names if name]
    if draft.pattern.startswith(ENVIRONMENTS):
        globs.append(_SETTINGS_MODULES)
    if globs and not any(glob.endswith(TESTS) for glob in draft.paths):
        globs.append(TESTS)
    return tuple(globs)


def _file_of(module: str) -> str:
    """The name, less its suffix, of the file that an import names. Empty for a name of something in code."""
    if re.fullmatch(rf"[\w@~./-]*/[\w.-]+|[\w-]+{_SOURCE_SUFFIX}", module):  # @/lib/http, client.py
        return re.sub(rf"{_SOURCE_SUFFIX}$", "", module).rpartition("/")[2]
    if re.fullmatch(r"[a-z_]+(?:\.[a-z_]+)+", module):  # app.settings
        return module.rpartition(".")[2]
    return ""
