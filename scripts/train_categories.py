"""Fits the weights that text/classify.py reads: `python -m scripts.train_categories`.

A logistic regression learns from the examples. The cue lists are added to it afterwards, and
cover the wording that so few examples cannot.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dsh_memory.model.memory import split_episode
from dsh_memory.text.classify import REPORTS_WORK, SCORED, WEIGHT_STEP, WEIGHTS_FILE, features, tokens_of
from dsh_memory.text.cues import phrases_in
from dsh_memory.text.sentences import has_chinese
from dsh_memory.text.summary import summarize_episode

LISTS = Path(__file__).with_name("categories")
TUNING_TURNS = Path(__file__).parent.parent / "tests" / "data" / "capture_tuning.toml"

CUE_WEIGHTS = {"strong": 1.5, "medium": 0.75, "weak": 0.3}
PENALTY = 2.0
STEPS = 150
STEP_SIZE = 0.004
MOMENTUM = 0.85
# A feature that favours no category by this much is left out.
LEAST_WEIGHT = 0.06

ENGLISH_NODS = (
    "Got it.",
    "Noted.",
    "Understood, I'll keep that in mind.",
    "Okay, thanks for telling me.",
    "",
)
CHINESE_NODS = ("好的。", "明白了。", "收到，我记下了。", "了解，我会记住。", "")

Example = tuple[str, str, str]  # category, prompt, reply
# Each feature has a weight for prompts, one for replies, and one that adds to both.
Table = dict[tuple[str, str], NDArray[np.float64]]


def examples() -> Iterator[Example]:
    """A statement is used twice: as a note, and as a turn that the assistant merely nods to."""
    nods = {False: cycle(ENGLISH_NODS), True: cycle(CHINESE_NODS)}
    for category, lines in tomllib.loads((LISTS / "examples.toml").read_text("utf-8")).items():
        for line in lines.splitlines():
            prompt, _, reply = line.partition(" ¦ ")
            yield category, prompt, reply
            if not reply:
                yield category, prompt, next(nods[bool(has_chinese(prompt))])
    for turn in tomllib.loads(TUNING_TURNS.read_text("utf-8"))["turn"]:
        yield turn["category"], *split_episode(summarize_episode(turn["prompt"], turn["reply"]))


def fit(training: list[Example]) -> Table:
    columns: dict[tuple[str, str], int] = {}
    cells = []
    for row, (_, *halves) in enumerate(training):
        for side, half in zip(("prompt", "reply"), halves, strict=True):
            found, scale = features(half)
            names = sorted(each if isinstance(each, str) else " ".join(each) for each in found)
            keys = [(place, name) for name in names for place in (side, "both")]
            cells += [(row, columns.setdefault(key, len(columns)), scale) for key in keys]
    rows, places, values = map(np.array, zip(*cells, strict=True))
    wanted = np.array([[label == category for label, _, _ in training] for category in SCORED])
    weights = np.zeros((len(SCORED), len(columns)))
    velocity = np.zeros_like(weights)
    for _ in range(STEPS):
        odds = np.exp([np.bincount(rows, each[places] * values, len(training)) for each in weights])
        errors = odds / odds.sum(axis=0) - wanted
        gradient = np.array([np.bincount(places, each[rows] * values) for each in errors])
        velocity = MOMENTUM * velocity - STEP_SIZE * (gradient + PENALTY * weights)
        weights += velocity
    return {key: weights[:, column] for key, column in columns.items()}


def cue_weights() -> Iterator[tuple[str, NDArray[np.float64]]]:
    """A cue of several tokens shares its weight among its pairs."""
    for category, lists in tomllib.loads((LISTS / "cues.toml").read_text("utf-8")).items():
        favoured = np.array([each == category for each in SCORED], dtype=np.float64)
        for strength, listing in lists.items():
            for tokens in map(tokens_of, phrases_in(listing)):
                parts = [*map(" ".join, pairwise(tokens))] or tokens
                yield from ((part, favoured * CUE_WEIGHTS[strength] / len(parts)) for part in parts)


def weights_text(training: list[Example]) -> str:
    table = defaultdict(lambda: np.zeros(len(SCORED)), fit(training))
    for feature, weights in cue_weights():
        table["both", feature] = table["both", feature] + weights
    table["reply", REPORTS_WORK][SCORED.index("progress")] += CUE_WEIGHTS["strong"]
    lines = []
    for feature in sorted({feature for _, feature in table}):
        sides = np.array([table[side, feature] + table["both", feature] for side in ("prompt", "reply")])
        # Only differences between categories count, so the least of each row can be zero.
        sides -= sides.min(axis=1, keepdims=True)
        if sides.max() >= LEAST_WEIGHT:
            stored = np.minimum(np.rint(sides / WEIGHT_STEP), 255).astype(np.uint8)
            lines.append("\t".join([feature, *(side.tobytes().hex() for side in stored)]) + "\n")
    return "".join(lines)


if __name__ == "__main__":
    WEIGHTS_FILE.write_text(weights_text(list(examples())), "utf-8", newline="\n")
