"""Whether what differs between two clauses is the thing that they are about, and not only its value."""

from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.difference import Difference
from dsh_memory.text.revised_quantity import is_quantity
from dsh_memory.text.statement import is_number

# These also join the parts of one quantity: 2 点到 4 点, "March 5 at 9:30".
_WITHIN_A_QUANTITY = vocabulary.TOWARDS | {"at"}
_WHERE = "in", "on"


def differs_in_subject(difference: Difference, *, are_quantities: bool) -> bool:
    if are_quantities and difference.head[-1:] == ["from"]:
        return False  # "from 10 to 30" against "from 30 to 60"
    # "Worker 1 has 20" against "worker 2 has 30"; "a.example on staging" against "b.example on prod".
    joints = difference.inner_joints
    if are_quantities and not difference.old.announces_change:
        joints -= _WITHIN_A_QUANTITY
    return bool(joints) or _is_what_was_changed(difference) or _qualifies_a_number(difference)


def _is_what_was_changed(difference: Difference) -> bool:
    """The "Vue" of "switched the Vue app to pnpm"."""
    old, at = difference.old, len(difference.head)
    targets = [place for place, word in old.places.items() if word in vocabulary.TOWARDS]
    is_ahead_of_the_value = difference.precedes_a_link or min(targets, default=0) > at
    return old.announces_change and is_ahead_of_the_value and any(link <= at for link in old.links)


def _qualifies_a_number(difference: Difference) -> bool:
    """The "main" of "keep logs for 30 days on main", and of "the limit is 30 when we use main"."""
    old, head = difference.old, difference.head
    given = [
        at
        for at, unit in enumerate(head)
        if is_number(unit) and (at in old.links or not vocabulary.UNITS.isdisjoint(head[at + 1 : at + 2]))
    ]
    if not given:
        return False
    is_condition = not vocabulary.OPENING_CONDITIONS.isdisjoint(head[given[0] :])
    # "In v1" and "on 10.0.0.1" say where, but "in 10 seconds" is more of the value.
    is_where = old.places.get(len(head)) in _WHERE and vocabulary.UNITS.isdisjoint(difference.tail[:1])
    return is_condition or is_where or not (len(head) in old.links or is_quantity(difference.was))
