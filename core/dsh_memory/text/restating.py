"""Whether one text carries what another says, in whatever words surround it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from dsh_memory.model.memory import split_episode
from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.fold import fold
from dsh_memory.text.lexicon import rarity, segment
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.statement import clauses_of, is_number, keys_of
from dsh_memory.text.statement_words import NOT
from dsh_memory.text.tokens import STOP_WORDS, stem

_RESTATED_SHARE = 0.7
_RARE = 0.9
_TELLING = 0.5
_EMPTY_WORDS = (STOP_WORDS | {vocabulary.MUST, "你", "您", "正", "帮"}) - {NOT}
# How a reply introduces what it recalls.
_FRAMING = lazy_pattern(
    r"(?i)根据|按照?|记忆|记录|之前|以前|上次|提到|说过|告诉|显示|\b(?:according|based|memory|notes?|earlier"
    r"|previously|mentioned|said|told|recall|saved|noted)\b"
)
_MEASURES = frozenset(map(stem, vocabulary.MEASURES))
_UNITS = frozenset(map(stem, vocabulary.UNITS))
_ASKING = lazy_pattern("多少|什么|哪个|哪里|几|吗")


def restates(text: str, source: str) -> bool:
    """`text` has, close together, the numbers of `source` and most of its words, with none replaced."""
    if not _shares_keys(text, source) or not (wanted := content_of(source)):
        return False
    present = _densest_part(content_of(text), wanted)
    words, pairs = set(present), set(pairwise(present))
    # One Chinese character means little unless its neighbour is with it, so alone it counts half.
    found = [unit in words for unit in wanted]
    whole = sum(
        is_found and (len(unit) > 1 or unit.isascii() or len(wanted) == 1 or _is_paired(wanted, at, pairs))
        for at, (unit, is_found) in enumerate(zip(wanted, found, strict=True))
    )
    if sum(found) + whole < 2 * _RESTATED_SHARE * len(wanted):
        return False
    if NOT not in wanted and any((NOT, unit) in pairs and present.count(unit) == 1 for unit in wanted):
        return False
    missing = [at for at, is_found in enumerate(found) if not is_found]
    return not any(
        wanted[at] == NOT or re.search(r"\d", wanted[at]) or _is_replaced(wanted, found, at, present)
        for at in missing
    )


def mentioning(sources: Iterable[str]) -> Callable[[str], bool]:
    """A looser test than `restates`: the text or one of the sources is largely made of the other's words."""
    sought = [keys_of(fold(source)) for source in sources]

    def mentions(text: str) -> bool:
        keys = keys_of(fold(text))
        return any(len(keys & each) > min(len(keys), len(each)) / 2 for each in sought)

    return mentions


def share_a_rare_word(first: str, second: str) -> bool:
    """As any two texts about the cello do."""
    words = (
        word for run in re.findall(r"[a-z]{4,}|[\u4e00-\u9fff]{2,}", fold(first)) for word in _words(run)
    )
    other = fold(second)
    return any(len(word) > 1 and word in other and rarity(word) >= _TELLING for word in words)


def _words(run: str) -> list[str]:
    return [run] if run.isascii() else segment(run)


def is_distinctive(text: str) -> bool:
    """Enough content that finding it in another text is no accident."""
    units = content_of(text)
    words = [unit for unit in units if unit.isascii()]
    return (
        len(units) >= 3 or len(words) == 2 or any(len(word) > 3 and rarity(word) >= _RARE for word in words)
    )


def adds_little(text: str, *known: str) -> bool:
    """No number or name that `known` lacks, and hardly any other word."""
    familiar = {unit for each in known for unit in content_of(each)}
    units = content_of(_FRAMING.sub(" ", text))
    new = [unit for unit in units if unit not in familiar]
    weight = sum(2 if len(unit) > 1 else 1 for unit in new)
    return weight <= min(8, len(units)) and not any(unit.isascii() and not unit.isalpha() for unit in new)


def answers_with_other_value(question: str, reply: str, statement: str) -> bool:
    """Only a number differs. Any other word may make it another subject, as "the mail worker" does."""
    asked, old, new = (
        [unit for clause in clauses_of(text) for unit in clause.units if unit not in vocabulary.OPTIONAL]
        for text in (question, _FRAMING.sub(" ", reply), statement)
    )
    dropped, added = set(old) - set(new), set(new) - {*old, *asked}
    is_numbering = any(
        first in vocabulary.ALSO_COUNTERS and second in added for first, second in pairwise(new)
    )
    return len(dropped) == 1 and all(map(is_number, dropped | added)) and not is_numbering


def asks_only_about(question: str, statement: str) -> bool:
    return set(content_of(_ASKING.sub("", question))) <= set(content_of(statement))


def gives_other_number(text: str, statement: str) -> bool:
    """`text` has all that `statement` says but one measured number, and another in its place."""
    wanted, present = content_of(statement), content_of(text)
    missing = [at for at, unit in enumerate(wanted) if unit not in present]
    if len(missing) != 1 or len(wanted) < 2 or not is_number(wanted[missing[0]]):
        return False
    before, after = ("", *wanted)[missing[0]], (*wanted, "")[missing[0] + 1]
    is_measure = before in _MEASURES and (not after or after in vocabulary.UNITS or after in _UNITS)
    return is_measure and any(
        first == before and is_number(second) and second not in wanted for first, second in pairwise(present)
    )


@lru_cache(maxsize=256)
def content_of(text: str) -> tuple[str, ...]:
    units = (unit for clause in clauses_of("\n".join(split_episode(text))) for unit in clause.units)
    return tuple(stem(unit) if unit.isascii() else unit for unit in units if unit not in _EMPTY_WORDS)


def _shares_keys(text: str, source: str) -> bool:
    """A cheap test that spares most texts the parsing."""
    keys, folded = keys_of(fold(source)), fold(text)
    if not all(number in folded for number in re.findall("[0-9]{2,}", source)):
        return False
    return 2 * sum(key[:4] in folded for key in keys) >= len(keys) if keys else fold(source).strip() in folded


def _densest_part(units: Sequence[str], wanted: Sequence[str]) -> Sequence[str]:
    size, sought = 2 * len(wanted) + 8, set(wanted)
    window: Counter[str] = Counter()
    best = best_end = 0
    for end, unit in enumerate(units):
        if unit in sought:
            window[unit] += 1
        if end >= size and (leaving := units[end - size]) in sought:
            window[leaving] -= 1
            if not window[leaving]:
                del window[leaving]
        if len(window) > best:
            best, best_end = len(window), end
    return units[max(best_end - size, 0) : best_end + 3]


def _is_paired(units: Sequence[str], at: int, pairs: set[tuple[str, str]]) -> bool:
    return tuple(units[at : at + 2]) in pairs or (at > 0 and tuple(units[at - 1 : at + 1]) in pairs)


def _is_replaced(wanted: Sequence[str], found: Sequence[bool], start: int, present: Sequence[str]) -> bool:
    """The text has something else just where the source has the missing run that begins at `start`."""
    if start and not found[start - 1]:
        return False
    end = next((at for at in range(start, len(wanted)) if found[at]), len(wanted))
    rest = wanted[end : end + 1]
    if start == 0:
        others = [before for before, unit in pairwise(present) if unit in rest]
    else:
        follows = [at + 1 for at, unit in enumerate(present[:-1]) if unit == wanted[start - 1]]
        others = [
            present[at] for at in follows if not rest or rest[0] in present[at + 1 : at + end - start + 3]
        ]
    return bool(others) and set(wanted).isdisjoint(others)
