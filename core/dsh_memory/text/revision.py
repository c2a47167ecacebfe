"""How one clause bears on an earlier one. Hiding a true memory is worse than keeping a stale one."""

from dataclasses import replace

from rapidfuzz.distance import Indel

from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.difference import Difference, Relation
from dsh_memory.text.revised_name import compare_names
from dsh_memory.text.revised_quantity import compare_quantities, is_quantity
from dsh_memory.text.revised_subject import differs_in_subject
from dsh_memory.text.statement import Clause, is_number
from dsh_memory.text.statement_words import MUST, NOT

# The pool plugin merged from this overlap up. Here an added word that may matter only makes a pair unclear.
_NEAR_DUPLICATE_OVERLAP = 0.78
_LEAST_OVERLAP = 0.6


def compare_clauses(old: Clause, new: Clause) -> Relation:
    if old.units == new.units:
        return _compare_grammar(old, new)
    if _without_polarity(old) == _without_polarity(new):
        return _compare_polarity(old, new)
    if (named := _compare_named_change(old, new)) is not None:
        return named
    difference = Difference.between(old, new)
    if sorted(difference.was) == sorted(difference.now):
        return compare_order(old.units, new.units)
    if not difference.was or not difference.now or _only_adds_optional_words(old, new):
        return _compare_wording(old, new)
    if (old.is_event or new.is_event) and not new.announces_change:
        return Relation.UNRELATED
    are_quantities = is_quantity(difference.was) and is_quantity(difference.now)
    relation = compare_quantities(difference) if are_quantities else compare_names(difference)
    if relation is Relation.UNRELATED or differs_in_subject(difference, are_quantities=are_quantities):
        return Relation.UNRELATED
    may_join = new.is_addition and not new.announces_change
    return Relation.UNCLEAR if may_join and relation is Relation.CHANGED else relation


def compare_order(old: list[str], new: list[str]) -> Relation:
    """Of the same units in another order: "tabs over spaces" against "spaces over tabs"."""
    for pivot in vocabulary.ORDERING.intersection(old):
        before, after = old.index(pivot), new.index(pivot)
        is_between = min(before, after) > 0 and max(before, after) < len(old) - 1
        if is_between and sorted(old[:before]) != sorted(new[:after]):
            return Relation.CHANGED
    return Relation.UNCLEAR


def _compare_grammar(old: Clause, new: Clause) -> Relation:
    """The content is the same, but tense or direction may not be."""
    if old.announces_change or new.announces_change:
        return Relation.SAME
    places = ({word, new.places.get(at, word)} for at, word in old.places.items())
    is_redirected = any(len(pair) == 2 and pair & {"to", "到"} for pair in places)
    is_switched = (len(old.units) in old.places) != (len(new.units) in new.places)  # "turned on"
    return Relation.UNCLEAR if old.is_event != new.is_event or is_redirected or is_switched else Relation.SAME


def _without_polarity(clause: Clause) -> list[str]:
    return [unit for unit in clause.units if unit not in (NOT, MUST)]


def _compare_polarity(old: Clause, new: Clause) -> Relation:
    if NOT not in old.units and NOT not in new.units:
        return Relation.SAME if old.is_event == new.is_event else Relation.UNCLEAR
    is_reversed = (old.units.count(NOT) - new.units.count(NOT)) % 2 and _without_polarity(old)
    is_condition = old.units[0] in vocabulary.OPENING_CONDITIONS or "的话" in old.units
    return Relation.CHANGED if is_reversed and not is_condition else Relation.UNCLEAR


def _compare_named_change(old: Clause, new: Clause) -> Relation | None:
    """For "from yarn to pnpm" and "pnpm instead of yarn", which say what they replace."""
    units = new.units
    if "rather_than" in units and "rather_than" not in old.units:
        at = units.index("rather_than")
        rejected, kept = units[at + 1 :], units[:at]
    elif new.announces_change and "from" in units and "from" not in old.units:
        at = units.index("from")
        end = min((position for position in (*new.links, *new.places) if position > at + 1), default=0)
        rejected, kept = units[at + 1 : end], units[:at] + units[end:]
    else:
        return None
    difference = Difference.between(old, replace(new, units=kept))
    if not (rejected and difference.was and set(rejected) <= set(old.units)):
        return Relation.UNRELATED
    if difference.now and set(difference.was) <= set(rejected):
        return Relation.CHANGED
    return Relation.UNCLEAR if difference.head else Relation.UNRELATED


def _only_adds_optional_words(old: Clause, new: Clause) -> bool:
    if not set(old.units) ^ set(new.units) <= vocabulary.OPTIONAL:
        return False
    shorter, longer = sorted((old.units, new.units), key=len)
    edits = Indel.editops(shorter, longer)
    return all(edit.tag == "insert" and longer[edit.dest_pos] in vocabulary.OPTIONAL for edit in edits)


def _compare_wording(old: Clause, new: Clause) -> Relation:
    """Words were added or left out, and none was put in another's place."""
    shorter, longer = sorted((old.units, new.units), key=len)
    overlap, added = len(shorter) / len(longer), set(longer) - set(shorter)
    if overlap >= _LEAST_OVERLAP and _only_adds_optional_words(old, new):
        softens_a_ban = NOT in longer and added & {"every", MUST}  # "not every", "need not"
        return Relation.UNCLEAR if softens_a_ban or old.is_event != new.is_event else Relation.SAME
    if overlap < _NEAR_DUPLICATE_OVERLAP or any(map(is_number, added)) or old.units[0] != new.units[0]:
        return Relation.UNRELATED
    return Relation.UNCLEAR
