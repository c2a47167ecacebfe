"""What the gate looks at. scripts/fit_recall.py weighs these by name."""

import math

import numpy as np

from dsh_memory.index.index import idf_ceiling
from dsh_memory.model.memory import Memory
from dsh_memory.recall import cues, statements
from dsh_memory.recall.features import Features, flags, of_category
from dsh_memory.recall.forms import PART, STRENGTHS, is_term
from dsh_memory.recall.matching import UNSAID_WEIGHT, Floats, Matches
from dsh_memory.recall.prompt_words import Word
from dsh_memory.recall.ranking import Ranking
from dsh_memory.text.lexicon import term_rarity

_TELLING_WEIGHT = 0.25
_BRIEF_BYTES = 260
_MOST_WORDS_IN_A_COMMAND = 7
_RARITY_OF_A_NAME = 0.7
# A word in this many memories is as familiar as any, so that a large pool grows no bolder.
_AMPLE_HOLDERS = 150
# Among so few memories, no word can be familiar yet and a chance match is rare.
_FEW_MEMORIES = 20
_MANY_MEMORIES = 3000


def for_gate(ranking: Ranking, columns: list[int]) -> Features:
    matches = ranking.matches
    memories = [matches.memories[column] for column in columns]
    weights, held, query = matches.weights, matches.held.take(columns, axis=1), matches.query
    total, words, prompt = matches.total_weight, query.words, query.text
    matched = weights @ held
    missing = 1 - matched / total
    is_held = held > STRENGTHS[PART]
    telling = [float(word.weight > _TELLING_WEIGHT) for word in words]
    technical = [word.weight / total * is_term(word.key) for word in words]
    fewness = _FEW_MEMORIES / (matches.pool_size + _FEW_MEMORIES)
    is_general = not cues.REFERS_BACK.search(prompt)
    is_single = not (query.is_paste or query.is_list)
    is_order = not (query.asks or query.is_paste)
    is_command = is_order and query.names_a_procedure and len(words) <= _MOST_WORDS_IN_A_COMMAND
    rules = flags(statements.tells_rule, [memory.text for memory in memories]) if is_order else 0.0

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
        "matched": np.log(matched + 0.1),
        "words_held": np.log1p(is_held.sum(axis=0)),
        # A question that shares one word with a memory has its subject there, and seldom its answer.
        "subject_alone": np.dot(telling, is_held) <= 1 if query.asks and sum(telling) > 1 else 0.0,
        "another_subject": matches.other_subject(columns) if query.asks else 0.0,
        "name_missing": _name_missing(matches, held) if query.asks and is_single else 0.0,
        "literal": weights @ (held == 1) / total,
        "covered_by_any": float(weights @ matches.held.max(axis=1)) / total,
        # Whether the prompt is about what this pool keeps coming back to.
        "familiar": _familiarity(matches) / (total + UNSAID_WEIGHT),
        # Developers' words match by chance, once there are memories enough.
        "technical_held": np.dot(technical, held) * (1 - fewness),
        "length": np.maximum(-1.0, as_ranked("length")),
        "brief_episode": np.array([_briefness(memory) for memory in memories]),
        "rule": of_category(memories, "preference", "decision"),
        "order_meets_rule": rules,
        "task_meets_chore": as_ranked("chore") if query.sets_a_task else 0.0,
        "procedure": 1 - missing if is_command else 0.0,
        "tweak": bool(is_order and is_single and cues.TWEAKS.search(prompt)),
        "follow_up": any(word.is_borrowed for word in words),
        "fault": query.reports_a_fault,
        "about_the_asker": bool(cues.ABOUT_THE_ASKER.search(prompt)),
        "textbook": bool(is_general and cues.TEXTBOOK.search(prompt)),
        # "Write a ..." is an exercise, unless a rule says how this project writes one.
        "exercise": 1 - rules if is_general and cues.WRITE_ONE.search(prompt) else 0.0,
        # These count against a memory only as far as it leaves the prompt uncovered.
        "how_to": missing if is_general and cues.HOW_TO.search(prompt) else 0.0,
        "about_what_is_shown": missing if cues.ABOUT_WHAT_IS_SHOWN.search(prompt) else 0.0,
        "clauses": math.log(len(query.clauses) or 1),
        "list": missing if query.is_list else 0.0,
        "paste": missing if query.is_paste else 0.0,
        # Most of a paste is in no memory. An error's code or class is enough.
        "paste_names": np.log1p(_rarities(matches) @ held) if query.is_paste else 0.0,
        **{name: as_ranked(name) for name in ("by_clause", "tags", "adjacent_nearby", "fault_meets_episode")},
    }


def _name_missing(matches: Matches, held: Floats) -> Floats | float:
    """The weight of the weightiest name that a memory lacks. A rival tool does not stand in for it."""
    in_english = matches.query.text.isascii()
    names = [word.weight * _is_name(word, in_english) for word in matches.query.words]
    return (np.array(names)[:, None] * (held < matches.SAME_THING)).max(axis=0) if any(names) else 0.0


def _is_name(word: Word, in_english: bool) -> bool:
    if not word.key.isascii() or word.key.isdecimal():
        return False
    return not in_english or not word.written.islower() or term_rarity(word.key) > _RARITY_OF_A_NAME


def _rarities(matches: Matches) -> Floats:
    """[word] in the language and in the pool at once."""
    in_language = [word.weight * term_rarity(word.key) ** 2 for word in matches.query.words]
    rarities: Floats = matches.idfs * in_language / matches.idfs.max()
    return rarities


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
