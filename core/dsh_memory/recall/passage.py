"""The part of a memory that answers the prompt, when all of it will not fit."""

from collections.abc import Mapping

from dsh_memory.model.memory import ASSISTANT_LABEL, USER_LABEL, split_episode
from dsh_memory.recall.thesaurus import spelled_start
from dsh_memory.text.clipping import clip
from dsh_memory.text.fold import fold
from dsh_memory.text.sentences import split_sentences

_GAP = "…"
_QUESTION_SHARE = 0.4
_LEAST_USEFUL_CHARS = 24


def passage(text: str, matched: Mapping[str, float], limit: int) -> str:
    """One line of at most `limit` characters. `matched` weighs the keys that the text was found by."""
    prompt, reply = (" ".join(half.split()) for half in split_episode(text))
    if len(whole := " ".join(text.split())) <= limit:
        return whole
    if not (prompt and reply):
        return _excerpt(text, matched, limit)
    # The words that match are often the question's, and what is wanted is then the reply.
    room = limit - len(USER_LABEL) - len(ASSISTANT_LABEL) - 1
    asked = _excerpt(prompt, matched, max(int(room * _QUESTION_SHARE), room - len(reply)))
    return f"{USER_LABEL}{asked} {ASSISTANT_LABEL}{_excerpt(reply, matched, room - len(asked))}"


def _places(folded: str, matched: Mapping[str, float]) -> dict[int, float]:
    starts = ((folded.find(spelled_start(key)), weight) for key, weight in matched.items())
    return {start: weight for start, weight in starts if start >= 0}


def _excerpt(text: str, matched: Mapping[str, float], limit: int) -> str:
    if len(whole := " ".join(text.split())) <= limit:
        return whole
    sentences = [" ".join(sentence.split()) for sentence in split_sentences(text)] or [whole]
    own = [sum(_places(fold(sentence), matched).values()) for sentence in sentences]
    # What follows a match tends to finish its thought.
    worth = [score + 0.4 * before for score, before in zip(own, [0, *own], strict=False)]
    room = limit - len(_GAP)
    kept: dict[int, str] = {}
    for at in sorted(range(len(sentences)), key=lambda at: -worth[at]):
        sentence, space = sentences[at], room - len(_GAP) - 2
        if len(sentence) > space:
            if kept and (space < _LEAST_USEFUL_CHARS or not worth[at]):
                continue
            sentence = _window(sentence, matched, space)
        kept[at] = sentence
        room -= len(sentence) + len(_GAP) + 2
    pieces = [kept[at] if at == 0 or at - 1 in kept else f"{_GAP} {kept[at]}" for at in sorted(kept)]
    return " ".join(pieces) + ("" if len(sentences) - 1 in kept or pieces[-1].endswith(_GAP) else _GAP)


def _window(sentence: str, matched: Mapping[str, float], limit: int) -> str:
    """Of one long sentence, the stretch with the most weight in it."""
    places = _places(fold(sentence), matched)
    reach = limit * 2 // 3
    start = max(
        places, key=lambda at: sum(w for other, w in places.items() if at <= other < at + reach), default=0
    )
    start = max(0, min(start - limit // 5, len(sentence) - limit + len(_GAP)))
    while 0 < start < len(sentence) and sentence[start - 1].isascii() and sentence[start - 1].isalnum():
        start += 1
    return clip(_GAP + sentence[start:] if start else sentence, limit)
