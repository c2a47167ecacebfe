"""What each candidate says for itself."""

import re
from collections.abc import Iterator

import numpy as np

from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.recall import hashed_vector, thesaurus
from dsh_memory.recall.forms import EXACT, PART, TYPO, Form
from dsh_memory.recall.gate import INJECTED
from dsh_memory.recall.provenance import is_own
from dsh_memory.recall.question import Candidate, Question
from dsh_memory.recall.ranking import Ranking

# An embedding service gives its nearest memories however far they are.
_NEAR_COSINE = 0.45
_MOST_WORDS_NAMED = 6
_HOW_MATCHED = {
    EXACT: "words",
    TYPO: "spelling",
    **dict.fromkeys(thesaurus.SAME_MEANING, "synonyms"),
    thesaurus.TRANSLATION: "translations",
    **dict.fromkeys(
        (thesaurus.INSTANCE, thesaurus.RELATED, thesaurus.LOOSER, thesaurus.AKIN), "related words"
    ),
    PART: "parts of words",
}
_LABELS = tuple(dict.fromkeys(_HOW_MATCHED.values()))
_WORD_END = re.compile("[a-z]*")


class Explainer:
    def __init__(self, ranking: Ranking, question: Question, settings: Settings) -> None:
        self._matches, self._question = ranking.matches, question
        figures = np.array([ranking.scores, ranking.bm25, ranking.vectors, ranking.coverages])
        self._figures = figures.round(3).T.tolist()
        self._column_of = ranking.matches.column_of
        self._near = {memory_id for memory_id, cosine in question.embedded if cosine >= _NEAR_COSINE}
        if settings.recall_mode == "classic":
            by_vector_alone = (ranking.vectors >= hashed_vector.LEAST_COSINE) & (ranking.bm25 == 0)
            self._near |= {
                memory.id
                for memory, alone in zip(ranking.matches.memories, by_vector_alone, strict=True)
                if alone and memory.id not in dict(question.embedded)
            }

    def matched(self, memory: Memory) -> dict[str, float]:
        """The keys that it was found by, with their weights."""
        words, forms = self._matches.query.words, self._forms(memory).items()
        return {key: words[place].weight * form.strength for place, form in forms for key in form.key.split()}

    def is_real_match(self, memory: Memory) -> bool:
        """More than a stray character or a topic in common."""
        matches, column = self._matches, self._column_of[memory.id]
        return bool(
            memory.id in self._near
            or any(len(form.key) > 1 and form.how != thesaurus.AKIN for form in self._forms(memory).values())
            or matches.pairs[column]
            or matches.weights @ matches.held[:, column] > matches.total_weight * 0.55
        )

    def candidate(self, memory: Memory, passage: str, verdict: str = "", confidence: float = 0) -> Candidate:
        injected = verdict == INJECTED
        if (column := self._column_of.get(memory.id)) is None:
            return Candidate(
                memory, 0, 0, 0, 0, ("it may change a memory that matched",), injected, verdict, passage
            )
        score, bm25, vector, coverage = self._figures[column]
        reasons = (*self._words(memory), *self._circumstances(memory)) or ("it follows a turn that matched",)
        return Candidate(
            memory, score, bm25, vector, coverage, reasons, injected, verdict, passage, round(confidence, 3)
        )

    def _forms(self, memory: Memory) -> dict[int, Form]:
        return self._matches.best_forms(self._column_of[memory.id]) if memory.id in self._column_of else {}

    def _words(self, memory: Memory) -> list[str]:
        named: dict[str, list[str]] = {}
        for place, form in self._forms(memory).items():
            written = self._matches.query.words[place].written
            name = written if form.how == EXACT else f"{written} → {_spelled_out(form.key, memory.text)}"
            named.setdefault(_HOW_MATCHED[form.how], []).append(name)
        return [
            f"{label}: {', '.join(named[label][:_MOST_WORDS_NAMED])}" for label in _LABELS if label in named
        ]

    def _circumstances(self, memory: Memory) -> Iterator[str]:
        if memory.id in self._near:
            yield "near in meaning"
        if is_own(memory, self._question):
            yield "this project"
        if memory.pinned:
            yield "pinned"
        if memory.feedback_useful != memory.feedback_useless:
            yield "voted useful" if memory.feedback_useful > memory.feedback_useless else "voted useless"


def _spelled_out(key: str, text: str) -> str:
    """A stem as the text has it: "database" for "databas"."""
    if not key.isascii() or (start := (lower := text.lower()).find(thesaurus.spelled_start(key))) < 0:
        return key
    rest = _WORD_END.match(lower, start + len(key) - 1)
    return lower[start : rest.end()] if rest and key.isalpha() else key
