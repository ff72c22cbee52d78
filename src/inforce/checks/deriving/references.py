"""What a prohibition is about when it names nothing itself: "X is flaky, so do not use it", "X: banned"."""

import re
from collections.abc import Iterator

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import WORD, is_marked_as_code, is_span
from inforce.checks.deriving.cues import FROZEN, Cue
from inforce.checks.deriving.mentions import mentioned
from inforce.checks.deriving.places import is_path
from inforce.checks.deriving.predicates import FORBIDDEN, OUT_OF_BOUNDS
from inforce.checks.deriving.verbs import EDIT, MANNER, USE

_PRONOUN = re.compile(
    r"(?:bring )?(?:(?:any|either) of )?(?:(?:this|that|these|those|the|its) (?:generated )?"
    r"(?:files?|folder|directory|contents|package|library|command|one)s?(?: in$)?|(?:files|anything)(?: in)?$|it|them"
    r"|they|both|these|those|(?:this|that|either|one|any|(?:any )?more|new (?:ones|uses|usages))(?=$|,| in\b| and ))"
    r"(?![\w-])",
    re.IGNORECASE,
)
_BARE_VERDICT = re.compile(
    rf"(?:^|, |\b(?:and|but) )(?:just |please |\w+ly )?(?:(?P<frozen>{FROZEN})|{FORBIDDEN}|{OUT_OF_BOUNDS}|do not|never"
    rf"|not (?:allowed|permitted)|stay away|(?:do not|never) (?:use|run|call|import|install|add))(?:,? {MANNER})*$",
    re.IGNORECASE,
)
_NO_HAND_EDITS = re.compile(
    r"\b(?:never|not|no|nobody|instead of|rather than) (?:by (?:hand|you|agents|people|humans)|manually|yours|"
    r"(?:(?:be|for|to|ever|local|manually|directly|manual|hand|should|may|make|yours)[ -])*"
    r"(?:edit|modif|touch|chang|patch)\w*"
    rf"(?: (?:to|it|them|these|those|that|the output|files?|allowed|{MANNER}))*)(?:$|,| and )"
    r"|\bhands off(?: it| them)?$|\bleave (?:it|them) (?:alone|be)|\bkeep out$"
    rf"|\b(?:edits|changes|editing)(?: \w+){{0,3}} (?:are|is|will be|gets?) "
    rf"(?:{FORBIDDEN}|not \w+ed|not welcome|lost|overwritten)",
    re.IGNORECASE,
)
_STAYS_THE_SAME = re.compile(r"\w(?<!\bis)s (?:never|do not) change$")  # it tells of something, and orders nobody
_IS_GENERATED = re.compile(
    r"\b(?:is|are|gets?) (?:\w+[ -]?)?(?:generated|vendored|overwritten|build output|"
    r"(?:maintained|managed|written) by)\b"
)
_EDIT_THE_SOURCE = re.compile(
    r"\b(?:edit|change|update|modify|fix|run)\b.* instead\b|\bregenerate\b|\bonly$", re.IGNORECASE
)
_AN_ORDER = re.compile(r"(?:^|[,;:.] |so )(?:always |we )?(?:use|write|call|run|switch to|go through) ", re.I)
_FAULT = re.compile(
    r" (?:(?:is|are) (?:\w+ )?(?:unsafe|insecure|legacy|broken|dangerous|flaky|vulnerable|wrong|naive)|breaks|ignores"
    r"|will (?:break|fail|corrupt)|does not work|leaks|bypasses|corrupts|swallows|hangs|blocks|skips|loses|clobbers)\b"
)
# What follows one of these is the thing to use, or the source of another.
_FAVOURS = re.compile(
    r"\b(?:use|uses|with|via|through|to|on|by|from|run|is|edit|change|in favou?r of) (?:the )?$", re.I
)
_NAME_AS_SUBJECT = re.compile(r"^[A-Z][a-z]+ (?:is|was|has|[a-z]+[^s]s) ")


