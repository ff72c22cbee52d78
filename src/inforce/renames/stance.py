"""Which name a sentence backs, if it takes a position on what something is called."""

import re

from inforce.renames.cues import RENAME, TERM, Force, forces_of, pattern
from inforce.renames.finding import renames_in
from inforce.renames.mentions import Mention, Sentence
from inforce.renames.mood import is_denied, is_kept, is_question, speaks_of_names
from inforce.text.names import mentions, same_name

_ABOUT_NAMES = r"nam|call|term|say|known|refer|label|word|title|brand|canonical|official|still|keep|stay|remain|stick"
_ENDORSED = rf"""\ (?:
      (?:is|are|remains?|stays?)\ (?:(?:still|now|and|remains|the|our|its)\ ){{0,3}}
      (?:canonical|official|correct|(?:\w+\ )?{TERM})
    | (?:stays|remains|stands)\ (?:[.,;!-]|$) | is\ (?:still\ )?(?:what|how)\ (?:\S+\ ){{1,4}}(?:call|say|use)
    | as\ the\ (?:canonical|official)
)"""
_ARTICLE = r"(?:the\ |an?\ )?$"
_DECLARED = rf"\ (?:canonical(?:ly)?|{TERM})\ (?:\S+\ ){{0,7}}(?:is|remains|stays|:)\ (?:still\ )?{_ARTICLE}"
_STILL_NAMED = rf"""\ (?:(?:is|are)\ still|stays|remains|(?:stick\w*|staying)\ (?:with|to)|call\w*(?:\ \w+)?
    |says?|saying|known\ as|(?:keep|still)\ (?:using|uses?)\ the\ {TERM})\ {_ARTICLE}"""
_NOT_TAKEN_UP = r"\ (?:never|not)\ (?:\w+\ )?(?:stuck|stick|c(?:aught|atch)\ on|land(?:ed)?|t(?:ook|ake)\ off)\ "
_A_RENAME = rf"\ (?:{RENAME}|name\ change|new\ name|(?:switch|change|move)\ (?:to|from)\ §)\ "


def backed_name(sentence: str, old: str | None = None, new: str | None = None) -> str | None:
    """A mere use of a name is no position. Given a rename's names, the result is one of the two or None."""
    if old is None or new is None:
        return _backed(sentence, ())
    name = _backed(sentence, (old, new))
    if name is not None:
        return new if same_name(name, new) else old if same_name(name, old) else None
    words = Sentence(sentence)
    is_about_another = bool(words.marked) and not any(mentions(sentence, known) for known in (old, new))
    is_about_the_new = mentions(sentence, new) and pattern(_NOT_TAKEN_UP).search(words.whole)
    has_failed = (is_about_the_new or pattern(_A_RENAME).search(words.whole)) and is_denied(words.whole)
    return old if has_failed and not is_about_another and not is_question(words.whole) else None


def _backed(text: str, known: tuple[str, ...]) -> str | None:
    if renames := renames_in(text):
        return next((r.new for r in renames if any(same_name(r.old, name) for name in known)), renames[0].new)
    if not pattern(_ABOUT_NAMES).search(text.lower()):
        return None
    sentence = Sentence(_with_quotes(text, known))
    if is_question(sentence.whole):
        return None
    names = [m for m in sentence.marked if any(same_name(m.name, name) for name in known)] or sentence.marked
    for mention in names:
        if _is_upheld(sentence, mention, known):
            return mention.name
    for mention in () if is_denied(sentence.whole) else names:
        as_old, as_new = forces_of(sentence, mention)
        if as_new is Force.NAMING > as_old and not mention.is_partial:
            return mention.name
    return None


def _is_upheld(sentence: Sentence, mention: Mention, known: tuple[str, ...]) -> bool:
    before = sentence.words(0, mention.start)
    if pattern(_ENDORSED).match(sentence.words(mention.end)) or pattern(_DECLARED).search(before):
        return True
    is_named = speaks_of_names(sentence.whole) or (known and pattern(_STILL_NAMED).search(before))
    return bool(is_named and is_kept(before)) and " not " not in before[-25:]


def _with_quotes(text: str, names: tuple[str, ...]) -> str:
    """Quoting the names that we already know lets them be read in any case."""
    if not names:
        return text
    either = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    return re.sub(rf"""(?<![\w"“'‘`*])({either})s?(?![\w"”`*])""", r'"\1"', text, flags=re.IGNORECASE)
