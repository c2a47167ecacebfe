"""Standing preferences and decisions in a prompt, told from one-off requests and complaints."""

import re
from functools import cache

from dsh_memory.text.clipping import clip
from dsh_memory.text.cues import read_lists
from dsh_memory.text.fold import fold
from dsh_memory.text.passages import Passage, join_passages, read_passages
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.sentences import has_chinese
from dsh_memory.text.statement import is_question

MAX_RULE_CHARS = 200
# People state rules before or after a paste, and what they paste is full of other people's.
_EDGE_PASSAGES = 6
_QUOTED = lazy_pattern(r'`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」')
_GOES_ON = (":", "：", ";", "；")


def standing_rule(prompt: str) -> str:
    """The sentences in which the person lays down how things are to be done, or ""."""
    passages = read_passages(prompt)
    if len(passages) > 2 * _EDGE_PASSAGES:
        passages = passages[:_EDGE_PASSAGES] + passages[-_EDGE_PASSAGES:]
    if passages and _matches("handed_over", fold(passages[0].text)):
        return ""
    rule: list[Passage] = []
    for before, passage in zip([None, *passages], passages, strict=False):
        follows = rule and before is rule[-1] and (rule[-1].cut or rule[-1].text.endswith(_GOES_ON))
        is_listed = passage.role == "point" and passage.lead_in in rule
        if (
            follows
            or is_listed
            or (passage.role not in ("code", "setting") and _lays_down_rule(passage.text))
        ):
            rule.append(passage)
    return clip(join_passages(rule), MAX_RULE_CHARS)


def makes_a_choice(sentence: str) -> bool:
    """True of "let's go with Redis". The name tells it from "let's go with a loop", which is for today."""
    return _matches("choice", sentence)


def _lays_down_rule(sentence: str) -> bool:
    plain = fold(_QUOTED.sub('"x"', sentence)).replace("’", "'")
    is_rule = _matches("english", plain) or (has_chinese(plain) and _matches("chinese", plain))
    if not (is_rule or makes_a_choice(sentence)):
        return False
    is_explicit = _matches("from_now_on", plain)
    if is_question(_pattern("whatever").sub("", plain)):
        return is_explicit and _matches("polite_request", plain)
    return not _matches("undecided", plain) and (is_explicit or not _matches("one_off", plain))


def _matches(name: str, text: str) -> bool:
    return _pattern(name).search(text) is not None


@cache
def _pattern(name: str) -> re.Pattern[str]:
    lists = read_lists("standing_rules")
    alternatives = "|".join(lists[name].strip().splitlines())
    return re.compile(re.sub("<([a-z_]+)>", lambda part: lists["parts"][part[1]], alternatives))
