"""Which of the ranked memories are injected, and why each of the others is not."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from dsh_memory.base.limits import RECALL_CHARS
from dsh_memory.index.index import Index
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.recall import cues, succession
from dsh_memory.recall.confidence import confidences
from dsh_memory.recall.features import fitted_weights
from dsh_memory.recall.forms import PART, STRENGTHS
from dsh_memory.recall.provenance import is_foreign, is_named, is_own, may_hold_anywhere
from dsh_memory.recall.question import Question
from dsh_memory.recall.ranking import Ranking

INJECTED = "injected"
_FAR_BEHIND = "far behind a better memory"
_DEFAULTS = Settings()
# Multiplies the odds that a memory must reach.
_BAR_BY_EAGERNESS = {"quiet": 3.5, "balanced": 1.0, "eager": 0.3}
_SURE = 0.7
# The share of what one memory matched that another must match, to be an answer to the same question.
_SAME_QUESTION = 0.7
_SAME_MATTER = 0.4
_OWN_PROJECT_BAR = 0.4
# How far a further memory's relevance may fall short of the first's. A question may have several answers,
# so there this holds only of a memory that matches nothing new, and loosely where many memories compete.
_MOST_BEHIND, _MOST_BEHIND_WHEN_ASKED = 1.25, 4.5
_SMALL_POOL = 50
_MMR_CHOICES = 3
# Two answers to one prompt share some wording anyway: only a near copy should lose its place.
_LIKENESS_POWER = 4


@dataclass(slots=True)
class Decision:
    chosen: list[Memory] = field(default_factory=list)
    listed: list[Memory] = field(default_factory=list)  # all that have a verdict, in ranked order
    verdicts: dict[str, str] = field(default_factory=dict)
    confidences: dict[str, float] = field(default_factory=dict)


def ordered(ranking: Ranking, limit: int) -> list[int]:
    """Columns, best first, with an original ahead of its echoes and a change ahead of what it contradicts."""
    memories = ranking.matches.memories
    column_of = ranking.matches.column_of
    newer_than = {older: column for column, memory in enumerate(memories) for older in memory.conflicts_with}
    order: dict[int, None] = {}
    for column in (-ranking.scores).argsort(kind="stable")[:limit].tolist():
        originals = [
            column_of[original]
            for original in memories[column].echo_of
            if original in column_of and _answers_same(ranking, column_of[original], column)
        ]
        for each in (*originals, column):
            if memories[each].id in newer_than:
                order[newer_than[memories[each].id]] = None
            order[each] = None
    return list(order)[:limit]


def _answers_same(ranking: Ranking, first: int, second: int) -> bool:
    """Whether the first matches most of what the second matches."""
    weights, held = ranking.matches.weights, ranking.matches.held
    both = weights @ np.minimum(held[:, first], held[:, second])
    return bool(both >= _SAME_QUESTION * (weights @ held[:, second]))


@lru_cache(maxsize=_MMR_CHOICES + 2)
def _shingles(text: str) -> set[int]:
    """Every four bytes in a row. They show a copy as well as terms do, at a tenth of the cost."""
    data = text[:RECALL_CHARS].lower().encode(errors="replace").ljust(4)
    return set(np.ndarray((len(data) - 3,), "<u4", data, 0, (1,)).tolist())


class Gate:
    """Decides once. Memories go by their columns in the ranking."""

    def __init__(
        self, index: Index, ranking: Ranking, question: Question, settings: Settings, limit: int
    ) -> None:
        self._index, self._ranking, self._question, self._settings = index, ranking, question, settings
        self._memories = ranking.matches.memories
        self._order = ordered(ranking, limit)
        self._confidences = dict(
            zip(self._order, confidences(ranking, self._order, question).tolist(), strict=True)
        )
        self._own = [column for column in self._order if is_own(self._memories[column], question)]
        self._decision = Decision()
        self._successors: dict[int, list[Memory]] = {}
        self._possible_changes: dict[int, Memory] = {}
        # minScore is the plugin's name for the bar, and its default stands for ours.
        strictness = _BAR_BY_EAGERNESS[settings.eagerness] * (settings.min_score / _DEFAULTS.min_score) ** 2
        odds = fitted_weights()["bar"]["odds"] * strictness
        self._bar = odds / (1 + odds)

    def decide(self) -> Decision:
        decision, passed = self._decision, []
        self._lend_confidence()
        self._put_own_answers_first()
        for column in self._order:
            if reason := self._doubt(column) or self._displacement(column):
                decision.verdicts[self._memories[column].id] = reason
            else:
                passed.append(column)
        answers: list[int] = []
        places = self._settings.max_items
        while passed:
            passed.remove(column := self._most_novel(passed, answers) if places > 0 else passed[0])
            memory = self._memories[column]
            if memory.id in decision.verdicts:
                continue
            if (
                reason := self._redundancy(column, answers)
                if places > 0
                else "no room: better ones came first"
            ):
                decision.verdicts[memory.id] = reason
            else:
                answers.append(column)
                places -= self._admit(column, places)
        added = self._add_possible_changes(places)
        listed = (
            memory
            for column in self._order
            for memory in (*self._successors.get(column, ()), self._memories[column], *added.get(column, ()))
        )
        decision.listed = list({memory.id: memory for memory in listed}.values())
        decision.confidences = {self._memories[column].id: sure for column, sure in self._confidences.items()}
        return decision

    def _originals(self, column: int) -> list[int]:
        """What this memory only repeats, as far as the prompt goes."""
        if not (echoed := self._memories[column].echo_of):
            return []
        return [
            other
            for other in self._order
            if self._memories[other].id in echoed and _answers_same(self._ranking, other, column)
        ]

    def _lend_confidence(self) -> None:
        """An original is as sure an answer as an echo of it."""
        for column in self._order:
            for original in self._originals(column):
                self._confidences[original] = max(self._confidences[original], self._confidences[column])

    def _put_own_answers_first(self) -> None:
        for own in self._own:
            ahead = self._order[: self._order.index(own)]
            if rivals := [other for other in ahead if self._yields(other, own)]:
                place = max(
                    [ahead.index(rivals[0]), *(at + 1 for at, it in enumerate(ahead) if it in self._own)]
                )
                self._order.remove(own)
                self._order.insert(place, own)

    def _doubt(self, column: int) -> str:
        confidence, settings = self._confidences[column], self._settings
        if not self._ranking.matches.query.is_specific:
            return "the prompt names nothing in particular"
        if self._is_left_behind(column):
            return "it is only about the prompt before"
        stands_in = self._stands_in_for_another_project(column)
        bar = self._bar * (_OWN_PROJECT_BAR if stands_in else 1)
        if confidence < bar:
            return f"not sure enough: {confidence:.2f} is under {bar:.2f}"
        coverage, memory_id = self._ranking.coverages[column], self._memories[column].id
        if (
            coverage < settings.min_coverage
            and not stands_in
            and memory_id not in dict(self._question.embedded)
        ):
            return f"covers too little of the prompt: {coverage:.2f} is under minCoverage"
        left_out = self._order[settings.max_items + 1 :][:1]
        lead = max(self._confidences.values()) - max(
            (self._confidences[other] for other in left_out), default=0
        )
        if lead < settings.margin and confidence < _SURE + settings.margin and column not in self._own:
            return "no clear winner: several match about as well"
        return ""

    def _is_left_behind(self, column: int) -> bool:
        """ "What about backups?" is not answered by what matches only the words that it borrowed."""
        matches = self._ranking.matches
        own = [place for place, word in enumerate(matches.query.words) if not word.is_borrowed]
        if (
            len(own) == len(matches.query.words)
            or matches.held[own, column].max(initial=0) >= STRENGTHS[PART]
        ):
            return False
        return bool(cues.TURNS_TO.search(matches.query.text)) or not self._ranking.has_kind_of_answer(column)

    def _stands_in_for_another_project(self, column: int) -> bool:
        """Another project's better wording must not cost this project its own answer."""
        return column in self._own and any(
            self._confidences[other] >= self._bar and self._yields(other, column) for other in self._order
        )

    def _yields(self, column: int, own: int) -> bool:
        """Whether this is another project's answer to what `own` answers, unasked for by name."""
        memory = self._memories[column]
        if memory.project_key in ("", self._question.project_key):
            return False
        matches = self._ranking.matches
        if memory.project != self._memories[own].project and is_named(memory.project, matches.query.text):
            return False
        # Each project words its answer in its own way, so any form of a word will do.
        both = matches.held[:, column] * (matches.held[:, own] > STRENGTHS[PART])
        least = _SAME_QUESTION if may_hold_anywhere(memory) else _SAME_MATTER
        return bool(matches.telling @ both >= least * (matches.telling @ matches.held[:, column]))

    def _displacement(self, column: int) -> str:
        if self._originals(column):
            return "it only repeats another memory"
        if any(self._yields(column, own) and not self._doubt(own) for own in self._own):
            return "this project has its own answer"
        if self._trails_another_project(column):
            return _FAR_BEHIND
        return ""

    def _trails_another_project(self, column: int) -> bool:
        """Where another project's best match is left out, a chance match must not take its place."""
        relevance = self._ranking.relevance
        best = int(relevance.argmax())
        return (
            is_foreign(self._memories[best], self._question)
            and relevance[best] - relevance[column] > _MOST_BEHIND
            and not (column in self._own and self._yields(best, column))
            and not is_named(self._memories[column].project, self._ranking.matches.query.text)
        )

    def _most_novel(self, passed: list[int], answers: list[int]) -> int:
        """Maximal marginal relevance."""
        if not answers:
            return passed[0]
        diversity, scores = self._settings.diversity, self._ranking.scores.tolist()
        scale = (1 - diversity) / (max(scores) - min(scores) or 1)
        worth = [scores[column] * scale for column in passed[:_MMR_CHOICES]]
        choices = {
            column: own for column, own in zip(passed, worth, strict=False) if own > worth[0] - diversity
        }
        if len(choices) < 2:
            return passed[0]
        best, best_worth = passed[0], -np.inf
        for column, own in choices.items():
            # Likeness is slow to measure, and can only lower a memory's worth.
            if own > best_worth:
                net = own - diversity * self._likeness(column, answers) ** _LIKENESS_POWER
                if net > best_worth:
                    best, best_worth = column, net
        return best

    def _likeness(self, column: int, answers: list[int]) -> float:
        own, *others = [_shingles(self._memories[each].text) for each in (column, *answers)]
        return max(len(own & other) / max(len(own), len(other)) for other in others)

    def _redundancy(self, column: int, answers: list[int]) -> str:
        if not answers:
            return ""
        behind = self._ranking.relevance[answers[0]] - self._ranking.relevance[column]
        matches = self._ranking.matches
        if behind > _MOST_BEHIND and not matches.query.asks:
            return _FAR_BEHIND
        first, second = matches.other_subject([answers[0], column]).tolist()
        most = _MOST_BEHIND if matches.pool_size <= _SMALL_POOL or second > first else _MOST_BEHIND_WHEN_ASKED
        if behind > most and _answers_same(self._ranking, answers[0], column):
            return "a better memory matches all that it matches"
        if self._likeness(column, answers) > 1.1 - self._settings.diversity:
            return "too like a better memory"
        return ""

    def _admit(self, column: int, places: int) -> int:
        """Choose a memory, after whatever has overtaken it. Returns how many places that took."""
        memory, verdicts = self._memories[column], self._decision.verdicts
        newer, possible = succession.successors(self._index, self._ranking, column, self._question)
        if possible:
            self._possible_changes[column] = possible
        self._successors[column] = newer
        group = [each for each in (*newer, memory) if verdicts.get(each.id) != INJECTED]
        held_back = False
        for place, each in enumerate(group):
            if reason := self._question.withhold(each):
                held_back = True
            elif held_back or place >= places:
                reason = "a newer memory may have changed it"
            else:
                self._decision.chosen.append(each)
            verdicts[each.id] = reason or INJECTED
        return len(group)

    def _add_possible_changes(self, places: int) -> dict[int, list[Memory]]:
        """Returns them by the column of the memory that they follow."""
        decision, added = self._decision, dict[int, list[Memory]]()
        for column, newer in self._possible_changes.items():
            is_wanted = self._memories[column] in decision.chosen and newer not in decision.chosen
            if is_wanted and len(added) < places and not self._question.withhold(newer):
                decision.chosen.append(newer)
                decision.verdicts[newer.id] = INJECTED
                added[column] = [newer]
        return added
