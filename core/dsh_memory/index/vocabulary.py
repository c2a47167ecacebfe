"""Terms as numbers.

A spaced word has a number of its own. A single character is its code point. Pairs, of characters or of
words, are hashed into a fixed range: a pool has a million of them, and a chance match in one memory of
two thousand costs less than a dictionary of them would.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dsh_memory.text.fold import plain_forms, simplify
from dsh_memory.text.tokens import UNSPACED_RANGES, WORD, word_terms

Ints = NDArray[np.int64]

FIRST_PAIR = 0x10000
FIRST_WORD = 1 << 19
# A key is a term, a row and the term's count in that row, in one number that sorts in that order.
TERM_SHIFT = 32
COUNT_BITS = 3
MAX_COUNT = (1 << COUNT_BITS) - 1

_PAIR_RANGE = FIRST_WORD - FIRST_PAIR
_SPREAD = 1_000_003
_CACHED_WORDS = 100_000
_SHORTEST_CORRECTED = 4
# Text without any of these needs no normalising, which would take longer than all the rest.
_UNUSUAL = re.compile("[^\x00-\x7f\u4e00-\u9fff\u3000-\u3011，：；！？（）“”—…·→]")
_SPACED = bytes(byte if chr(byte).isalnum() or chr(byte) in "._'-+#" else 32 for byte in range(256))

# The terms of a stretch between spaces, and the codes of its first and last words.
_Learnt = tuple[tuple[int, ...], int, int]


@cache
def _character_terms() -> NDArray[np.uint16]:
    """By UTF-16 unit, and 0 for a space. A rare ideograph goes by its first unit."""
    terms = np.zeros(FIRST_PAIR, np.uint16)
    for low, high in (*UNSPACED_RANGES[:-1], (0xD840, 0xD888)):
        terms[low : high + 1] = np.arange(low, high + 1)
    terms[list(plain_forms())] = terms[list(plain_forms().values())]
    return terms


def _pair(first: int, second: int) -> int:
    return FIRST_PAIR + (first * _SPREAD + second) % _PAIR_RANGE


@lru_cache(maxsize=8192)
def run_terms(run: str) -> tuple[int, ...]:
    """What a text must hold to hold this unspaced word: the character, or every pair."""
    codes = [code if code < FIRST_PAIR else 0xD7C0 + (code >> 10) for code in map(ord, run)]
    return tuple(codes) if len(codes) == 1 else tuple(map(_pair, codes, codes[1:], strict=False))


def word_pair(first: str, second: str) -> int:
    """The term of two stems that follow each other, stop words aside."""
    return _pair(crc32(first.encode()), crc32(second.encode()))


def without_characters(keys: Ints) -> Ints:
    """Of sorted keys, those of words and pairs: about two for each word of a text, in any language."""
    return keys[keys.searchsorted(FIRST_PAIR << TERM_SHIFT) :]


def runs_of(values: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """Where each run of equal values starts, and how long it is."""
    edges = np.empty(len(values) + 1, np.bool_)
    edges[0] = edges[-1] = True
    np.not_equal(values[1:], values[:-1], out=edges[1:-1])
    starts = edges.nonzero()[0]
    return starts[:-1], starts[1:] - starts[:-1]


class Vocabulary:
    def __init__(self, stems: Iterable[str] = ()) -> None:
        self.stems = list(stems)
        self.numbers = dict(zip(self.stems, range(FIRST_WORD, FIRST_WORD + len(self.stems)), strict=True))
        self._learnt: dict[bytes | str, _Learnt] = {}
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        self._sorted_by_initial = 0

    @property
    def size(self) -> int:
        return FIRST_WORD + len(self.stems)

    def keys(self, texts: Sequence[str]) -> Ints:
        """The sorted keys of these texts, as rows 0, 1, 2 and so on. New words get numbers."""
        words: list[int] = []
        word_counts, units = [], []
        for text in texts:
            before, is_ascii = len(words), text.isascii()
            if not is_ascii and _UNUSUAL.search(text):
                text = simplify(text)
                self._add_words(WORD.findall(text), words)
            else:
                self._add_words(text.encode("ascii", "replace").translate(_SPACED).split(), words)
            word_counts.append(len(words) - before)
            units.append(b"" if is_ascii else (text + " ").encode("utf-16-le", "replace"))
        rows = np.arange(0, len(texts) << COUNT_BITS, 1 << COUNT_BITS)
        keys = (np.array(words, np.int64) << TERM_SHIFT) | rows.repeat(word_counts)
        if any(units):
            keys = np.concatenate((keys, *_character_keys(units, rows)))
        keys.sort()
        starts, counts = runs_of(keys)
        counted: Ints = keys[starts] | np.minimum(counts, MAX_COUNT)
        return counted

    def spelled_like(self, word: str) -> list[str]:
        """Stems that a misspelling might stand for: those with its first letter."""
        for stem in self.stems[self._sorted_by_initial :]:
            if len(stem) >= _SHORTEST_CORRECTED and stem.isalpha():
                self._by_initial[stem[0]].append(stem)
        self._sorted_by_initial = len(self.stems)
        return self._by_initial[word[0]]

    def _add_words(self, stretches: Iterable[bytes | str], found: list[int]) -> None:
        learnt, before = self._learnt.get, 0
        for stretch in stretches:
            terms, first, last = learnt(stretch) or self._learn(stretch)
            if terms:
                found += terms
                if before:
                    found.append(FIRST_PAIR + (before + first) % _PAIR_RANGE)  # _pair, inlined
                before = last

    def _learn(self, stretch: bytes | str) -> _Learnt:
        numbers, terms, codes = self.numbers, [], []
        text = stretch if isinstance(stretch, str) else stretch.decode().rstrip(".")
        for word in [text] if text.isalnum() else WORD.findall(text):
            if stems := word_terms.__wrapped__(word):  # `_learnt` is the cache here
                codes.append(crc32(stems[0].encode()))
            for stem in stems:
                if stem not in numbers:
                    numbers[stem] = FIRST_WORD + len(numbers)
                    self.stems.append(stem)
                terms.append(numbers[stem])
        if len(codes) > 1:
            terms += map(_pair, codes, codes[1:], strict=False)
        if len(self._learnt) >= _CACHED_WORDS:
            self._learnt.clear()
        first, last = (
            (codes[0] % _PAIR_RANGE, codes[-1] * _SPREAD % _PAIR_RANGE + _PAIR_RANGE) if codes else (0, 0)
        )
        learnt = self._learnt[stretch] = tuple(terms), first, last
        return learnt


def _character_keys(encoded: list[bytes], rows: Ints) -> tuple[Ints, Ints]:
    """Of single characters, and of pairs."""
    terms = _character_terms().take(np.frombuffer(b"".join(encoded), np.uint16)).astype(np.int64)
    places = terms.nonzero()[0]
    first, second = terms[places], terms[places + 1]
    owners = rows.repeat([len(text) // 2 for text in encoded])[places]
    pairs = (((first * _SPREAD + second) % _PAIR_RANGE + FIRST_PAIR) << TERM_SHIFT) | owners
    return (first << TERM_SHIFT) | owners, pairs[second > 0]
