"""Scoring the categories with a linear model over words and pairs of words.

`python -m scripts.train_categories` makes its weights.
"""

import math
import struct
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
_TOKEN = lazy_pattern(rf"([a-z]{{1,5}}(?:'[a-z]+|)|[{HAN}?？`/])(?:(?<=[a-z])[a-z]*|) ?|\d+")
# A sentence that tells what was changed. It may stand anywhere, and five letters would lose its tense.
REPORTS_WORK = "<did>"
_ENGLISH_REPORT = lazy_pattern(
    r"[.;:] (?:I(?:'ve)? (?!noted|saved)[a-z]+ed|(?!Not|Sav|Agre|Bas|Record|Rememb)[A-Z][a-z]+[^e]ed"
    r"|(?:It|They|The \w+) now [a-z]+)\b"
)
_CHINESE_REPORT = lazy_pattern(
    "[改换调挪拆](?:成|到|为|用)[^。]{0,40}了|[加补删改修换挪拆写][上掉好]?了|已经?[把将改加补删修换调]"
)
# A feature's weights lie side by side in one integer, so that one addition serves every category.
_COLUMNS = struct.Struct(f">{2 * len(SCORED)}I")  # for prompts, then for replies

Feature = str | tuple[str, str]  # a token, or two in a row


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
    for side, half in enumerate((prompt, reply)):
        if half:
            found, scale = features(half)
            rows = [row for row in map(_weights().get, found) if row is not None]
            known += len(rows)
            totals = _COLUMNS.unpack(sum(rows).to_bytes(_COLUMNS.size))[side * len(SCORED) :]
            for category, total in zip(SCORED, totals, strict=False):
                scores[category] += total * scale * WEIGHT_STEP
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


def features(text: str) -> tuple[set[Feature], float]:
    """The words and pairs of one half of a turn, and what each counts for. Many count for less each."""
    narrowing = 1 if text.isascii() else _CHINESE_CHARS_COUNT_AS
    head, tail = _HEAD_CHARS // narrowing, _TAIL_CHARS // narrowing
    tokens = tokens_of(text if len(text) <= head + tail else f"{text[:head]} {text[-tail:]}")
    found: set[Feature] = {*tokens, *pairwise([START, *tokens])}
    if _reports_work(text):
        found.add(REPORTS_WORK)
    return found, math.sqrt(2 * _FEWEST_FEATURES / max(len(found), _FEWEST_FEATURES))


def _reports_work(text: str) -> bool:
    may_be_chinese = "了" in text or "已" in text
    return bool(_ENGLISH_REPORT.search(f". {text}") or (may_be_chinese and _CHINESE_REPORT.search(text)))


@cache
def _weights() -> dict[Feature, int]:
    weights: dict[Feature, int] = {}
    # Most tokens and rows equal another, and then share its memory.
    tokens: dict[str, str] = {}
    rows: dict[int, int] = {}
    with WEIGHTS_FILE.open(encoding="utf-8") as lines:
        for line in lines:
            name, _, written = line.partition("\t")
            first, is_pair, second = name.partition(" ")
            first, second = tokens.setdefault(first, first), tokens.setdefault(second, second)
            row = int.from_bytes(_COLUMNS.pack(*bytes.fromhex(written)))
            weights[(first, second) if is_pair else first] = rows.setdefault(row, row)
    return weights
