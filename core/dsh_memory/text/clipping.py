"""Cutting text without breaking a character, a word or a number."""

import unicodedata

from dsh_memory.text.patterns import lazy_pattern

ELLIPSIS = "…"
_JOINER = "\u200d"
_LONGEST_EMOJI = 16
_FLAG_LETTERS = lazy_pattern("[\U0001f1e6-\U0001f1ff]*$")
_UNFINISHED_WORD = lazy_pattern(r"(?<=[^!-~])[!-~]{1,24}$")


def clip(text: str, limit: int) -> str:
    """At most `limit` characters, ending in an ellipsis when some were dropped."""
    if len(text) <= limit:
        return text
    if limit < 1:
        return ""
    end = character_start(text, limit - 1)
    # "port 54…" would be read as another port.
    if text[end].isascii() and not text[end].isspace():
        word = _UNFINISHED_WORD.search(text, max(0, end - 25), end)
        end = word.start() if word else end
    return text[:end].rstrip() + ELLIPSIS


def head_and_tail(text: str, limit: int) -> str:
    """At most `limit` characters of a huge message, with a line break where its middle was."""
    half = (limit - 1) // 2
    return text if len(text) <= limit else f"{text[:half]}\n{text[-half:]}"


def character_start(text: str, position: int) -> int:
    """Move back from the middle of an emoji sequence, a flag or an accented letter."""
    floor = max(0, position - _LONGEST_EMOJI)
    while position > floor and (_extends(text[position]) or text[position - 1] == _JOINER):
        position -= 1
    if "\U0001f1e6" <= text[position] <= "\U0001f1ff":
        letters = _FLAG_LETTERS.search(text, max(0, position - 4 * _LONGEST_EMOJI), position)
        position -= len(letters[0]) % 2 if letters else 0
    return position


def _extends(character: str) -> bool:
    return (
        character == _JOINER
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # skin tones
        or "\U000e0020" <= character <= "\U000e007f"  # the tags of regional flags
        or unicodedata.category(character).startswith("M")
    )