def resolved(cue: Cue, earlier: list[str], rule: ParsedRule) -> Cue:
    """The cue with what its "it" or "them" stands for, which is in its lead or an earlier clause."""
    words = re.sub(rf" {MANNER}\b", "", cue.words) if cue.words.startswith(("files", "anything")) else cue.words
    pronoun = _PRONOUN.match(words)
    verb = USE if words.startswith("bring") else cue.verb
    thing = _antecedent([*rule.reasons, *earlier, cue.lead], verb, rule) if pronoun else ""
    if not (pronoun and thing):
        return cue
    is_the_subject = any(text.startswith(thing) for text in (*earlier[-1:], cue.lead))
    rest = re.sub(r" (?:in|behind|around)$", "", words[pronoun.end() :])
    # The lead may say which code is bound, as in "the billing module must not use it".
    lead = "" if thing in cue.lead or verb == EDIT else cue.lead
    return Cue(verb, thing + rest, lead, is_implied=cue.is_implied or not is_the_subject)


def implied_cues(rule: ParsedRule) -> Iterator[Cue]:
    """For a sentence in which no clause rules out a thing that it names."""
    for index, clause in enumerate(rule.clauses):
        no_edits = _NO_HAND_EDITS.search(clause)
        if no_edits and not _STAYS_THE_SAME.search(clause):
            yield Cue(EDIT, _antecedent([*rule.clauses[:index], clause[: no_edits.start()]], EDIT, rule))
        elif verdict := _BARE_VERDICT.search(clause):
            verb = EDIT if verdict["frozen"] else ""
            thing = _antecedent([*rule.clauses[:index], clause[: verdict.start()]], verb, rule)
            yield Cue(verb, thing, is_implied=True)
        elif _IS_GENERATED.search(clause) and _EDIT_THE_SOURCE.search(rule.text):
            yield Cue(EDIT, _antecedent([clause], EDIT, rule), is_implied=True)
    if any(map(_AN_ORDER.search, rule.clauses)):
        yield from _with_a_substitute(rule)
    for clause in rule.clauses:  # "default exports are not allowed (`export default`)"
        verdict = re.search(rf"\b(?:{FORBIDDEN}|not (?:allowed|permitted))$", clause)
        yield from (
            Cue(USE, gloss, is_implied=True)
            for gloss, name in rule.glosses.items()
            if verdict and verdict[0].endswith(name)
        )


def _with_a_substitute(rule: ParsedRule) -> Iterator[Cue]:
    """As in "X gives naive times, so write Y instead" and "Use Y, because X leaks"."""
    says_instead = any(clause.endswith((" instead", " in its place", " in their place")) for clause in rule.clauses)
    for statement in (*rule.clauses, *rule.reasons):
        thing = _first_thing(statement, USE, rule)
        predicate = statement.partition(thing)[2] if thing else ""
        is_the_subject = statement.removesuffix(thing + predicate).lower() in ("", "the ", "plain ", "bare ")
        if predicate and is_the_subject and (says_instead or _FAULT.match(predicate)):
            yield Cue(USE, thing, is_implied=True)


def _antecedent(texts: list[str], verb: str, rule: ParsedRule) -> str:
    """The words for the thing that the latest of these texts speaks of. A path is looked for from the start."""
    ordered = [*texts, *rule.glosses] if verb == EDIT else texts[::-1]
    return next(filter(None, (_first_thing(text, verb, rule) for text in ordered)), "")


def _first_thing(text: str, verb: str, rule: ParsedRule) -> str:
    for word in WORD.finditer(text):
        name = rule.spelled(word[0])
        if _FAVOURS.search(text[: word.start()]):
            continue
        if verb == EDIT:
            if is_path(name):
                return _paths_from(text, word, rule)
            if folder := re.match(r"\S+ (?:folder|directory)\b", text[word.start() :]):
                return folder[0]
        elif is_marked_as_code(word[0]) or known_tools.is_known(name) or _NAME_AS_SUBJECT.match(text, word.start()):
            words = text[word.start() :]
            drafts, tail = mentioned(Cue(verb or USE, words), rule)
            is_a_verb = known_tools.is_everyday_word(name) and word.start() and not is_span(word[0])
            if not is_a_verb and (drafts or is_path(name)):
                return re.sub(r" [a-z]+s$", "", words.removesuffix(tail)) or word[0]  # not the verb that follows
    return ""


def _paths_from(text: str, first: re.Match[str], rule: ParsedRule) -> str:
    """The list of paths that starts at this word, after "ending in" if it is a suffix."""
    listed = re.match(r"[^\s,;]+(?:(?:,? (?:and|or)|,) [^\s,;]+)*", text[first.start() :])
    paths = [word for word in WORD.findall(listed[0] if listed else "") if is_path(rule.spelled(word))]
    return "ending in " * text[: first.start()].endswith(("ending in ", "ending with ")) + " or ".join(paths)
