"""Reduces a text to what it states, so that two wordings of one fact compare equal."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from dsh_memory.model.memory import split_episode
from dsh_memory.text import statement_words as vocabulary
from dsh_memory.text.fold import simplify
from dsh_memory.text.patterns import any_of, lazy_pattern
from dsh_memory.text.tokens import STOP_WORDS

# Here and below, a lookahead for the first character spares most positions the alternatives.
_CLAUSE_BREAK = lazy_pattern(
    r"(?=[;。\n,.!?() —])(?:[;。\n]|,(?!\d{3})|(?<!\d),|[.!?](?![!-~])"
    r"|(?<![!-~])\(|(?<=\d\d)\(|\((?![!-~])|\)(?![!-~])| [-–—]+ |——)+"
)
WRITTEN_BREAK = lazy_pattern(r"[，。；\n]|[,.;] ")
_LEAD_IN = lazy_pattern(r"(?i)^(?:update|note|important|reminder|更新|备注|重要|提醒) ?:")
_QUESTION = lazy_pattern(
    r"\?(?![!-~])|吗[。\s]*$|么[。\s]*$|多少|什么|怎么|如何|哪|是否|是不是|要不要|能不能"
)
_QUESTION_WORD = lazy_pattern(r"(?i)(?:what|which|how|why|where|who|is|are|does|can|could|should)\b")
_TASK = lazy_pattern(
    r"(?i)\s*(?:请?帮|给我|麻烦|写|生成|画|翻译|解释|看|查|算|列|跑|试|继续|(?:please )?"
    r"(?:write|generate|draw|translate|explain|show|list|run|try|give|make|create|fix|add|check)\b)"
)
_NUMBER = lazy_pattern(r"(?:(?<![A-Za-z0-9])[-+])?\d+(?:[.,:/-]\d+)*")
_KEY = lazy_pattern(r"[a-z]{3,}|[^\x00-\u303f\uff00-\uffef]")
_COMMON = STOP_WORDS | vocabulary.FILLERS | vocabulary.LINKS | vocabulary.CHANGES | {"user", "我", "户"}
_MARKUP = ("**", "*", "-")
_SHAPING = frozenset({":", *_MARKUP}).union(
    *(vocabulary.LINKS, vocabulary.CHANGES, vocabulary.PLACES, vocabulary.SINCE_NOW, vocabulary.PAST),
    *(vocabulary.FILLERS, vocabulary.ADDITIONS),
)
_NUMERALS = {
    word: str(value)
    for value, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}
_DIGITS = "零一二三四五六七八九"
# Only before a unit: 三 in 张三 is no number.
_CHINESE_NUMBER = lazy_pattern(
    r"(?=[一二两三四五六七八九十])(?<![周期一二两三四五六七八九十百千])(?:([二三四五六七八九]?)(十))?"
    r"([一二两三四五六七八九]?)(?=[个天秒次条步年月周岁点倍]|分钟|小时)"
)


@dataclass(slots=True)
class Clause:
    """Positions are indexes into `units`: a link at 2 stands between the second unit and the third."""

    units: list[str] = field(default_factory=list)  # words, numbers, symbols and Chinese characters
    links: dict[int, str] = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)
    announces_change: bool = False
    is_recent: bool = False  # "now", "from now on"
    is_event: bool = False
    is_addition: bool = False  # "also"


@cache
def _unit_pattern() -> re.Pattern[str]:
    phrases = any_of(word for word in vocabulary.VOCABULARY if " " in word)
    chinese = [word for word in vocabulary.VOCABULARY if len(word) > 1 and not word.isascii()]
    return re.compile(
        rf"(?=\S)(?:(?=[A-Za-z']++ )(?i:{phrases})(?![A-Za-z])|(?=[-+\d]){_NUMBER.pattern}"
        r"(?=(?i:[kmgt]i?b|[ap]m|ms|px|[smhdkg])?(?![A-Za-z0-9_]|[./-]\w))"
        r"|->|[<>!=]=|[A-Za-z0-9_~./\\@$*-](?:[A-Za-z0-9_./\\@+#*-]+|:(?=[/\\])|'(?=[a-z]))*"
        rf"|(?=[{''.join(word[0] for word in chinese)}])(?:{any_of(chinese)})"
        r"|[^\s\"'`“”‘「」『』《》【】()\[\]、…!?])"
    )


@lru_cache(maxsize=256)
def clauses_of(text: str) -> tuple[Clause, ...]:
    """The result is shared between callers, who must not change it."""
    if not text.isascii():
        # A wide bracket always opens an aside, where a narrow one may belong to a call.
        text = _CHINESE_NUMBER.sub(_in_digits, simplify(text.replace("（", " (")).replace("’", "'"))
    parts = _CLAUSE_BREAK.split(_LEAD_IN.sub("", text))
    return tuple(clause for clause in map(_read, parts) if clause.units)


@lru_cache(maxsize=256)
def keys_of(text: str) -> frozenset[str]:
    """Its telling words and characters, found far faster than its clauses."""
    return frozenset(_KEY.findall(text.lower())) - _COMMON


def first_clause(text: str) -> str:
    """As written, and found without parsing."""
    end = WRITTEN_BREAK.search(text)
    return text[: end.start()] if end else text


def rivals_of(text: str) -> list[str]:
    """The other choices, for a statement that has little in it but its own choice."""
    keys = keys_of(text)
    rows = (
        [vocabulary.RIVALS[key] for key in sorted(keys) if key in vocabulary.RIVALS] if len(keys) <= 2 else []
    )
    return [rival for row in rows for rival in row.split("|") if rival not in keys]


def is_question(text: str) -> bool:
    return bool(_QUESTION_WORD.match(text) or _QUESTION.search(text.replace("？", "?")))


@lru_cache(maxsize=256)
def is_statement(text: str) -> bool:
    """Of a note or a labelled turn: the person neither asks a question nor sets a one-off task."""
    said = split_episode(text)[0]
    return bool(said) and not is_question(said) and (said == text or not _TASK.match(said))


def is_number(unit: str) -> bool:
    return unit[-1].isdigit() and _NUMBER.fullmatch(unit) is not None


def _in_digits(number: re.Match[str]) -> str:
    tens, ten, ones = number.groups(default="")
    return f" {(10 * _DIGITS.index(tens or '一') if ten else 0) + _DIGITS.index(ones.replace('两', '二'))} "


def _read(text: str) -> Clause:
    clause = Clause()
    has_chinese = not text.isascii()
    words = _unit_pattern().findall(text)
    for index, word in enumerate(words):
        lowered = word.lower()
        if lowered in vocabulary.NAME_STARTS and _begins_with_a_thing(words[index + 1 : index + 3]):
            lowered += "_"  # Now it is in no list.
        if lowered in _SHAPING:
            clause.is_addition |= lowered in vocabulary.ADDITIONS
            # A lone capital is a name, as in "plan A".
            is_letter = word == "A" and (index > 0 or has_chinese)
            if not is_letter and _note_grammar(clause, lowered):
                continue
        if not clause.links and _is_past(lowered) and vocabulary.MEASURES.isdisjoint(clause.units[-1:]):
            clause.is_event = True  # but not in "retry failed jobs"
        units = vocabulary.SAME_AS.get(lowered) or (_plain(lowered),)
        if clause.units or units[0] not in ("i", "we"):  # Whose memory it is goes without saying.
            clause.units += units
        if word.isascii() and (has_chinese or not word.isalpha() or (index and word != lowered)):
            clause.names.add(units[-1])
    return clause


def _begins_with_a_thing(words: list[str]) -> bool:
    return "".join(words).lower().startswith(vocabulary.NAMED_THINGS)


def _is_past(word: str) -> bool:
    has_the_form = word in vocabulary.IRREGULAR_PAST or (word.endswith("ed") and not word.endswith("eed"))
    return has_the_form and word not in vocabulary.VOCABULARY


def _note_grammar(clause: Clause, word: str) -> bool:
    """Record a word that shapes the clause without being part of its content."""
    position = len(clause.units)
    if word in vocabulary.LINKS or word == ":":
        clause.links[position] = word
    elif word in vocabulary.CHANGES:
        clause.links[position] = word
        clause.announces_change = True
    elif word in vocabulary.PLACES:
        clause.places[position] = word
    elif word in vocabulary.SINCE_NOW:
        clause.is_recent = True
    elif word in vocabulary.PAST:
        clause.is_event = True
        return word in ("了", "已", "已经", "was", "were", "did")
    else:
        return word in vocabulary.FILLERS or word in _MARKUP
    return True


def _plain(word: str) -> str:
    is_plural = word[-1] == "s" and len(word) > 3 and word.isalpha() and word not in vocabulary.VOCABULARY
    if not is_plural or word.endswith(("ss", "us", "is", "https")):
        return _NUMERALS.get(word, word)
    return word[:-3] + "y" if word.endswith("ies") else word[:-1]
