"""Search as you type: every word of the query must occur, even as part of a longer one."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dsh_memory.model.category import CHINESE_NAMES
from dsh_memory.model.memory import Memory
from dsh_memory.text.fold import fold

Codes = NDArray[np.uint32]

_BATCH = 256
_SIGNATURE_BITS = 2560
# These and their pairs, which a search begins with, have bits of their own. All else shares the rest.
_PLAIN = string.ascii_lowercase + string.digits
_OWN_BITS = len(_PLAIN) * (len(_PLAIN) + 1)
_PLAIN_NUMBERS = np.array([_PLAIN.find(chr(code)) % (len(_PLAIN) + 1) for code in range(128)], np.uint32)
_UNSEEN, _IRREGULAR = 0, 0x110000
_fold_character = cache(fold)


def terms_of(query: str) -> list[str]:
    return fold(query).split()


def spans(text: str, terms: list[str]) -> list[tuple[int, int]]:
    """Where `terms` occur in the unfolded `text`, as ascending (start, end)."""
    # An ellipsis would fold to three dots, and send every shortened line down the slow path.
    folded = fold(text.replace("…", ".")) if terms else ""
    if not any(term in folded for term in terms):
        return []
    origins: Sequence[int] = range(len(text))
    if len(folded) != len(text):
        pieces = list(map(_fold_character, text))
        folded, origins = "".join(pieces), [place for place, piece in enumerate(pieces) for _ in piece]
    pattern = "|".join(re.escape(term) for term in sorted(terms, key=len, reverse=True))
    return [(origins[hit.start()], origins[hit.end() - 1] + 1) for hit in re.finditer(pattern, folded)]


class LiteralSearch:
    """Folded texts by slot, with a bit signature of each that rules most of them out unread."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._waiting: dict[int, Memory] = {}
        # One row per byte of the signature, so that a query reads a few contiguous rows.
        self._signatures = np.zeros((_SIGNATURE_BITS // 8, 0), np.uint8)
        self._folded_codes = np.zeros(_IRREGULAR, np.uint32)
        self._last_found: dict[tuple[str, ...], NDArray[np.bool_]] = {}

    def put(self, slot: int, memory: Memory) -> None:
        self._waiting[slot] = memory
        self._last_found.clear()

    def remove(self, slot: int) -> None:
        self._waiting.pop(slot, None)
        self._last_found.clear()
        if slot < len(self._texts):
            self._texts[slot], self._signatures[:, slot] = "", 0

    def prepare(self) -> bool:
        """Do a few milliseconds of the work that a first search would wait for. True while more is left."""
        batch = [self._waiting.popitem() for _ in range(min(_BATCH, len(self._waiting)))]
        if not batch:
            return False
        slots = [slot for slot, _ in batch]
        self._reserve(max(slots) + 1)
        texts = self._fold_all([_searchable(memory) for _, memory in batch])
        for slot, text in zip(slots, texts, strict=True):
            self._texts[slot] = text
        bits = np.zeros(len(texts) * _SIGNATURE_BITS, bool)
        starts = np.repeat(np.arange(len(texts)) * _SIGNATURE_BITS, [len(text) for text in texts])
        for grams in _grams("".join(texts)):
            bits[starts[: len(grams)] + grams] = True
        self._signatures[:, slots] = np.packbits(bits.reshape(len(texts), -1), axis=1, bitorder="little").T
        return bool(self._waiting)

    def matches(self, query: str, size: int) -> NDArray[np.bool_]:
        """Each word looks only among what the words before it left, which typing on need not find again."""
        terms, known, self._last_found = tuple(dict.fromkeys(terms_of(query))), self._last_found, {}
        found = np.ones(size, bool)
        for count, term in enumerate(terms, 1):
            if not found.any():
                break
            start = terms[:count]
            found = self._last_found[start] = known[start] if start in known else self._find(term, found)
        return found

    def _find(self, term: str, among: NDArray[np.bool_]) -> NDArray[np.bool_]:
        while self.prepare():
            pass
        self._reserve(len(among))
        found, texts = among.copy(), self._texts
        bits = {bit for grams in _grams(term) for bit in grams.tolist()}
        for bit in bits:
            found &= self._signatures[bit >> 3, : len(among)] & (1 << (bit & 7)) != 0
        if len(term) > 2 or max(bits) >= _OWN_BITS:
            slots = np.flatnonzero(found)
            found[slots] = np.frombuffer(bytes([term in texts[slot] for slot in slots.tolist()]), bool)
        return found

    def _fold_all(self, texts: list[str]) -> list[str]:
        """As `fold` of each, by a table of the characters that fold to one whatever stands beside them."""
        codes = _codes("".join(texts))
        for code in np.unique(codes[self._folded_codes[codes] == _UNSEEN]).tolist():
            self._folded_codes[code] = _folded_code(chr(code))
        folded = self._folded_codes[codes]
        ends = np.cumsum([len(text) for text in texts])
        places = np.flatnonzero(folded == _IRREGULAR)
        irregular = set(np.searchsorted(ends, places, "right").tolist())
        folded[places] = 0
        joined = folded.tobytes().decode("utf-32-le", "surrogatepass")
        return [
            fold(text) if number in irregular else joined[end - len(text) : end]
            for number, (text, end) in enumerate(zip(texts, ends.tolist(), strict=True))
        ]

    def _reserve(self, size: int) -> None:
        if size > len(self._texts):
            more = size + size // 4 - len(self._texts)
            self._texts += [""] * more
            self._signatures = np.pad(self._signatures, ((0, 0), (0, more)))


def _searchable(memory: Memory) -> str:
    """It ends in a line break, so that no pair of letters spans two texts."""
    names = (memory.category, CHINESE_NAMES[memory.category], memory.project)
    return "\n".join((*names, *memory.tags, memory.text, ""))


def _codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _folded_code(character: str) -> int:
    folded = fold(character)
    # Marks and the parts of a Korean syllable join what comes before them.
    joins = len(folded) != 1 or unicodedata.category(folded)[0] == "M" or "\u1100" <= folded <= "\u11ff"
    return _IRREGULAR if joins else ord(folded)


def _grams(text: str) -> list[Codes]:
    """The signature bit of each character, pair and plain triple, by the place where it starts."""
    codes, count = _codes(text), np.uint32(len(_PLAIN))
    numbers = _PLAIN_NUMBERS[np.minimum(codes, 127)]
    plain = numbers < count
    plain_pair = plain[:-1] & plain[1:]
    singles = codes * np.uint32(0x9E3779B1)
    pairs = (singles[:-1] + codes[1:]) * np.uint32(0x85EBCA6B)
    triples = (pairs[:-1] + codes[2:]) * np.uint32(0xC2B2AE35)
    single_bits = np.where(plain, numbers, _shared_bits(singles))
    return [
        single_bits,
        np.where(plain_pair, (numbers[:-1] + 1) * count + numbers[1:], _shared_bits(pairs)),
        np.where(plain_pair[:-1] & plain[2:], _shared_bits(triples), single_bits[:-2]),
    ]


def _shared_bits(hashes: Codes) -> Codes:
    return (_OWN_BITS + ((hashes >> 16) * (_SIGNATURE_BITS - _OWN_BITS) >> 16)).astype(np.uint32, copy=False)
