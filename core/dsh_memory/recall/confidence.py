"""How likely it is that a prompt needs a memory. scripts/fit_recall.py weighs these features by name."""

import math
from itertools import repeat

import numpy as np

from dsh_memory.index.index import idf_ceiling
from dsh_memory.model.memory import Memory
from dsh_memory.recall import cues, statements
from dsh_memory.recall.features import Features, fitted_weights, of_category, weighed
from dsh_memory.recall.forms import PART, STRENGTHS, is_term
from dsh_memory.recall.matching import Floats, Matches
from dsh_memory.recall.question import Question
from dsh_memory.recall.ranking import Ranking, is_foreign, is_own, votes

_VOTES = 0.7
_UNANSWERED = -8
# Another project's ways are no guide to a job in this one, though they may answer a question.
_FOREIGN, _FOREIGN_WHEN_ASKED = -4.5, -0.8
# A large pool makes the gate wary of chance matches, but other projects' memories are no cause for that.
_OWN_IN_A_CROWD = 1.5
# A short prompt of routine words is never well covered: this much weight counts as missing from any.
_UNSAID_WEIGHT = 0.6
_TELLING_WEIGHT = 0.25
_BRIEF_BYTES = 260
_LONGEST_TYPED = 160
# A word in this many memories is as familiar as any, so that a large pool grows no bolder.
_AMPLE_HOLDERS = 150
# Among so few memories, no word can be familiar yet and a chance match is rare.
_FEW_MEMORIES = 20
_MANY_MEMORIES = 3000
# An embedding's cosine at which a memory is as likely wanted as not, and how far above the rest it must be.
_EVEN_COSINE = 0.6
_EVEN_COSINE_LEAD = 0.1
_COSINE_SLOPE = 25


def confidences(ranking: Ranking, columns: list[int], question: Question) -> Floats:
    """From 0 to 1, for each of these memories of the ranking."""
    memories = [ranking.matches.memories[column] for column in columns]
    log_odds = weighed(for_gate(ranking, columns), fitted_weights()["gate"])
    if question.embedded:
        log_odds = np.logaddexp(log_odds, _embedded_log_odds(memories, question))
    log_odds += _circumstances(ranking, memories, question)
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _circumstances(ranking: Ranking, memories: list[Memory], question: Question) -> list[float]:
    """Log odds for what no labelled set has."""
    prompt = ranking.matches.query.text
    is_inquiry = cues.is_question(prompt) or cues.REPORTS_A_FAULT.search(prompt) is not None
    foreign = _FOREIGN_WHEN_ASKED if is_inquiry and not is_own(memories[0], question) else _FOREIGN
    ranked = ranking.matches.memories
    crowding = sum(map(is_foreign, ranked, repeat(question))) / len(ranked)
    return [
        _VOTES * votes(memory)
        + _UNANSWERED * (memory.kind == "dialogue" and statements.only_asks(memory.text))
        + _OWN_IN_A_CROWD * crowding * is_own(memory, question)
        + foreign * (is_foreign(memory, question) and not cues.names(prompt, memory.project))
        for memory in memories
    ]


