"""The one list of words that negate a sentence, rule a thing out, or put a value in the past.

The hook imports this on every prompt, so it imports nothing. A change to ``NEGATIONS`` changes the tokeniser's output.
"""

# As the tokeniser gives them: "t" is what is left of "n't".
DENIALS = frozenset("not no never t cannot cant dont nobody nothing none neither nor".split())  # noqa: SIM905
NEGATIONS = DENIALS | {"without", "avoid", "forbidden", "prohibited", "banned"}

# What a thing is said to be, to rule it out.
FORBIDDEN = (
    *("banned", "forbidden", "prohibited", "disallowed", "barred", "outlawed", "verboten", "unacceptable", "vetoed"),
    *("ruled out", "off the table", "off the menu", "out of the question", "against policy", "against the rules"),
)
OUT_OF_BOUNDS = ("out of bounds", "off limits")
# These rule a thing out only after "is" or "are": "an illegal character" negates nothing.
FORBIDDEN_AFTER_BE = ("illegal", "taboo", "unwelcome", "blacklisted", "denylisted", "blocklisted")

# These negate too, but stay terms for the tokeniser: a ban or a limit can itself be the subject.
NEGATING_PHRASES = (
    *("no one", "nowhere", "no longer", "wont", "doesnt", "isnt", "arent", "shouldnt", "mustnt", "unable", "refrain"),
    *("forbid", "forbids", "prohibit", "prohibits", "ban", "bans", "banning", "disallow", "disallows", "ineligible"),
    *("forbidding", "prohibiting", "disallowing", "not allowed", "be avoided", "keep out", "stop using"),
    *FORBIDDEN,
    *OUT_OF_BOUNDS,
    *(f"{be} {word}" for be in ("is", "are") for word in FORBIDDEN_AFTER_BE),
)

# Phrases that hold a negation and negate nothing.
LOOK_ALIKES = (
    *("not only", "not just", "or not", "if not", "why not", "no doubt", "no problem", "no worries", "no matter"),
    *("no exception", "no exceptions", "no exemptions", "no carve-outs", "no overrides"),
    *("without exception", "without exceptions"),
)

# What stands just before a value that no longer holds.
FORMERLY = ("was", "were", "previously", "formerly", "used to be", "up from", "down from", "instead of", "rather than")
