"""Secrets that stand near a label, and are unmistakable however the sentence links the two."""

import re
from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_labels import REACH, Kind, Label
from dsh_memory.text.secret_layouts import answering_secret
from dsh_memory.text.secret_values import (
    JOINED_NAME,
    MASK,
    Span,
    is_literal,
    is_password_shaped,
    looks_like_password,
    looks_random,
    words_in,
)

_NAME_WITH_DIGITS = lazy_pattern(
    r"(?:[A-Z]?[a-z]+|[A-Z]+)(?:\d?[A-Z][a-z]+)*[A-Z]*\d?|.*@[\d.^~]{1,2}(?:\.\w+)*|\w+#\d{1,3}|.*/.*"
    r"|\w+@[\w.-]+\.\w+"
)
_INTRODUCES_AN_ID = lazy_pattern(
    r"(?i)(?:commit|sha\d*|hash|(?<![a-z])id|uuid|fingerprint|提交|哈希|指纹|编号|版本|请求)[^,，]{0,8}\Z"
)
_INTRODUCES_A_VALUE = lazy_pattern(
    r"""(?:[是为成从：:=]|\b(?:is|was|it's|to|from|try|type|use|enter)|\(?")[ `'"“]{0,3}\Z"""
)
_NAMES_THE_VALUE_BEFORE = lazy_pattern(
    r"""(?i)["'`”]? ?(?:(?:is|was|as|for) (?:the|my|our|your|a|its)? ?(?:[\w'-]{1,20} ){0,3}"""
    r"|(?:这个|这串)?(?:就?是|作为|当作?|做)[^，。；\n]{0,12}|这[个串组][^，。；\n]{0,4})\Z"
)
_REST_OF_SENTENCE = lazy_pattern(rf"(?:[^\n。；！？.]|\.(?! )|(?<=[:：])\n){{0,{REACH}}}")
# Every value that stands out has one of these.
_NO_PLAIN_WORD = lazy_pattern(r"[0-9]|[!@#$%^&*+?~][!-~]|[a-z][A-Z]|[A-Z]{2}[a-z]")


def stray_secrets(text: str, labels: list[Label]) -> Iterator[Span]:
    """Each word is judged by the nearest label of each kind, so a crowd of labels costs little more."""
    next_start: dict[tuple[Kind, bool], int] = {}
    for label in reversed(labels):
        if label.is_plain:
            yield from answering_secret(text, label)
        if text[label.start].isascii() and re.compile(r"[_-]?[A-Z]|[_-][a-z]").match(text, label.end):
            label = label._replace(kind=Kind.KEY)  # password_hash, tokenType
        alike = label.kind, label.is_ambiguous
        yield from _later_in_sentence(text, label, next_start.get(alike, len(text)))
        next_start[alike] = label.start
    earlier_end = 0
    for label in (each for each in labels if each.is_plain):
        yield from _before_label(text, label, earlier_end)
        earlier_end = label.end


def _later_in_sentence(text: str, label: Label, next_label: int) -> Iterator[Span]:
    is_english = text[label.start].isascii()
    if not _NO_PLAIN_WORD.search(text, label.end, min(next_label, label.end + REACH) + 40):
        return
    rest = _REST_OF_SENTENCE.match(text, label.end, next_label)
    limit = rest.end() if rest else label.end
    for span in words_in(text, label.end, limit + 200):
        if span[0] > limit:
            break
        value, gap = text[slice(*span)], text[label.end : span[0]]
        if len(value) < 4 or (is_english and not gap) or not _NO_PLAIN_WORD.search(value):
            continue
        is_code = MASK in value or re.search(r"[(\[{<]|^[-=:>]|^[\w.-]+=[^=]", value)
        if is_code or not is_literal(value) or _INTRODUCES_AN_ID.search(gap):
            continue
        stands_out = _is_stray_password if label.kind is Kind.PASSWORD else _is_stray_key
        if stands_out(text, span, label):
            yield span


def _follows_at_once(gap: str) -> bool:
    return re.fullmatch(r"""[ \t\u3000|,，'"`*“「】→-]{0,6}""", gap) is not None


def _is_strong(value: str) -> bool:
    kinds = sum(bool(re.search(kind, value)) for kind in ("[a-z]", "[A-Z]", r"\d", r"[!@#$%^&*]"))
    return len(value) >= 8 and kinds >= 3 and not _NAME_WITH_DIGITS.fullmatch(value)


def _is_stray_password(text: str, span: Span, label: Label) -> bool:
    value, gap, name = text[slice(*span)], text[label.end : span[0]], text[label.start : label.end]
    is_strong = _is_strong(value)
    if not _follows_at_once(gap):
        is_introduced = _INTRODUCES_A_VALUE.search(gap) and re.fullmatch(
            r"[A-Za-z]{3,}\d{2,}!?|\d{6,}", value
        )
        return not label.is_ambiguous and (
            is_strong or bool(is_introduced and is_password_shaped(text, span))
        )
    if value.isdigit():
        return name not in ("pass", "pin", "pwd") and is_password_shaped(text, span)
    is_name = re.search(r"[a-z]{2}[-_./@=][a-z=\d]", value) and not re.search(r"[A-Z!#$]", value)
    is_verb = label.is_ambiguous and name != "pwd"
    return is_strong or (not is_verb and not is_name and is_password_shaped(text, span))


def _is_stray_key(text: str, span: Span, label: Label) -> bool:
    value, gap = text[slice(*span)], text[label.end : span[0]]
    if (
        len(value) < (16 if label.kind is Kind.SECRET else 20)
        or ":" in value
        or (label.kind is Kind.KEY and len(gap) >= 30)
    ):
        return False
    is_given = _follows_at_once(gap) or re.search(r"""(?:[是为成:：]|is|试一?[试下]|try)[ `'"]{0,2}\Z""", gap)
    # A commit, a UUID, or an id with its prefix.
    is_id = re.fullmatch(r"[0-9a-f]{40}|[0-9a-f-]{36}|[a-z]{2,8}[_-].*", value)
    return looks_random(value) and bool(is_given or not is_id)


def _before_label(text: str, label: Label, earlier_label: int) -> Iterator[Span]:
    """As in "use … as the password"."""
    start = max(label.start - 2 * REACH, earlier_label)
    if not re.compile(r"\d").search(text, start, label.start):
        return
    for span in words_in(text, start, label.start):
        value, gap = text[slice(*span)], text[span[1] : label.start]
        if len(value) >= 6 and (_NAMES_THE_VALUE_BEFORE.match(gap) or _is_given_earlier(text, span, gap)):
            is_name = JOINED_NAME.fullmatch(value) or not is_literal(value)
            if not is_name and (
                looks_like_password(value) if label.kind is Kind.PASSWORD else looks_random(value)
            ):
                yield span


def _is_given_earlier(text: str, span: Span, gap: str) -> bool:
    """As in "the new one is …, the old password no longer works"."""
    is_given = re.search(r"(?:新的是|new one is) ?\Z", text[max(span[0] - 12, 0) : span[0]])
    return bool(is_given) and "\n" not in gap
