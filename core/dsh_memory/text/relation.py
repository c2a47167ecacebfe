"""Whether a newer memory repeats, changes or may contradict an older one."""

from collections.abc import Sequence
from itertools import chain

from rapidfuzz.distance import Indel, Prefix

from dsh_memory.model.memory import split_episode
from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.difference import Relation
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.restating import answers_with_other_value, asks_only_about, gives_other_number
from dsh_memory.text.revision import compare_clauses, compare_order
from dsh_memory.text.statement import (
    Clause,
    clauses_of,
    first_clause,
    is_number,
    is_question,
    is_statement,
    keys_of,
)

__all__ = ["STATEMENT_CHARS", "Relation", "relate"]

# Up to this length a text is taken to state one thing.
STATEMENT_CHARS = 100
# Up to this length two wordings of one fact may share few letters.
_PHRASE_CHARS = 32
_LONGEST_COMPARED = 4000
_MOST_CLAUSES = 20
_MOVE = lazy_pattern("[搬迁移挪]到")
_DIGIT = lazy_pattern(r"\d")
_OBJECTION = lazy_pattern(r"(?i)(?:不对|错了|更正|其实|no|nope|wrong|actually|correction)[，,：:] ?(?=.{6})")
# What it stood for is not known, so the next "it" may be something else.
_PRONOUN = lazy_pattern(r"(?!IT\b)(?i:its?|they|their|s?he|his|her)(?![\w-])|[它他她]")
_MEASURE = lazy_pattern("|".join(sorted(vocabulary.MEASURES)))


def relate(old: str, new: str) -> Relation:
    """Either may be a note or a labelled episode. The assistant's word never replaces the person's."""
    if _are_numbered_entries(old, new):
        return Relation.UNRELATED
    (old_said, old_reply), (new_said, new_reply) = _halves(old), _halves(new)
    is_claim = is_statement(new)
    may_repeat = is_claim or Indel.normalized_similarity(old_said, new_said, score_cutoff=0.8)
    said = _relate_texts(old_said, new_said) if may_repeat else Relation.UNRELATED
    if said is Relation.SAME:
        if not old_reply or not new_reply:
            return Relation.SAME if old_reply == new_reply else Relation.UNRELATED
        replied = _relate_texts(old_reply, new_reply)
        return replied if replied is Relation.SAME or is_question(new_said) else Relation.UNRELATED
    if said is Relation.UNRELATED:
        return _relate_to_whole(old, new_said) if is_claim else said
    if not is_claim or not is_statement(old):
        return Relation.UNRELATED
    return Relation.UNCLEAR if _PRONOUN.match(old_said) else said


def _halves(text: str) -> tuple[str, str]:
    said, reply = split_episode(text)
    objection = _OBJECTION.match(said)
    return said[objection.end() :] if objection else said, reply


def _are_numbered_entries(old: str, new: str) -> bool:
    """They first differ in a number that counts them, as "note 17" does. Imports bring thousands of these."""
    at = Prefix.similarity(old, new)
    if not (old[at : at + 1].isdigit() or new[at : at + 1].isdigit()):
        return False
    heading = old[max(at - 24, 0) : at].rstrip("0123456789").rstrip().lower()
    return not vocabulary.COUNTERS.isdisjoint(
        (heading.rpartition(" ")[2], *([] if heading.isascii() else [heading[-2:], heading[-1]]))
    )


def _relate_to_whole(old: str, new: str) -> Relation:
    """A short statement against a reply, or against wording too far from it to compare clause by clause."""
    if len(new) > STATEMENT_CHARS or not _has_keys(old, new, 0.5):
        return Relation.UNRELATED
    asked, reply = split_episode(old)
    relation = _relate_texts(reply, new)
    if relation not in (Relation.CHANGED, Relation.UNCLEAR):
        has_measure = _DIGIT.search(new) and _MEASURE.search(new.lower())
        may_differ = has_measure and _has_keys(old, new, 0.8) and (reply or not is_question(asked))
        if not may_differ or _is_event(clauses_of(new)) or not gives_other_number(old, new):
            return Relation.UNRELATED
        relation = Relation.CHANGED if answers_with_other_value(asked, reply, new) else Relation.UNCLEAR
    # What the old prompt was about may set its answer apart from the new statement.
    return relation if asks_only_about(asked, new) else Relation.UNCLEAR


