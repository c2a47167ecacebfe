"""The other records through which what a memory says would still get out."""

from collections.abc import Iterable, Iterator

from dsh_memory.changes.transaction import Transaction
from dsh_memory.changes.turns import left_by, linked_turns
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.pool.withheld import withholding_mark
from dsh_memory.text.correction import asks_to_remember
from dsh_memory.text.relation import Relation, relate
from dsh_memory.text.restating import is_distinctive, mentioning, restates, share_a_rare_word
from dsh_memory.text.statement import is_statement

_MOST_COMPARED = 500
_MOST_NOTES = 12
# The same words about one of these, said in another project, are that project's own fact.
_LOCAL_CATEGORIES = ("project", "environment", "decision", "plan", "progress")


class Companions:
    """Good for one command. `hidden` are records that the index does not hold and that count too."""

    def __init__(self, tx: Transaction, hidden: Iterable[Memory] = ()) -> None:
        self._tx = tx
        self._hidden = list(hidden)
        self._linked_turns = linked_turns(tx)
        self._echoes: dict[str, list[Memory]] = {}
        for memory in [memory for memory in tx.every_memory() if memory.echo_of]:
            for original in memory.echo_of:
                self._echoes.setdefault(original, []).append(memory)

    def of(self, memory: Memory) -> list[Memory]:
        """In any state, as they are now."""
        origins = [memory, *self._notes_made_from(memory)]
        found = [*origins, *(copy for origin in origins for copy in self._copies(origin))]
        found += self._turns_that_led_to(memory)
        turns = {turn for each in found for turn in self.turns_of(each)}
        found += [
            other for turn in sorted(turns) for other in left_by(self._tx, turn) if other.kind != "note"
        ]
        ids = dict.fromkeys(other.id for other in found if other.id != memory.id)
        return list(filter(None, map(self._tx.pool.memories.get, ids)))

    def turns_of(self, memory: Memory) -> list[str]:
        return list(filter(None, (memory.source.turn, *self._linked_turns.get(memory.id, ()))))

    def _notes_made_from(self, memory: Memory) -> list[Memory]:
        if memory.kind == "note":
            return []
        # The model may have put it in other words, or in another language.
        was_asked = asks_to_remember(split_episode(memory.text)[0])
        return [
            other
            for turn in self.turns_of(memory)
            for other in left_by(self._tx, turn)
            if other.kind == "note" and (was_asked or restates(memory.text, other.text))
        ]

    def _turns_that_led_to(self, note: Memory) -> list[Memory]:
        """The model may save a thing some turns after the person said it, and in its own words."""
        session = note.source.session_id
        if note.kind != "note" or not session:
            return []
        own = (other for turn in self.turns_of(note) for other in left_by(self._tx, turn))
        if any(m.kind != "note" and share_a_rare_word(note.text, split_episode(m.text)[0]) for m in own):
            return []

        def is_earlier_turn(other: Memory) -> bool:
            is_turn = other.kind in ("dialogue", "episode") and other.source.session_id == session
            return is_turn and other.created_at <= note.created_at

        mentions = mentioning([note.text])
        return [
            turn
            for turn in self._tx.near(note.text, _MOST_NOTES, is_earlier_turn)
            if share_a_rare_word(note.text, said := split_episode(turn.text)[0])
            and (asks_to_remember(said) or (mentions(said) and is_statement(turn.text)))
            and not any(other.kind == "note" for other in left_by(self._tx, turn.source.turn))
        ]

    def _copies(self, memory: Memory) -> Iterator[Memory]:
        yield from self._echoes.get(memory.id, ())
        if claim := _claim(memory):
            turns = self._tx.near(claim, _MOST_COMPARED, lambda other: other.kind != "note")
            notes = self._tx.near(claim, _MOST_NOTES, lambda other: other.kind == "note")
            for other in self._tx.giving_way((*turns, *notes, *self._hidden)):
                if other.id != memory.id and restates(other.text, claim) and _is_copy(other, memory, claim):
                    yield other


def withhold_blocks(tx: Transaction, memory: Memory) -> None:
    if claim := _claim(memory):
        for block in tx.near_blocks(claim, _MOST_COMPARED):
            if restates(block.text, claim) and _is_copy(block, memory, claim):
                tx.set("marks", *withholding_mark(tx.pool, block, memory))


def _claim(memory: Memory) -> str:
    """Empty for most turns: many share a prompt such as "run the tests", and nothing worth forgetting."""
    said = split_episode(memory.text)[0]
    claim = said if memory.kind == "note" or asks_to_remember(said) else memory.standing
    return claim if is_distinctive(claim) else ""


def _is_copy(other: Memory, memory: Memory, claim: str) -> bool:
    is_elsewhere = bool(memory.project_key) and other.project_key != memory.project_key
    if other.kind == "note":
        return not is_elsewhere and relate(claim, other.text) is Relation.SAME
    is_local = is_elsewhere and memory.category in _LOCAL_CATEGORIES
    return not (is_local and restates(split_episode(other.text)[0], claim))
