"""Sentence boundaries in Chinese and English technical prose."""

import re

from dsh_memory.text.patterns import lazy_pattern

HAN = "\u3400-\u4dbf\u4e00-\u9fff"

_CHINESE = lazy_pattern(f"[{HAN}]")
# One class first, which `re` can skip to; each alternative then looks back at which character it was.
_BOUNDARY = lazy_pattern(
    rf"""[`\n。！？；.!?;](?:
     (?<=`)[^`\n]{{1,300}}`
    |(?<=\n)
    |(?<=[。！？；])[。！？；]*[”’）」』]*
    |(?<=[.!?;])["'”’)\]]{{0,2}}(?=\s)
    |(?:(?<=[!?;])|(?<=[{HAN}]\.))(?=[{HAN}]))""",
    re.VERBOSE,
)
# An abbreviation, an initial, a list number, or the "." and ".." of a shell command.
_NOT_AN_END = lazy_pattern(r"(?:\b(?:e\.g|i\.e|vs|cf|approx|incl|Mrs?|Ms|Dr|Prof)|^\s{0,3}\d{1,2}|\s\.?)\.$")


def has_chinese(text: str) -> bool:
    return not text.isascii() and _CHINESE.search(text) is not None


def split_sentences(text: str) -> list[str]:
    """Split at line ends, semicolons and full stops, but not inside `code`, paths or versions."""
    pieces = []
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        mark, end = text[boundary.start()], boundary.end()
        if mark == "`" or (mark == "." and _NOT_AN_END.search(text[max(start, end - 8) : end])):
            continue
        pieces.append(text[start:end].strip())
        start = end
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]
