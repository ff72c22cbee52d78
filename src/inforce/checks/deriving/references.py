"""What a prohibition is about when it names nothing itself: "X is flaky, so do not use it", "X: banned"."""

import re
from collections.abc import Iterator

from inforce.checks.deriving import known_tools
from inforce.checks.deriving.clauses import ParsedRule
from inforce.checks.deriving.code_spans import WORD, is_marked_as_code, is_span
from inforce.checks.deriving.cues import FROZEN, Prohibition
from inforce.checks.deriving.mentions import mentioned_things
from inforce.checks.deriving.places import is_path
from inforce.checks.deriving.predicates import FORBIDDEN, OUT_OF_BOUNDS
from inforce.checks.deriving.verbs import EDIT, MANNER, USE

# Words that point back to a thing: "it", "any of them", "these files".
_PRONOUN = re.compile(
    r"(?:bring )?(?:(?:any|either) of )?(?:(?:this|that|these|those|the|its) (?:generated )?"
    r"(?:files?|folder|directory|contents|package|library|command|one)s?(?: in$)?|(?:files|anything)(?: in)?$|it|them"
    r"|they|both|these|those|(?:this|that|either|one|any|(?:any )?more|new (?:ones|uses|usages))(?=$|,| in\b| and ))"
    r"(?![\w-])",
    re.IGNORECASE,
)
# A clause that ends in a ban with no object: "forbidden", "do not use".
_BARE_BAN = re.compile(
    rf"(?:^|, |\b(?:and|but) )(?:just |please |\w+ly )?(?:(?P<frozen>{FROZEN})|{FORBIDDEN}|{OUT_OF_BOUNDS}|do not|never"
    rf"|not (?:allowed|permitted)|stay away|(?:do not|never) (?:use|run|call|import|install|add))(?:,? {MANNER})*$",
    re.IGNORECASE,
)
# "not by hand", "never edit them", "changes will be lost"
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
_AN_ORDER = re.compile(r"(?:^|[,;:.] |so )(?:always |we )?(?:use|write|call|run|switch to|go through) ", re.IGNORECASE)
_DEFECT = re.compile(
    r" (?:(?:is|are) (?:\w+ )?(?:unsafe|insecure|legacy|broken|dangerous|flaky|vulnerable|wrong|naive)|breaks|ignores"
    r"|will (?:break|fail|corrupt)|does not work|leaks|bypasses|corrupts|swallows|hangs|blocks|skips|loses|clobbers)\b"
)
# What follows one of these is the thing to use, or the source of another.
_FAVOURS = re.compile(
    r"\b(?:use|uses|with|via|through|to|on|by|from|run|is|edit|change|in favou?r of) (?:the )?$", re.IGNORECASE
)
# "Moment is ", "Enzyme breaks "
_NAME_AS_SUBJECT = re.compile(r"^[A-Z][a-z]+ (?:is|was|has|[a-z]+[^s]s) ")


def resolved(prohibition: Prohibition, earlier: list[str], rule: ParsedRule) -> Prohibition:
    """The prohibition with what its "it" or "them" stands for, which is in its lead or an earlier clause."""
    words, lead = prohibition.words, prohibition.lead
    if words.startswith(("files", "anything")):
        words = re.sub(rf" {MANNER}\b", "", words)
    pronoun = _PRONOUN.match(words)
    if not pronoun:
        return prohibition
    verb = USE if words.startswith("bring") else prohibition.verb
    thing = _antecedent([*rule.reasons, *earlier, lead], verb, rule)
    if not thing:
        return prohibition
    is_the_subject = any(text.startswith(thing) for text in (*earlier[-1:], lead))
    rest = re.sub(r" (?:in|behind|around)$", "", words[pronoun.end() :])
    # Any other lead may say which code is bound, as in "the billing module must not use it".
    if thing in lead or verb == EDIT:
        lead = ""
    return Prohibition(verb, thing + rest, lead, is_implied=prohibition.is_implied or not is_the_subject)


