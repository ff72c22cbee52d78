"""What each sentence of a turn does, by the model that `training/capture.py` trains, or else by its plain form."""

import re
from collections.abc import Sequence

from inforce import models
from inforce.capture import plain_forms
from inforce.capture.utterance import Act, Utterance
from inforce.models import catalogue
from inforce.models.inference import Text
from inforce.text.markup import plain_text

ADAPTER = catalogue.Adapter("capture", catalogue.ENTAILER)

# Chosen on held-out owners' turns. A false decision can hold up someone's work, and an agent seldom makes a true one.
_THRESHOLD_FOR_A_PERSON, _THRESHOLD_FOR_AN_AGENT = 0.75, 0.9
_WORDS_READ, _WORDS_OF_A_LEAD, _WORDS_OF_A_REMARK = 44, 8, 5
_ADDRESS = re.compile(r"@?https?://\S+")
_LONG_PATH = re.compile(r"\S*[/\\](?:[^\s/\\]+[/\\]){2,}(?=\S)")


def judge(sentences: Sequence[Utterance]) -> list[Act]:
    """Each sentence's act. A form that leaves no doubt, such as "Decision: ...", counts whatever the model says."""
    certain = [plain_forms.certain_act(sentence) for sentence in sentences]
    doubtful = [sentence for sentence, act in zip(sentences, certain, strict=True) if act is None]
    judged = iter(_judge_doubtful(doubtful) if doubtful else ())
    return [next(judged) if act is None else act for act in certain]


def model_input(sentence: Utterance) -> Text:
    """The sentence, paired with what frames it: a lead such as "Options:", or a short remark beside it."""
    whole = f"{sentence.question} Answer: {sentence.text}" if sentence.question else sentence.text
    before, after = _words(sentence.before), _words(sentence.after)
    context = [mark for mark, applies in (("agent", sentence.by_agent), ("long", sentence.in_long_turn)) if applies]
    if sentence.before.endswith(":") or len(before) <= _WORDS_OF_A_REMARK:
        context += before[-_WORDS_OF_A_LEAD:]
    if 0 < len(after) <= _WORDS_OF_A_REMARK:
        context += ["|", *after]
    text = " ".join(_words(whole)[:_WORDS_READ])
    return (text, " ".join(context)) if context else text


def _judge_doubtful(sentences: Sequence[Utterance]) -> list[Act]:
    model = models.tuned(ADAPTER)
    if model is None:
        return [plain_forms.likely_act(sentence) for sentence in sentences]
    acts = []
    for sentence, chances in zip(sentences, model.chances([model_input(each) for each in sentences]), strict=True):
        threshold = _THRESHOLD_FOR_AN_AGENT if sentence.by_agent else _THRESHOLD_FOR_A_PERSON
        acts.append(max((act for act in Act if chances[act] >= threshold), default=Act.NOTHING))
    return acts


def _words(text: str) -> list[str]:
    """The words, with addresses and long paths cut short: those take many tokens, and show no act."""
    words = (word[-200:] for word in plain_text(text).split())
    return [_LONG_PATH.sub("", _ADDRESS.sub("URL", word))[:40] for word in words]
