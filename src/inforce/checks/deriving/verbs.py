"""What a rule says may not be done with a thing, in any inflection, and the adverbs that change nothing."""

import re

RUN = "run"
IMPORT = "import"
CALL = "call"
USE = "use"
EDIT = "edit"
CREATE = "create"


def _inflected(verbs: str) -> str:
    """A pattern for the regular forms of each verb in a list. A verb may have a particle, as "pull in" does."""
    forms = []
    for phrase in verbs.split(","):
        verb, *particle = phrase.split()
        if re.search("[^aeiou]y$", verb):
            form = f"{verb[:-1]}(?:y|ies|ied|ying)"
        elif verb.endswith("e"):
            form = f"{verb[:-1]}(?:e[sd]?|ing)"
        else:
            form = f"{verb}(?:e?s|{verb[-1]}?(?:ed|ing))?"
        forms.append(" ".join([form, *particle]))
    longest_first = sorted(forms, key=lambda form: -form.count(" "))
    return "|".join(longest_first)


VERBS = {
    EDIT: r"(?:hand[- ]?)?(?:"
    + _inflected(
        """edit, modify, patch, touch, change, alter, update, tweak, rewrite, overwrite, reformat, amend, mutate,
        write to, write in, write into, write under, append to, mess with, tamper with, fiddle with"""
    )
    + r"|modifications?|(?:re|over)written|written (?:to|in|into|under)|make (?:any |manual )*(?:changes|edits))"
    + r"(?: to| of)?|hand[- ]writ(?:e|ten)",
    RUN: _inflected("run, execute, invoke, pass, issue, type, trigger, shell out to") + "|ran",
    IMPORT: rf"(?:{_inflected('import, install, reinstall, require')})(?:(?: anything)? from| of)?|"
    + _inflected("depend on, depend upon, pull in, bring in, link against, bundle")
    + "|brought in|dependenc(?:y|ies) on|take (?:a|any) dependency on",
    CALL: _inflected("call to, call"),
    CREATE: _inflected("create"),
    USE: "(?:"
    + _inflected(
        """use, add, re-add, hard-code, hardcode, introduce, reintroduce, write, leave, commit, put, contain,
        include, ship, enable, allow, accept, permit, tolerate, want, do, adopt, reference, sprinkle, start, launch,
        check in, merge, have, set, land, appear, throw, raise, cast, read, access, open, expose, specify, declare,
        define, instantiate, extend, apply, insert, place, suggest, propose, support, emit, grant, mount, employ,
        utilize, utilise, rely on, reach for, assign to, bring back, go back to, fall back to, fall back on, switch
        to, switch back to, resort to, turn on"""
    )
    + "|has|usages?|written|left|brought back)(?: of)?",
}
VERB = "|".join(f"(?P<{name}>{forms})" for name, forms in VERBS.items())
ANY_VERB = "|".join(VERBS.values())
BY_HAND = (
    r"manually|by hand|yourself|locally|(?:from|on|in) (?:an?|your|any|the) (?:[\w']+ )?"
    r"(?:laptop|machine|workstation|shell|terminal|command line|session|sandbox)|from (?:laptops|workstations)"
)
# Adverbs, and phrases like them, that leave a prohibition as wide as it was.
MANNER = (
    rf"(?:{BY_HAND}|ever|directly|at all|(?:from )?anywhere(?: else)?|everywhere|again|any ?more|any longer|here|there"
    r"|instead|please|strictly|either|now|just|back|whatsoever|entirely|altogether|completely|outright|for good"
    r"|full stop|period|going forward|from now on|(?:repo|project)-wide|across the board|by policy|on sight|on "
    r"(?:your|its) own|by itself|straight|standalone|(?:under|in|for|at) (?:any|all) "
    r"(?:circumstances?|forms?|way|reason|time|cost)s?|by (?:any(?:one|body)|(?:an |the |any |ai )*agents?|you))"
)


def verb_in(match: re.Match[str]) -> str:
    """Which of the verbs a match of ``VERB`` found, or else an empty string."""
    return next((name for name in VERBS if match[name]), "")
