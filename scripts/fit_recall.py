"""Fit the weights of recall: `python -m scripts.fit_recall FOLDER [--write]`.

FOLDER holds the five public sets. They are fitted on, with our own sets in tests/data.
Each fitted set is also scored with weights that never saw it.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from dsh_memory.evaluate.scores import Answer, Scores, score, table
from dsh_memory.evaluate.sets import Id
from dsh_memory.recall import gate, recall, succession
from dsh_memory.recall.confidence import confidences
from dsh_memory.recall.evidence import for_gate
from dsh_memory.recall.features import WEIGHTS_FILE, Features, fitted_weights
from dsh_memory.recall.matching import Floats
from scripts.recall_cases import IN_A_CROWD, PUBLIC, SETTINGS, Case, load

# How much each set counts. The developers' pools are also fitted among other turns, cut down to a few, and
# with their prompts buried in logs and lists. The pools of notes are also fitted among a few hundred turns.
# "developers" and "notes" count for less than their likes, as the word lists were written against them.
SHARES = dict.fromkeys(PUBLIC, 1.0) | {
    "developers": 1.2,
    "developers, crowded": 0.7,
    "developers, tiny": 0.7,
    "developers, in logs": 0.4,
    "developers, in lists": 1.2,
    "turns": 2.0,
    "turns, crowded": 0.8,
    "notes": 0.6,
    "notes, crowded": 0.3,
    "notes_plain": 1.0,
    "notes_oblique": 0.6,
    "errors": 0.8,
    "short": 1.2,
}
GATED = 2
# A memory that is not labelled as an answer often is one, so it says less than a prompt that needs none.
UNLABELLED_WEIGHT = 0.01
# A developer loses more by a convention that is missed than by a memory that was not needed.
# In a crowd it takes more weight for the gate to speak as often.
ANSWER_WEIGHTS = dict.fromkeys(SHARES, 2.2) | dict.fromkeys(PUBLIC, 1.0) | dict.fromkeys(IN_A_CROWD, 2.8)
# Other people wrote the public sets, so they say more than ours about when to stay silent.
PUBLIC_GATE_SHARE = 3.0
PUBLIC_FALSE_INJECTION = 0.023  # under the 3% aimed at, because unseen pools get a little more
SHRINKAGE = 0.0005
GATE_SHRINKAGE = 0.0002
# How much each set counts in telling a later change. A set without changes shows what is none.
SUCCESSION_SHARES = dict.fromkeys(PUBLIC, 0.7) | {
    "developers": 2.5,
    "turns": 2.0,
    "turns, crowded": 0.6,
    "changes": 0.8,
    "changes_plain": 0.6,
    "same_subject": 1.0,
    "short": 2.0,
    "notes, crowded": 0.5,
    "changes, crowded": 0.3,
    "notes_plain": 0.7,
}
SUCCESSION_SHRINKAGE = 0.0002


def as_matrix(features: Features, size: int) -> Floats:
    """[memory, feature]"""
    return np.column_stack([np.broadcast_to(values, size) for values in features.values()]).astype(np.float64)


def fit_ranking(sets: dict[str, list[Case]]) -> dict[str, float]:
    """Raises the softmax share of the relevant memories, by Newton's method."""
    rows, labels, shares, names = [], [], [], []
    for name, cases in sets.items():
        found = [
            (ranked, case.labels()) for case in cases if case.labels().any() and (ranked := case.ranked())
        ]
        for ranked, relevant in found:
            names = list(ranked.features)
            rows.append(as_matrix(ranked.features, len(relevant)))
            labels.append(relevant)
            shares.append(SHARES[name] / len(found))
    sizes = np.array([len(relevant) for relevant in labels])
    starts, x, y = sizes.cumsum() - sizes, np.concatenate(rows), np.concatenate(labels)
    counts = np.repeat(np.array(shares) / sum(shares), sizes)
    weights = np.zeros(len(names))
    for _ in range(30):
        odds = np.exp(x @ weights)
        given, wanted = (part / np.add.reduceat(part, starts).repeat(sizes) for part in (odds, odds * y))
        centred = x - np.add.reduceat(x * given[:, None], starts).repeat(sizes, axis=0)
        curvature = (centred.T * (counts * given)) @ centred + SHRINKAGE * np.eye(len(names))
        weights += 0.5 * np.linalg.solve(curvature, x.T @ (counts * (wanted - given)) - SHRINKAGE * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_gate(sets: dict[str, list[Case]]) -> dict[str, float]:
    """A logistic regression on the best few memories of every prompt."""
    rows, labels, shares, names = [], [], [], []
    for name, cases in sets.items():
        for case in cases:
            if ranked := case.ranked():
                best = gate.ordered(ranked, GATED)
                relevant, features = case.labels()[best], for_gate(ranked, best)
                names = list(features)
                rows.append(as_matrix(features, len(best)))
                labels.append(relevant)
                doubt = np.where(
                    relevant, ANSWER_WEIGHTS[name], UNLABELLED_WEIGHT if case.query.relevant else 1
                )
                share = SHARES[name] * (PUBLIC_GATE_SHARE if name in PUBLIC else 1)
                shares.append(doubt * share / len(cases))
    return logistic(
        names, np.concatenate(rows), np.concatenate(labels), np.concatenate(shares), GATE_SHRINKAGE
    )


def fit_succession(sets: dict[str, list[Case]]) -> dict[str, float]:
    """A logistic regression on the later memories that might change a prompt's answer."""
    rows, labels, shares, names = [], [], [], []
    for name, cases in sets.items():
        answers = [
            (case, ranked, column)
            for case in cases
            if (ranked := case.ranked())
            for column in gate.ordered(ranked, GATED)
            if case.is_or_was_answer(ranked.matches.memories[column])
        ]
        for case, ranked, column in answers:
            for newer, features in succession.suspects(case.index, ranked, column, case.question):
                changes = case.changes.get(newer.id) == ranked.matches.memories[column].id
                if changes or newer.id not in (case.query.relevant or ()):
                    names = list(features)
                    rows.append(list(features.values()))
                    labels.append(changes)
                    shares.append(SUCCESSION_SHARES[name] / len(answers))
    return logistic(
        names, np.array(rows), np.array(labels, np.float64), np.array(shares), SUCCESSION_SHRINKAGE
    )


def logistic(names: list[str], x: Floats, y: Floats, shares: Floats, shrinkage: float) -> dict[str, float]:
    counts, penalties = shares / shares.sum(), shrinkage * (np.array(names) != "bias")
    weights = np.zeros(len(names))
    for _ in range(15):
        given = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (counts * given * (1 - given))) @ x + np.diag(penalties + 1e-9)
        weights += np.linalg.solve(curvature, x.T @ (counts * (y - given)) - penalties * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_bar(sets: dict[str, list[Case]]) -> float:
    """The odds that the allowed share of the public sets' silent prompts reach."""
    reached, shares = [], []
    for name in sets.keys() & PUBLIC:
        silent = [case for case in sets[name] if not case.query.relevant]
        for case in silent:
            ranked = case.ranked()
            reached.append(
                max(confidences(ranked, gate.ordered(ranked, GATED), case.question)) if ranked else 0
            )
            shares.append(1 / len(silent))
    bar = float(np.quantile(reached, 1 - PUBLIC_FALSE_INJECTION, weights=shares, method="inverted_cdf"))
    return round(bar / (1 - bar), 3)


def fit(sets: dict[str, list[Case]]) -> None:
    """Each stage takes effect at once, in this process, and the next is fitted on it."""
    in_use = fitted_weights()
    ranked = {name: cases for name, cases in sets.items() if name in SHARES}
    in_use["ranking"] = fit_ranking(ranked)
    in_use["gate"] = fit_gate(ranked)
    in_use["bar"] = {"odds": fit_bar(ranked)}
    in_use["succession"] = fit_succession({name: sets[name] for name in SUCCESSION_SHARES if name in sets})


def answer(case: Case) -> Answer:
    if not (ranked := case.ranked()):
        return Answer(case.pool, case.query, [], [])
    decision = gate.Gate(case.index, ranked, case.question, SETTINGS, recall.SHOWN).decide()
    listed: list[list[Id]] = [[memory.id] for memory in decision.listed]
    return Answer(case.pool, case.query, listed, [[memory.id] for memory in decision.chosen])


def with_mean(scored: dict[str, Scores]) -> list[tuple[str, Scores]]:
    columns = zip(*(vars(scored[name]).values() for name in PUBLIC), strict=True)
    queries, answerable, silent, *shares = (sum(column) for column in columns)
    mean = Scores(queries, answerable, silent, *(share / len(PUBLIC) for share in shares))
    return [*scored.items(), ("mean of the public sets", mean)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that the program uses")
    arguments = parser.parse_args()
    fitted_weights()["ranking"] = defaultdict(float)  # a new feature has no weight yet
    sets = load(arguments.folder)
    fitted = {name: sets[name] for name in SHARES | SUCCESSION_SHARES}

    left_out: dict[str, Scores] = {}
    at_work = "developers", "turns"
    for family in ("locomo", "realmem", "memdaily", "cmrc", at_work, "short", "errors", "notes", "changes"):
        fit({name: cases for name, cases in fitted.items() if not name.startswith(family)})
        left_out |= {name: score(map(answer, fitted[name])) for name in fitted if name.startswith(family)}
    print("With each set left out of fitting:", table(with_mean(left_out)), sep="\n\n", end="\n\n")

    by_pool: dict[str, list[Answer]] = {name: [] for name in fitted}
    for fold in range(3):
        held = {
            name: {*sorted({case.pool for case in cases}, key=str)[fold::3]} for name, cases in fitted.items()
        }
        fit({name: [case for case in cases if case.pool not in held[name]] for name, cases in fitted.items()})
        for name, cases in fitted.items():
            by_pool[name] += [answer(case) for case in cases if case.pool in held[name]]
    crossed = {name: score(answers) for name, answers in by_pool.items()}
    print("Cross-validated by pool:", table(with_mean(crossed)), sep="\n\n", end="\n\n")

    fit(fitted)
    print(
        "Fitted on all:",
        table(with_mean({name: score(map(answer, sets[name])) for name in fitted})),
        sep="\n\n",
    )
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(fitted_weights(), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
