"""How likely it is that a prompt needs a memory."""

from itertools import repeat

import numpy as np

from dsh_memory.index.index import idf_ceiling
from dsh_memory.model.memory import Memory
from dsh_memory.recall import cues, statements
from dsh_memory.recall.evidence import for_gate
from dsh_memory.recall.features import fitted_weights, weighed
from dsh_memory.recall.matching import Floats, Matches
from dsh_memory.recall.provenance import is_confined, is_foreign, is_mentioned, is_own, may_hold_anywhere
from dsh_memory.recall.question import Question
from dsh_memory.recall.ranking import Ranking, votes

_VOTES = 0.7
_UNANSWERED = -8
# Another project's ways are no guide to a job in this one. They may answer a question, the more so in a new
# project, which has no facts of its own yet.
_FOREIGN, _FOREIGN_WHEN_ASKED, _FOREIGN_WHEN_ASKED_IN_A_NEW_PROJECT = -8, -5.5, -0.8
_MEMORIES_OF_AN_OLD_PROJECT = 10
_MAY_HOLD_ANYWHERE, _RULED_OUT = -0.5, -30
# A large pool makes the gate wary of chance matches, but other projects' memories are no cause for that.
_OWN_IN_A_CROWD, _LOG_OF_A_CROWD = 1.5, 2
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
    log_odds += _circumstances(ranking.matches, memories, question)
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _circumstances(matches: Matches, memories: list[Memory], question: Question) -> list[float]:
    """Log odds for what the fitted sets lack."""
    ranked = matches.memories
    crowding = sum(map(is_foreign, ranked, repeat(question))) / len(ranked)
    crowding *= min(1, (idf_ceiling(matches.pool_size) - idf_ceiling(matches.project_size)) / _LOG_OF_A_CROWD)
    return [
        _VOTES * votes(memory)
        + _UNANSWERED * (memory.kind == "dialogue" and statements.only_asks(memory.text))
        + _OWN_IN_A_CROWD * crowding * is_own(memory, question)
        + (_from_elsewhere(memory, matches) if is_foreign(memory, question) else 0)
        for memory in memories
    ]


def _from_elsewhere(memory: Memory, matches: Matches) -> float:
    query = matches.query
    if is_mentioned(memory.project, query.text):
        return 0
    is_order = query.sets_a_task or query.names_a_procedure
    if (query.reports_a_fault or query.is_paste or not is_order) and statements.tells_a_fix(memory.text):
        return 0
    if may_hold_anywhere(memory):
        return _MAY_HOLD_ANYWHERE
    if cues.THIS_PROJECT.search(query.text):
        return _RULED_OUT
    if not (query.asks or query.reports_a_fault):
        return _FOREIGN
    age = (
        0 if cues.ELSEWHERE.search(query.text) else min(1, matches.project_size / _MEMORIES_OF_AN_OLD_PROJECT)
    )
    in_an_old_project = _RULED_OUT if is_confined(memory.text) else _FOREIGN_WHEN_ASKED
    return in_an_old_project * age + _FOREIGN_WHEN_ASKED_IN_A_NEW_PROJECT * (1 - age)


def _embedded_log_odds(memories: list[Memory], question: Question) -> Floats:
    # Models differ in what unrelated texts score, so a cosine must also stand out from the others.
    cosines, others = dict(question.embedded), [cosine for _, cosine in question.embedded[3:]]
    even = max(_EVEN_COSINE, float(np.median(others)) + _EVEN_COSINE_LEAD if others else 0)
    return np.array([_COSINE_SLOPE * (cosines.get(memory.id, 0.0) - even) for memory in memories])