def implied_prohibitions(rule: ParsedRule) -> Iterator[Prohibition]:
    """The prohibitions of a sentence in which no clause rules out a thing that it names."""
    for index, clause in enumerate(rule.clauses):
        earlier = rule.clauses[:index]
        no_edits = _NO_HAND_EDITS.search(clause)
        if no_edits and not _STAYS_THE_SAME.search(clause):
            yield Prohibition(EDIT, _antecedent([*earlier, clause[: no_edits.start()]], EDIT, rule))
        elif ban := _BARE_BAN.search(clause):
            verb = EDIT if ban["frozen"] else ""
            yield Prohibition(verb, _antecedent([*earlier, clause[: ban.start()]], verb, rule), is_implied=True)
        elif _IS_GENERATED.search(clause) and _EDIT_THE_SOURCE.search(rule.text):
            yield Prohibition(EDIT, _antecedent([clause], EDIT, rule), is_implied=True)
    if any(map(_AN_ORDER.search, rule.clauses)):
        yield from _with_a_substitute(rule)
    yield from _glossed_after_a_ban(rule)


def _with_a_substitute(rule: ParsedRule) -> Iterator[Prohibition]:
    """The prohibition of X in "X gives naive times, so write Y instead" and "Use Y, because X leaks"."""
    says_instead = any(clause.endswith((" instead", " in its place", " in their place")) for clause in rule.clauses)
    for statement in (*rule.clauses, *rule.reasons):
        thing = _first_thing(statement, USE, rule)
        if not thing:
            continue
        before, _, predicate = statement.partition(thing)
        is_the_subject = predicate and before.lower() in ("", "the ", "plain ", "bare ")
        if is_the_subject and (says_instead or _DEFECT.match(predicate)):
            yield Prohibition(USE, thing, is_implied=True)


def _glossed_after_a_ban(rule: ParsedRule) -> Iterator[Prohibition]:
    """The prohibition of what is in brackets in "default exports are not allowed (`export default`)"."""
    for clause in rule.clauses:
        ban = re.search(rf"\b(?:{FORBIDDEN}|not (?:allowed|permitted))$", clause)
        for gloss, word_before in rule.glosses.items():
            if ban and ban[0].endswith(word_before):
                yield Prohibition(USE, gloss, is_implied=True)


def _antecedent(texts: list[str], verb: str, rule: ParsedRule) -> str:
    """The words for the thing that the latest of these texts speaks of. A path is looked for from the start."""
    ordered = [*texts, *rule.glosses] if verb == EDIT else texts[::-1]
    return next(filter(None, (_first_thing(text, verb, rule) for text in ordered)), "")


def _first_thing(text: str, verb: str, rule: ParsedRule) -> str:
    """The words for the first thing in the text that the verb can apply to, or else an empty string."""
    for word in WORD.finditer(text):
        if _FAVOURS.search(text[: word.start()]):
            continue
        thing = _paths_at(word, text, rule) if verb == EDIT else _name_at(word, text, verb, rule)
        if thing is not None:
            return thing
    return ""


def _name_at(word: re.Match[str], text: str, verb: str, rule: ParsedRule) -> str | None:
    """The words for the tool, or the name in code, that starts at this word."""
    name, start = rule.unmasked(word[0]), word.start()
    if not (is_marked_as_code(word[0]) or known_tools.is_known(name) or _NAME_AS_SUBJECT.match(text, start)):
        return None
    is_a_verb = start > 0 and known_tools.is_everyday_word(name) and not is_span(word[0])
    if is_a_verb:
        return None
    drafts, tail = mentioned_things(Prohibition(verb or USE, text[start:]), rule)
    if not drafts and not is_path(name):
        return None
    words = text[start:].removesuffix(tail)
    return re.sub(r" [a-z]+s$", "", words) or word[0]  # not the verb that follows


def _paths_at(word: re.Match[str], text: str, rule: ParsedRule) -> str | None:
    """The words for the folder, or the list of paths, that starts at this word. A suffix keeps its "ending in"."""
    before, words = text[: word.start()], text[word.start() :]
    if not is_path(rule.unmasked(word[0])):
        folder = re.match(r"\S+ (?:folder|directory)\b", words)
        return folder[0] if folder else None
    listed = re.match(r"[^\s,;]+(?:(?:,? (?:and|or)|,) [^\s,;]+)*", words)
    items = WORD.findall(listed[0]) if listed else []
    paths = " or ".join(item for item in items if is_path(rule.unmasked(item)))
    return f"ending in {paths}" if before.endswith(("ending in ", "ending with ")) else paths
