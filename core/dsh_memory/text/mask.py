"""Replaces passwords, keys and tokens with a marker, and leaves the text around them as it was.

Every pattern in the `secret_*` modules is bounded or anchored, so time is linear in the text.
"""

from collections.abc import Container, Iterable, Iterator, Set
from string import ascii_letters, digits

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_formats import formatted_secrets
from dsh_memory.text.secret_keys import shaped_secrets
from dsh_memory.text.secret_pairs import paired_secrets
from dsh_memory.text.secret_phrases import labelled_secrets
from dsh_memory.text.secret_values import MASK, Span, looks_like_password, words_in

# A marker is shorter than most secrets, so masking one can bring another within reach of its label.
_MAX_PASSES = 6
_REMEMBERED = 32
_DISTINCTIVE_DIGITS = 6
# Read as what they look like, letter for letter, so that no position shifts. U+0130 is the one letter
# whose lower case is longer.
_DISGUISES = {
    ord("İ"): "I",
    **dict.fromkeys(map(ord, "\u00a0\u200b\u202f\u2060\ufeff"), " "),
    **{ord(plain) + 0xFEE0: plain for plain in ascii_letters + digits + "@#$%&*_"},
}
_DISGUISED = lazy_pattern(f"[{''.join(map(chr, _DISGUISES))}]")
_PART_OF_A_WORD = lazy_pattern("[^=:/]+")


def mask(text: str) -> str:
    """Masking twice changes nothing."""
    return Masker().mask(text) if _find(text) else text


class Masker:
    """Also masks a secret that it saw lately where a later text repeats it with no label, as replies do.

    It keeps those in memory only. One thread at a time may use it.
    """

    def __init__(self) -> None:
        self._known: dict[str, None] = {}
        self._clean: set[str] = set()

    def expect(self, texts: Iterable[str]) -> Set[str]:
        """Search texts that are about to be masked, which in one go takes a third less time.

        Returns those that show no secret by themselves.
        """
        self._clean = {text for text in texts if not _find(text)}
        return self._clean

    def mask(self, text: str) -> str:
        known = self._known
        is_repeated = any(map(text.__contains__, known))
        for _ in range(_MAX_PASSES):
            spans = [] if text in self._clean else _find(text)
            if not spans and not is_repeated:
                break
            known.update((text[start:end], None) for start, end in spans if _is_distinctive(text[start:end]))
            if known:
                spans += _repeats(text, known)
            if not spans:
                break
            text = _replace(text, spans)
        while len(known) > _REMEMBERED:
            del known[next(iter(known))]
        return text


def _is_distinctive(secret: str) -> bool:
    """A password such as "postgres" is also an ordinary word, and is not followed into other texts."""
    return looks_like_password(secret) or (secret.isdigit() and len(secret) >= _DISTINCTIVE_DIGITS)


def _find(text: str) -> list[Span]:
    if not text.isascii() and _DISGUISED.search(text):
        text = text.translate(_DISGUISES)
    lowered = text.lower()
    found = (
        *shaped_secrets(text),
        *formatted_secrets(text, lowered),
        *labelled_secrets(text, lowered),
        *paired_secrets(text),
    )
    return [(start, end) for start, end in found if text[start:end] != MASK]


def _repeats(text: str, secrets: Container[str]) -> Iterator[Span]:
    for start, end in words_in(text, 0, len(text)):
        parts = _PART_OF_A_WORD.finditer(text, start, end)
        for span in [(start, end), *(part.span() for part in parts)]:
            if text[slice(*span)] in secrets:
                yield span


def _replace(text: str, spans: list[Span]) -> str:
    pieces = []
    position = -1
    for start, end in sorted(spans):
        if start > position:
            pieces += [text[max(position, 0) : start], MASK]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
