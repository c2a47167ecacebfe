"""The phrase lists under resources/capture, and finding their phrases in text."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Any

from dsh_memory.text.patterns import lazy_pattern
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
    """Finds Chinese phrases anywhere, the longest first, and English ones of one to three whole words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        chinese: dict[str, list[str]] = {}
        self._english: dict[str | tuple[str, ...], str] = {}
        for phrase in sorted(phrases, key=len, reverse=True):
            if has_chinese(phrase):
                chinese.setdefault(phrase[0], []).append(re.escape(phrase[1:]))
            else:
                self._english[tuple(phrase.split()) if " " in phrase else phrase] = phrase
        # Grouped by first character, which `re` can then skip to.
        self._chinese = re.compile(
            "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in chinese.items())
        )

    def find(self, lowered: str) -> set[str]:
        words = _WORD.findall(lowered.replace("’", "'"))
        runs = [*words, *pairwise(words), *zip(words, words[1:], words[2:], strict=False)]
        found = {self._english[run] for run in self._english.keys() & runs}
        if not lowered.isascii():
            found.update(self._chinese.findall(lowered))
        return found
