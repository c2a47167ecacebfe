"""Whether another name or word replaces the old one, or joins it as one more true thing."""

import re

from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.difference import Difference, Relation
from dsh_memory.text.revised_quantity import is_quantity
from dsh_memory.text.statement import Clause
from dsh_memory.text.statement_words import NOT

_LONGEST_VALUE = 8
# Two Chinese values may begin alike, as 张三 and 张伟 do.
_SHARED_START = 3
_CHOOSING = vocabulary.ATTRIBUTES | {"like", "prefer", "with"}


def compare_names(difference: Difference) -> Relation:
    old, new, was, now = difference.old, difference.new, difference.was, difference.now
    at = len(difference.head)
    is_subject = difference.precedes_a_link and at not in old.links
    if is_subject or max(len(was), len(now)) > _LONGEST_VALUE or {NOT, "and"} & {*was, *now}:
        return Relation.UNRELATED
    if len(was) == len(now) == 1 and vocabulary.RIVALS.get(was[0], "") == vocabulary.RIVALS.get(now[0]):
        return _compare_rivals(difference)
    reach = _SHARED_START if at and not difference.head[-1].isascii() else 0
    start = max((p for p in (*old.links, *old.places) if at - reach <= p <= at), default=None)
    if start is None or not (start in new.links or start in new.places):
        return Relation.UNRELATED
    subject = difference.head[:start]
    is_scope = start not in old.links and any(link < start for link in old.links)  # 30 s on staging
    if is_scope or NOT in subject or vocabulary.OPEN_ENDED.intersection(subject[-1:]):
        return Relation.UNRELATED
    return _compare_values(difference, subject)


def _compare_rivals(difference: Difference) -> Relation:
    old, head, is_change = difference.old, difference.head, difference.new.announces_change
    at = len(head)
    if difference.was[0] in vocabulary.ORDERING:
        return Relation.CHANGED
    is_schedule = head[-1:] == ["every"] and (at - 1 in old.links or at - 1 in old.places)
    is_linked = at in old.links and old.links[at] not in vocabulary.HAVING
    is_choice = is_linked or is_schedule or not _CHOOSING.isdisjoint(head[-1:])
    is_scope = not (is_choice or is_change) and (not head or any(link < at for link in old.links))
    if is_scope or head[-1:] == ["from"] or NOT in head or (NOT in difference.tail and not is_choice):
        return Relation.UNRELATED
    is_weekday = "monday" in vocabulary.RIVALS[difference.was[0]]
    is_manner = at in old.places and not is_weekday and not difference.tail  # reply in English
    is_open = vocabulary.OPEN_ENDED.intersection(head) - {"like"}
    return Relation.CHANGED if (is_choice or is_manner or is_change) and not is_open else Relation.UNCLEAR


def _compare_values(difference: Difference, subject: list[str]) -> Relation:
    old, new = difference.old, difference.new
    kinds = {_kind(old, difference.was), _kind(new, difference.now)}
    link = old.links.get(len(subject), "")
    are_unlike = len(kinds - {"name", "words"}) == 2 or "quantity" in kinds
    is_heading = link == ":" and vocabulary.ATTRIBUTES.isdisjoint(subject[-1:]) and kinds != {"address"}
    if are_unlike or is_heading or set(difference.was) & set(difference.now):
        return Relation.UNRELATED
    if link == "=" and len(subject) == 1 and "_" in subject[0] and len(difference.was + difference.now) == 2:
        return Relation.CHANGED  # LOG_LEVEL=debug
    is_attribute = _is_attribute(difference, subject)
    # "The database is slow" and "the database is encrypted" name no value.
    are_names = "words" not in kinds or not vocabulary.NAMED_IN_WORDS.isdisjoint(subject[-1:])
    if _is_identity(difference, subject) or (is_attribute and (are_names or new.announces_change)):
        return Relation.CHANGED
    is_anyone = vocabulary.ANYONE.issuperset(subject)
    are_of_a_kind = len(kinds) == 1 and kinds.isdisjoint(("name", "words"))
    if new.announces_change:
        is_clear = are_of_a_kind or (not is_anyone and ("words" not in kinds or difference.tail))
        return Relation.CHANGED if is_clear else Relation.UNCLEAR
    if kinds == {"address"} and link and link not in vocabulary.USING and not is_anyone:
        return Relation.CHANGED
    is_doubtful = is_attribute or new.is_recent or are_of_a_kind or (kinds == {"name"} and not is_anyone)
    return Relation.UNCLEAR if is_doubtful else Relation.UNRELATED


def _kind(clause: Clause, value: list[str]) -> str:
    if value[0] in vocabulary.KINDS:
        return vocabulary.KINDS[value[0]]
    if is_quantity(value):
        return "quantity"
    if re.search(r"[/\\@]|\w\.[a-z]", value[0]):
        return "address"
    return "name" if clause.names.issuperset(value) else "words"


def _is_attribute(difference: Difference, subject: list[str]) -> bool:
    """Either "the editor is …" or "use … as the editor"."""
    tail = difference.tail
    if tail[:1] in (["as"], ["for"], ["做"]) and tail[-1] in vocabulary.ATTRIBUTES:
        return True
    is_linked = len(subject) in difference.old.links or difference.new.announces_change
    return is_linked and not vocabulary.ATTRIBUTES.isdisjoint(subject[-1:])


def _is_identity(difference: Difference, subject: list[str]) -> bool:
    """Where someone lives or works, or what something is called."""
    links = {clause.links.get(len(subject)) for clause in (difference.old, difference.new)}
    is_place = subject[-1:] in (["live"], ["work"]) and difference.old.places.get(len(subject)) != "on"
    is_name = links <= vocabulary.NAMING and (bool(subject) or "renamed" not in links)
    return is_place or is_name or difference.tail == ["work"]
