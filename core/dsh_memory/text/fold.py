"""Spellings that mean the same, made the same: case, width, accents and traditional characters."""

import re
import unicodedata
from functools import cache

from dsh_memory.text.word_lists import WORD_LISTS

# Soft hyphens and zero-width spaces come along when text is copied from a page.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_WIDE_MARKS = tuple(zip("，：；！？（）", ",:;!?()", strict=True))


@cache
def plain_forms() -> dict[int, int]:
    variants, plain = (WORD_LISTS / "characters.txt").read_text(encoding="utf-8").splitlines()
    return str.maketrans(variants, plain)


@cache
def _variant() -> re.Pattern[str]:
    return re.compile(f"[{''.join(map(chr, plain_forms()))}]")


def simplify(text: str) -> str:
    """`fold`, but with case left alone so that camelCase can still be split."""
    if text.isascii():
        return text
    # Without these marks most Chinese text is normal already, which takes a tenth of the time to see.
    for wide, narrow in _WIDE_MARKS:
        text = text.replace(wide, narrow)
    return plain_characters(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))


def plain_characters(text: str) -> str:
    """Drop accents and simplify Chinese, one character for one."""
    return text.translate(plain_forms()) if _variant().search(text) else text


def fold(text: str) -> str:
    return simplify(text).casefold()