def for_gate(ranking: Ranking, columns: list[int]) -> Features:
    matches = ranking.matches
    memories = [matches.memories[column] for column in columns]
    weights, held, prompt = matches.weights, matches.held.take(columns, axis=1), matches.query.text
    total, words = matches.total_weight, matches.query.words
    matched = weights @ held
    missing = 1 - matched / total
    is_held = held > STRENGTHS[PART]
    telling = [float(word.weight > _TELLING_WEIGHT) for word in words]
    technical = [word.weight / total * is_term(word.key) for word in words]
    fewness = _FEW_MEMORIES / (matches.pool_size + _FEW_MEMORIES)
    is_general = not cues.REFERS_BACK.search(prompt)
    asks_more = cues.is_question(prompt) and sum(telling) > 1

    def as_ranked(name: str) -> Floats | float:
        values = ranking.features[name]
        return values if isinstance(values, float) else values.take(columns)

    return {
        "bias": 1.0,
        "pool_size": idf_ceiling(matches.pool_size) - math.log(1.5),
        "few_memories": fewness,
        "many_memories": matches.pool_size / (matches.pool_size + _MANY_MEMORIES),
        "relevance": ranking.relevance.take(columns),
        "lead": math.log(_lead(ranking)),
        "covered": np.log(matched / (total + _UNSAID_WEIGHT) + 0.05),
        "words_held": np.log1p(is_held.sum(axis=0)),
        # A question that shares one word with a memory has its subject there, and seldom its answer.
        "subject_alone": np.dot(telling, is_held) <= 1 if asks_more else 0.0,
        "third_word": np.sort(weights[:, None] * held, axis=0)[-3] if len(words) >= 3 else 0.0,
        "literal": weights @ (held == 1) / total,
        "covered_by_any": float(weights @ matches.held.max(axis=1)) / total,
        # Whether the prompt is about what this pool keeps coming back to.
        "familiar": _familiarity(matches) / (total + _UNSAID_WEIGHT),
        # Developers' words match by chance, once there are memories enough.
        "technical_held": np.dot(technical, held) * (1 - fewness),
        "length": np.maximum(-1.0, as_ranked("length")),
        "brief_episode": np.array([_briefness(memory) for memory in memories]),
        "rule": of_category(memories, "preference", "decision"),
        "task_meets_chore": as_ranked("chore") if cues.SETS_A_TASK.search(prompt) else 0.0,
        "fault": bool(cues.REPORTS_A_FAULT.search(prompt)),
        "about_the_asker": bool(cues.ABOUT_THE_ASKER.search(prompt)),
        "textbook": bool(is_general and cues.TEXTBOOK.search(prompt)),
        # These count against a memory only as far as it leaves the prompt uncovered.
        "how_to": missing if is_general and cues.HOW_TO.search(prompt) else 0.0,
        "about_what_is_shown": missing if cues.ABOUT_WHAT_IS_SHOWN.search(prompt) else 0.0,
        "paste": missing if "\n" in prompt or len(prompt) > _LONGEST_TYPED else 0.0,
        **{name: as_ranked(name) for name in ("tags", "adjacent_nearby", "fault_meets_episode")},
    }


def _familiarity(matches: Matches) -> float:
    ceiling = idf_ceiling(matches.pool_size)
    return sum(
        word.weight * math.log1p(min(math.exp(ceiling - idf) - 0.5, _AMPLE_HOLDERS))
        for word, idf in zip(matches.query.words, matches.idfs.tolist(), strict=True)
    )


def _briefness(memory: Memory) -> float:
    """From 0 to 1. A turn that took few words seldom holds anything to remember."""
    if memory.kind != "episode":
        return 0.0
    return max(0.0, 1 - len(memory.text.encode(errors="replace")) / _BRIEF_BYTES)


def _lead(ranking: Ranking) -> float:
    """The best memory's share of the odds. An echo is no rival, nor is another project's answer."""
    memories, best = ranking.matches.memories, int(ranking.relevance.argmax())
    projects = ("", memories[best].project_key)
    rivals = [not memory.echo_of and memory.project_key in projects for memory in memories]
    rivals[best] = True
    return 1 / float(np.exp(ranking.relevance - ranking.relevance[best]) @ rivals)


def _embedded_log_odds(memories: list[Memory], question: Question) -> Floats:
    # Models differ in what unrelated texts score, so a cosine must also stand out from the others.
    cosines, others = dict(question.embedded), [cosine for _, cosine in question.embedded[3:]]
    even = max(_EVEN_COSINE, float(np.median(others)) + _EVEN_COSINE_LEAD if others else 0)
    return np.array([_COSINE_SLOPE * (cosines.get(memory.id, 0.0) - even) for memory in memories])
