"""The phrase lists under resources/capture, and finding their phrases in text."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from dsh_memory.text.patterns import any_of, lazy_pattern
from dsh_memory.text.sentences import has_chinese
from dsh_memory.text.word_lists import WORD_LISTS

CAPTURE_LISTS = WORD_LISTS.with_name("capture")
_WORD = lazy_pattern(r"[a-z]+(?:'[a-z]+)?")


@cache
def read_lists(name: str) -> dict[str, Any]:
    return tomllib.loads((CAPTURE_LISTS / f"{name}.toml").read_text("utf-8"))


def phrases_in(listing: str) -> list[str]:
    """A list is separated by white space; `_` joins the words of an English phrase."""
    return [phrase.replace("_", " ") for phrase in listing.split()]


class PhraseFinder:
    """Finds Chinese phrases anywhere, the longest first, and English ones as whole words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        chinese = []
        self._by_longest_word: dict[str, list[str]] = {}
        for phrase in phrases:
            if has_chinese(phrase):
                chinese.append(phrase)
            else:
                self._by_longest_word.setdefault(max(phrase.split(), key=len), []).append(phrase)
        self._chinese = re.compile(any_of(chinese))

    def find(self, lowered: str) -> set[str]:
        words = _WORD.findall(lowered.replace("’", "'"))
        spaced = f" {' '.join(words)} "
        listed = filter(None, map(self._by_longest_word.get, words))
        found = {phrase for phrases in listed for phrase in phrases if f" {phrase} " in spaced}
        if not lowered.isascii():
            found.update(self._chinese.findall(lowered))
        return found
