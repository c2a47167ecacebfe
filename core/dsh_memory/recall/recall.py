"""Recall and search. The caller holds whatever lock guards the index."""

from itertools import islice

from dsh_memory.index.index import Index
from dsh_memory.model.settings import Settings
from dsh_memory.recall.explanation import Explainer
from dsh_memory.recall.gate import Gate, ordered
from dsh_memory.recall.hashed_vector import spelled_alike
from dsh_memory.recall.matching import match
from dsh_memory.recall.message import compose
from dsh_memory.recall.passage import passage
from dsh_memory.recall.query import understand
from dsh_memory.recall.question import Candidate, Question, Recalled
from dsh_memory.recall.ranking import Ranking, rank
from dsh_memory.text.intent import is_acknowledgement

RERANKED = 20
SHOWN = 8
SEARCH_PASSAGE_CHARS = 300


def ranked(index: Index, question: Question, settings: Settings, depth: int = RERANKED) -> Ranking | None:
    index.settle()
    is_classic = settings.recall_mode == "classic"
    query = understand(index, question.prompt, "" if is_classic else question.previous, settings)
    matches = match(
        index, query, question, depth, spelled_alike(index, query, question) if is_classic else ()
    )
    return rank(matches, question, settings) if matches else None


def recall(index: Index, question: Question, settings: Settings) -> Recalled:
    if is_acknowledgement(question.prompt) or (ranking := ranked(index, question, settings)) is None:
        return Recalled()
    decision = Gate(index, ranking, question, settings, SHOWN).decide()
    explainer = Explainer(ranking, question, settings)
    message, passages = None, {}
    if decision.chosen:
        message, shown = compose(decision.chosen, [explainer.matched(memory) for memory in decision.chosen])
        passages = {memory.id: text for memory, text in zip(decision.chosen, shown, strict=True)}
    candidates = [
        explainer.candidate(
            memory,
            passages.get(memory.id, ""),
            decision.verdicts[memory.id],
            decision.confidences.get(memory.id, 0),
        )
        for memory in decision.listed
    ]
    return Recalled(message, tuple(passages), tuple(candidates))


def search(index: Index, question: Question, settings: Settings, limit: int) -> list[Candidate]:
    """No gate, but a memory must hold a word of the query in some form, or be near it in meaning."""
    if (ranking := ranked(index, question, settings, max(RERANKED, limit))) is None:
        return []
    explainer = Explainer(ranking, question, settings)
    memories = map(ranking.matches.memories.__getitem__, ordered(ranking, len(ranking.scores)))
    return [
        explainer.candidate(memory, passage(memory.text, explainer.matched(memory), SEARCH_PASSAGE_CHARS))
        for memory in islice(filter(explainer.is_real_match, memories), limit)
    ]
