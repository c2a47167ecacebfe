"""Whether another number is a new value for the same fact, or names another thing."""

import re

from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.difference import Difference, Relation
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.statement import is_number

_PART_OF_QUANTITY = lazy_pattern(
    r"v\d[\d.]*|\d+(?:st|nd|rd|th)|个|百"
    r"|(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber"
)
_PORT = frozenset(("port", "端口"))
_MEASURES = vocabulary.MEASURES - vocabulary.ALSO_COUNTERS
_MEASURING_UNITS = vocabulary.UNITS - vocabulary.COUNTING_UNITS
_LIMITS = vocabulary.MEASURES - vocabulary.NAMING_MEASURES | vocabulary.BOUNDS


def is_quantity(units: list[str]) -> bool:
    return vocabulary.KINDS.keys().isdisjoint(units) and all(
        is_number(unit) or unit in vocabulary.UNITS or _PART_OF_QUANTITY.fullmatch(unit) for unit in units
    )


def compare_quantities(difference: Difference) -> Relation:
    old, head = difference.old, difference.head
    # The whole quantity, of which only a part may differ: 3 月 5 日.
    start = len(head)
    while start and start not in old.links and is_quantity(head[start - 1 : start]):
        start -= 1
    subject = head[:start]
    link = old.links.get(start) or difference.new.links.get(start, "")
    if not (_is_linked_value(difference, subject, link) if link else _is_bare_value(difference, subject)):
        return Relation.UNRELATED
    may_hold = _may_hold_together(difference, subject, link) or _is_another_protocol(difference, link)
    return Relation.UNCLEAR if may_hold else Relation.CHANGED


def _is_linked_value(difference: Difference, subject: list[str], link: str) -> bool:
    if not subject:  # use 4 spaces
        return link != ":" and not (vocabulary.UNITS | {"个"}).isdisjoint(difference.tail[:1])
    name, value = subject[-1], difference.old.units[len(subject) :]
    if link == ":":  # A setting, as against a heading over a date or a numbered entry.
        is_measured = "_" in name or value[-1] in vocabulary.UNITS
        is_date = re.search(r"年|月|\d[-/]\d", "".join(value))
        return is_quantity(value) and (name in vocabulary.ATTRIBUTES or (is_measured and not is_date))
    return name not in vocabulary.COUNTERS or (len(subject) > 1 and name in ("number", "id", "编号"))


def _is_bare_value(difference: Difference, subject: list[str]) -> bool:
    """With no link before it, a number names one of a series unless the words beside it measure something."""
    old, after = difference.old, difference.tail[:1]
    if not subject or subject[-1] in vocabulary.COUNTERS or difference.precedes_a_link:
        return False
    is_version = subject[-1] in old.names and len(subject) - 1 in old.links
    is_placed = len(subject) in old.places and (":" in difference.was[0] or not _MEASURES.isdisjoint(after))
    is_bounded = subject[-1] in vocabulary.ORDERING | vocabulary.BOUNDS | {"every"}
    is_measured = not (
        _MEASURES.isdisjoint(subject[-2:]) and _MEASURING_UNITS.isdisjoint(difference.was + after)
    )
    return is_version or is_placed or is_bounded or is_measured or difference.new.announces_change


def _is_another_protocol(difference: Difference, link: str) -> bool:
    """A server that listens on port 80 and on 443 has not moved. "The port is 443" allows only one."""
    new, ports = difference.new, {*difference.was, *difference.now}
    has_moved = new.announces_change or new.is_recent
    if has_moved or (link and link not in vocabulary.USING) or _PORT.isdisjoint(new.units):
        return False
    return ports <= vocabulary.PROTOCOL_PORTS or len(ports & vocabulary.TLS_PORTS) == 1


def _is_a_label(difference: Difference) -> bool:
    counted = difference.was[1:] + difference.tail
    return not counted or counted[0] in vocabulary.NAMING_MEASURES


def _may_hold_together(difference: Difference, subject: list[str], link: str) -> bool:
    """As "supports Python 3.11" and "3.12" do, or two open ports, or two conditions."""
    has_one = not link and not vocabulary.HAVING.isdisjoint(difference.old.links.values())
    has_one |= link in vocabulary.HAVING and difference.head[len(subject) :] == ["1", "个"]
    # With nothing that it counts, the number is a thing that is had: "the allowlist has 10.0.0.5".
    has_one |= link in vocabulary.HAVING and _is_a_label(difference)
    is_open = has_one or vocabulary.NOT in subject or not vocabulary.OPEN_ENDED.isdisjoint(subject)
    names_a_thing = len(subject) == 1 and subject[0] in vocabulary.NAMING_MEASURES and not link
    return (
        (is_open and _LIMITS.isdisjoint(subject))
        or (names_a_thing and bool(difference.tail))
        or not vocabulary.OPENING_CONDITIONS.isdisjoint(subject[:1])
        or not vocabulary.CLOSING_CONDITIONS.isdisjoint(difference.tail[:3])
    )
