"""Where two clauses differ, and the verdicts that can be reached on that."""

from dataclasses import dataclass
from enum import Enum
from typing import Self

from rapidfuzz.distance import Postfix, Prefix

from dsh_memory.text.statement import Clause


class Relation(Enum):
    SAME = "same"
    CHANGED = "changed"  # the newer replaces the older
    UNCLEAR = "unclear"  # they may contradict each other
    UNRELATED = "unrelated"  # both can be true


@dataclass(frozen=True, slots=True)
class Difference:
    """The clauses read `head was tail` and `head now tail`."""

    old: Clause
    new: Clause
    head: list[str]
    was: list[str]
    now: list[str]
    tail: list[str]

    @classmethod
    def between(cls, old: Clause, new: Clause) -> Self:
        start = Prefix.similarity(old.units, new.units)
        was, now = old.units[start:], new.units[start:]
        shared = Postfix.similarity(was, now)
        end = len(was) - shared
        return cls(old, new, old.units[:start], was[:end], now[: len(now) - shared], was[end:])

    @property
    def precedes_a_link(self) -> bool:
        """Then it lies in the subject, and the clauses are about two things."""
        return any(at >= len(self.head) + len(self.was) for at in self.old.links)

    @property
    def inner_joints(self) -> set[str]:
        """The links and places within what differs."""
        start = len(self.head)
        return {
            word
            for clause, part in ((self.old, self.was), (self.new, self.now))
            for at, word in (*clause.links.items(), *clause.places.items())
            if start < at < start + len(part)
        }
