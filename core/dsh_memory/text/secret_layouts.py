"""Secrets whose label is on another line: at the head of their column, or in the question they answer."""

import re
from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_labels import Kind, Label
from dsh_memory.text.secret_values import (
    JOINED_NAME,
    WORD,
    Span,
    is_literal,
    looks_like_password,
    looks_random,
    trimmed,
)

_SEPARATORS = "|\t,"
_LONGEST_ROW = 1000
_ENDS_A_HEADING = lazy_pattern(r"[ *`]{0,20}(?:[|\t,]|\r?\n)")
# The label is what is asked for, or was just given, and does not merely come up.
_ASKED = r"""(?:
    (?:[是为]?(?:多少|什么|啥)|[发给告][^\n]{0,6}我|才能
      |\ ?[是为:：=]?\ ?(?:is\ )?\[REDACTED\]|[呢吗]?[?？。.]
      |\ (?:for|of|to|on|again|so)\b)[^\n]{0,80}?(?:\n{1,2}(?:助手：)?|[?？]\ ?|\ →\ )
  | [呢吗]?[?？]\ ?
  | s?(?:是|如下|\ is)?[:：]\ ?(?:[|>]-?)?\r?\n\s{0,20}(?:```[a-z]{0,10}\s{1,20})?
  | (?P<aside>s?[^\n。.]{0,24}?(?:[。，、]|[.,]\ |\]\ ?(?:或者?|和|or|and)\ ?))
)"""
_LEAD_IN = r"""(?:(?:
    no|sorry|oops|sure|ok|wrong|actually|it|it's|is|was|use|try|should|be|here|here's|that's
  | (?:a|the)\ new\ one|不对|错了|好的|哦|应该|就|还|是|用|试试|改成|换成|新的
)[ ,.:，。：]{0,3}){0,5}"""
_ANSWER = lazy_pattern(rf"""(?xi){_ASKED}{_LEAD_IN}
    [`"“]?(?P<value>{WORD}{{4,200}})[`"”]?(?=[，。了吧\r\n]|(?<=[.,])\ |\Z)
""")
_CHOSEN_BY_A_PERSON = lazy_pattern(r"[A-Za-z]{3,}\d{2,}!?|(?=.*[A-Z])(?=.*[a-z])(?=.*\d)\w+[!@#$%^&*_]\w*")


def answering_secret(text: str, label: Label) -> Iterator[Span]:
    """A line or a sentence that holds little but the value."""
    if answer := _ANSWER.match(text, label.end):
        span = trimmed(text, *answer.span("value"))
        value = text[slice(*span)]
        # What follows a mere mention may as well be a commit, an error code or the next argument.
        if not answer["aside"]:
            is_meant = True
        elif label.kind is Kind.PASSWORD:
            is_meant = bool(_CHOSEN_BY_A_PERSON.fullmatch(value)) and not answer[0].startswith(",")
        else:
            is_meant = bool(re.search("new one|新的", answer[0]))
        if is_meant and _fits(value, label):
            yield span


def column_secrets(text: str, labels: list[Label]) -> Iterator[Span]:
    """In a Markdown table, or in values separated by tabs or commas."""
    read_until: dict[tuple[str, int], int] = {}
    for label in labels:
        if not _ENDS_A_HEADING.match(text, label.end):
            continue
        end = text.find("\n", label.end, label.end + _LONGEST_ROW)
        if end < 0:
            continue
        reach = max(label.start - _LONGEST_ROW, 0)
        start = max(text.rfind("\n", reach, label.start) + 1, reach)
        separator = next((each for each in _SEPARATORS if each in text[start:end]), "")
        column = text.count(separator, start, label.start)
        if not separator or label.start < read_until.get((separator, column), 0):
            continue
        width = text.count(separator, start, end) + 1
        for row in re.compile(r"\n([^\n]*)").finditer(text, end):
            cells = row[1].split(separator)
            if len(cells) != width or (separator == "," and row[1].startswith(" ")):
                break
            read_until[separator, column] = row.end()
            value = cells[column].strip(" \r`\"'")
            if re.fullmatch(rf"{WORD}+", value) and _fits(value, label):
                at = row.start(1) + sum(map(len, cells[:column])) + column + cells[column].index(value)
                yield at, at + len(value)


def _fits(value: str, label: Label) -> bool:
    if label.kind is not Kind.PASSWORD:
        return len(value) >= 16 and looks_random(value) and is_literal(value)
    is_name = JOINED_NAME.fullmatch(value) and not re.search(r"[a-z]\d\d", value)
    return (looks_like_password(value) and not is_name) or re.fullmatch(r"\d{6,}", value) is not None
