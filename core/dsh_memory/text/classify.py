"""Scoring the categories with a linear model over words and pairs of words.

`python -m scripts.train_categories` makes its weights.
"""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dsh_memory.model.category import CATEGORIES, Category, category_named
from dsh_memory.text.cues import CAPTURE_LISTS
from dsh_memory.text.fold import plain_characters
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.sentences import HAN

SCORED: tuple[Category, ...] = tuple(category for category in CATEGORIES if category != "uncategorized")
WEIGHTS_FILE = CAPTURE_LISTS / "category_weights.txt"
# A weight is stored as one byte, in steps of this size.
WEIGHT_STEP = 1 / 64
MIN_CONFIDENCE = 0.27
START = "^"

_TAG_SCORE = 20.0
_ALTERNATIVE_SHARE = 0.4
_LEAST_SHARE = 0.05
# People say what a message is at its start, and ask or conclude at its end.
_HEAD_CHARS = 150
_TAIL_CHARS = 60
_CHINESE_CHARS_COUNT_AS = 2
_FEWEST_FEATURES = 10
_LEAST_KNOWN = 3
# Five letters stand for a word in all its forms. Every number is the empty token.
_TOKEN = lazy_pattern(rf"([{HAN}?？`/]|[a-z]{{1,5}}(?:'[a-z]+)?)(?:(?<=[a-z])[a-z]+)?|\d+")
# A sentence that tells what was changed. It may stand anywhere, and five letters would lose its tense.
REPORTS_WORK = "<did>"
_WORK_REPORT = lazy_pattern(
    r"(?:^|[.;:] )(?:I(?:'ve)? (?!noted|saved)[a-z]+ed|(?!Not|Sav|Agre|Bas|Record|Rememb)[A-Z][a-z]+[^e]ed"
    r"|(?:It|They|The \w+) now [a-z]+)\b"
    r"|[改换调挪拆](?:成|到|为|用)[^。]{0,40}了|[加补删改修换挪拆写][上掉好]?了|已经?[把将改加补删修换调]"
)

Weights = dict[str, bytes]


class Classification(NamedTuple):
    category: Category
    confidence: float
    scores: dict[str, float]  # the best is 1
    alternatives: tuple[Category, ...]
    source: str  # tag, keyword or fallback


def classify(prompt: str, reply: str, tags: Iterable[str], *, is_note: bool) -> Classification:
    """A note's text is its `prompt`."""
    scores = dict.fromkeys(SCORED, 0.0)
    known = 0
    for half, weights in zip((prompt, reply), _weights(), strict=True):
        if half:
            found, scale = features(half)
            rows = b"".join(filter(None, map(weights.get, found)))
            known += len(rows) // len(SCORED)
            for column, category in enumerate(SCORED):
                scores[category] += sum(rows[column :: len(SCORED)]) * scale * WEIGHT_STEP
    tagged = {named for tag in tags if (named := category_named(tag)) in scores}
    if known < _LEAST_KNOWN and not tagged:
        return Classification("uncategorized", 0.0, {}, (), "fallback")
    for category in tagged:
        scores[category] += _TAG_SCORE
    if is_note and "conversation" not in tagged:
        # It was saved on purpose, so what sounds like small talk is something about the person's world.
        scores["fact"] = max(scores["fact"], scores.pop("conversation"))

    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    shares = [math.exp(scores[category] - scores[ranked[0]]) for category in ranked]
    confidence = round(1 / sum(shares), 2)
    shown: dict[str, float] = {
        category: round(share, 2)
        for category, share in zip(ranked[:4], shares, strict=False)
        if share >= _LEAST_SHARE
    }
    close = tuple(category for category in ranked[:3] if shown.get(category, 0) >= _ALTERNATIVE_SHARE)
    if confidence < MIN_CONFIDENCE:
        return Classification("uncategorized", confidence, shown, close[:2], "fallback")
    return Classification(
        ranked[0], confidence, shown, close[1:], "tag" if ranked[0] in tagged else "keyword"
    )


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall((text if text.isascii() else plain_characters(text).replace("’", "'")).lower())


def features(text: str) -> tuple[set[str], float]:
    """The words and pairs of one half of a turn, and what each counts for. Many count for less each."""
    narrowing = 1 if text.isascii() else _CHINESE_CHARS_COUNT_AS
    head, tail = _HEAD_CHARS // narrowing, _TAIL_CHARS // narrowing
    tokens = tokens_of(text if len(text) <= head + tail else f"{text[:head]} {text[-tail:]}")
    found = {*tokens, *map(" ".join, pairwise([START, *tokens]))}
    if _WORK_REPORT.search(text):
        found.add(REPORTS_WORK)
    return found, math.sqrt(2 * _FEWEST_FEATURES / max(len(found), _FEWEST_FEATURES))


@cache
def _weights() -> tuple[Weights, Weights]:
    """For prompts and for replies."""
    rows = [line.split("\t") for line in WEIGHTS_FILE.read_text("utf-8").splitlines()]
    return (
        {feature: bytes.fromhex(weights) for feature, weights, _ in rows},
        {feature: bytes.fromhex(weights) for feature, _, weights in rows},
    )