def _relate_texts(old: str, new: str) -> Relation:
    if old == new:
        return Relation.SAME
    if not _may_relate(old, new) or not (before := clauses_of(old)) or not (after := clauses_of(new)):
        return Relation.UNRELATED
    old_units, new_units = _all_units(before), _all_units(after)
    if old_units == new_units and len(before) != len(after):
        relation = Relation.SAME if _is_event(before) == _is_event(after) else Relation.UNCLEAR
    elif (
        len(old_units) == len(new_units) and old_units != new_units and sorted(old_units) == sorted(new_units)
    ):
        is_series = all(
            a == b or (is_number(a) and is_number(b)) for a, b in zip(old_units, new_units, strict=True)
        )
        relation = Relation.UNRELATED if is_series else compare_order(old_units, new_units)
    else:
        relation = _relate_clauses(before, after)
    return (
        Relation.UNRELATED if relation is Relation.SAME and is_question(old) != is_question(new) else relation
    )


def _may_relate(old: str, new: str) -> bool:
    """Cheap tests that spare nearly all pairs the parsing."""
    shorter, longer = (old, new) if len(old) <= len(new) else (new, old)
    if not shorter or len(longer) > _LONGEST_COMPARED:
        return False
    if Indel.normalized_similarity(old, new, score_cutoff=0.7):
        return True
    if len(longer) <= 2 * _PHRASE_CHARS and len(shorter) <= _PHRASE_CHARS:
        # "We use yarn" has no word but its value.
        keys = keys_of(shorter)
        is_bare = len(keys) <= 3 and (old[:3] == new[:3] or not keys.isdisjoint(vocabulary.KINDS))
        is_move = old[:1] == new[:1] and _MOVE.search(new) is not None
        return is_bare or is_move or _has_keys(longer, shorter, 0.45)
    if len(shorter) > 3 * STATEMENT_CHARS:
        return False
    opening = first_clause(shorter)
    if len(opening) >= len(shorter) - 1:
        return _has_keys(longer, shorter, 0.7)
    other = first_clause(longer)
    return opening != other and Indel.normalized_similarity(opening, other, score_cutoff=0.65) > 0


def _has_keys(text: str, source: str, share: float) -> bool:
    keys = keys_of(source)
    return sum(map(text.lower().__contains__, keys)) >= share * len(keys)


def _all_units(clauses: Sequence[Clause]) -> list[str]:
    return list(chain.from_iterable(clause.units for clause in clauses))


def _is_event(clauses: Sequence[Clause]) -> bool:
    return any(clause.is_event for clause in clauses)


def _relate_clauses(old: Sequence[Clause], new: Sequence[Clause]) -> Relation:
    """Earlier clauses set the scene for later ones, so they are compared in step until two differ."""
    for at, (before, after) in enumerate(zip(old, new, strict=False)):
        relation = compare_clauses(before, after)
        if relation is Relation.CHANGED:
            is_story = _is_event(old[:at]) and not after.announces_change
            return Relation.UNRELATED if is_story else _after_change(old[at:], new[at:])
        if relation is Relation.UNCLEAR:
            rest = map(compare_clauses, old[at + 1 :], new[at + 1 :], strict=False)
            return Relation.UNRELATED if Relation.UNRELATED in rest else relation
        if relation is Relation.UNRELATED:
            return _buried_change(old, new) if at == 0 else relation
    return Relation.SAME if len(old) == len(new) else Relation.UNRELATED


def _after_change(old: Sequence[Clause], new: Sequence[Clause]) -> Relation:
    """The first clauses differ. The old text goes only if nothing else in it would be lost."""
    replaced = set(old[0].units) - set(new[0].units)
    for at, clause in enumerate(old[1:], 1):
        if clause.units[0] in vocabulary.REASONS:
            break
        counterparts = new[max(at - _MOST_CLAUSES, 1) : at + _MOST_CLAUSES]
        if not any(
            compare_clauses(clause, other) in (Relation.SAME, Relation.CHANGED) for other in counterparts
        ):
            return Relation.UNCLEAR
    # A short afterthought may narrow the new statement: "the port is 8080 (staging)".
    is_narrowed = any(
        len(clause.units) <= 4
        and clause.units[0] not in vocabulary.REASONS
        and replaced.isdisjoint(clause.units)
        for clause in new[len(old) : len(old) + 1]
    )
    return Relation.UNCLEAR if is_narrowed and not new[0].announces_change else Relation.CHANGED


def _buried_change(old: Sequence[Clause], new: Sequence[Clause]) -> Relation:
    """A lone statement against one clause of a longer text."""
    if len(new) == 1:
        is_changed = any(compare_clauses(clause, new[0]) is Relation.CHANGED for clause in old[1:])
        return Relation.UNCLEAR if is_changed else Relation.UNRELATED
    for at, clause in enumerate(new[1:] if len(old) == 1 else (), 1):
        if compare_clauses(old[0], clause) is Relation.CHANGED:
            replaced = set(old[0].units) - set(clause.units)
            names_it = new[0].units == [vocabulary.NOT] or not replaced.isdisjoint(_all_units(new[:at]))
            return Relation.CHANGED if names_it else Relation.UNCLEAR
    return Relation.UNRELATED
