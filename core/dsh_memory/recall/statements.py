"""What kind of statement a memory is, by its wording."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from dsh_memory.model.memory import ASSISTANT_LABEL, Memory, split_episode
from dsh_memory.recall import cues
from dsh_memory.text.fold import fold

_CHORE_REPLY_BYTES = 120
_REMEMBERED = 4096


def _any_of(*patterns: str) -> Callable[[str], bool]:
    """Apart, and each with a literal or one class at its start, patterns scan several times faster."""
    searches = [re.compile(pattern).search for pattern in patterns]

    def is_in(text: str) -> bool:
        return any(search(text) for search in searches)

    return is_in


# English patterns start with what precedes a word, so a text is given a space at its start.
_WHEN = _any_of(
    r"[0-9](?:[年月日号点:]| ?[ap]m\b)",
    "[周期][一二三四五六日天末]",
    "[昨今明前后去][天年晚]",
    "[上下]个?[周月]",
    r"\W(?:yesterday|today|tomorrow|tonight|ago|recently|since|last \w+|next \w+|this \w+|every \w+|"
    r"weekend|19\d\d|20\d\d|years|months|weeks)\b",
    r"days?\b(?<! day)(?<! days)",
)
_DURATION = _any_of(
    r"[0-9一二两三四五六七八九十半每](?: ?个?(?:毫?秒|分钟|小时|天|周|星期|月|年)|[ -]?(?:m?s|sec|min|h)\b)",
    r"\W(?:second|minute|hour|day|week|month|year)(?:s|ly)?\b",
)
_NUMBER = _any_of(
    "[0-9０-９两三四五六七八九十百千万]", r"\W(?:two|three|four|five|six|seven|eight|nine|ten|twice)\b"
)
_CHANGE = _any_of(
    "[迁搬切调升降缩延提抬扩][到至为]",
    r"改[为用回走由在]|换[为用回]|迁移到|调整[为到成]|升级[到为]|缩短|延[长期]|不再|不用[^,。]{0,6}了|弃用|废弃|作废|"
    r"停用|下线|取代|替代|今后|起改|原来的|原先|旧|更正|推[迟后]|提前|接手|交给|离职|放宽|收紧|生效|删[除了掉]|移除|"
    r"从.{1,24}[改调换迁降提]",
    r"[改更]名|改叫|取消(?:[了掉\W]|$)|已取消|砍掉|撤[回掉销下]|回[滚退][了到]|恢复[成原]|[过到]期了|停[了掉办]|"
    "叫停|搁置|暂停|终止|关[停掉闭]了|禁用|"
    "[被已]封|不[干做续要]了|不让|退休|转岗|调[走去]|走了|接[替她他]|顺延|延[到至后]|[记数搞弄算写]错|是错的|其实|"
    "真正|现[为已]|[涨降]价|拆了",
    r"\W(?:no longer|any ?more|instead|rather than|from (?:now|here) on|going forward|as of|effective|"
    r"switch(?:ed|ing)|swapped|migrated|ported|upgraded|dropp(?:ed|ing)|deprecated|retired|removed|deleted|"
    r"bumped|raised|lowered|increased|reduced|cut|doubled|halved|widened|trimmed|slipped|postponed|"
    r"correction|used to|t(?:ook|aken|akes) over|gone|old|"
    r"from \S+(?: \S+){0,3} to|mov(?:ed|ing) .{0,30}\boff)\b",
    r"\W(?:renamed?|now called|scrapped|shelved|abolished|called off|revert(?:ed)?|undo|rolled back|banned|"
    r"stopped|discontinued|ended|no more|ditched|pushed (?:back|to)|rescheduled|quit|resigned|last day|"
    r"handed|turn(?:s|ed) out|after all|actually|corrected|mistake|was wrong|superseded|(?:is|are) forbidden|"
    r"has left|left (?:the|us|in|last|for))\b",
    # Ahead of a noun these only describe it: "expired tokens".
    r"\W(?:cancell?ed|abandoned|expired|lapsed|revoked|delayed)"
    r"(?! (?!(?:the|our|it|in|on|and|by|to|last)\b)\w)",
)
# These tell of any small edit too.
_EDIT = _any_of(
    "改[成到]|换[成到了]|挪到|变[成为更]|替换|以后|现在|之前的|不对",
    r"\W(?:now|mov(?:ed|ing)|changed|replac(?:ed|es|ing)|renamed)\b",
)
# A number that is no part of a name, and the start of its unit.
_AMOUNT = re.compile(r"([0-9](?<![a-z0-9.].)[0-9]*(?:[.,][0-9]+)*) ?(%|:(?=\d)|个?[一-鿿]|[a-z]{1,3}|)")
# The start of the value that a change leaves behind: "from 3 to 8", 从百度切到高德, "instead of JSON".
_FORMER_VALUE = re.compile(
    r"[从由] ?([a-z0-9]+|[一-鿿]{2})[^,。]{0,12}?[改调换切迁降提缩延放收到]|"
    r"\bfrom (?:the )?([a-z0-9]+)\S{0,40}(?: \S+){0,3} to\b|(?:instead of|rather than) (?:the )?([a-z0-9]+)"
)
_SPACED_WORD = re.compile("[a-z0-9]+")
_NEW_STATE = re.compile(r"^.{0,24}[^好完过]了(?:\W|$)")
_CURRENCIES = "$£¥€"
_RULE = _any_of(
    "必须|一律|统一|禁止|不要|不能|不许|别用|只能|只用|务必|记住|约定|规范|"
    "规定|习惯|喜欢|偏好|以后|每次|否则|不然|原因|因为|根因",
    r" (?:always|never|must|don't|do not|prefer|remember|convention|"
    r"rule|only|every|otherwise|because|cause)\b",
)
_REMEDY = _any_of(
    "原因|所致|导致|解决|恢复|即可|就好|后正常|救回", r"\W(?:fix|because|cause|solved|workaround)"
)


@lru_cache(maxsize=_REMEMBERED)
def tells_when(text: str) -> bool:
    return _WHEN(" " + text.lower())


@lru_cache(maxsize=_REMEMBERED)
def tells_how_long(text: str) -> bool:
    return _DURATION(" " + text.lower())


def tells_number(text: str) -> bool:
    return _NUMBER(" " + text)


class Wording(NamedTuple):
    announces_change: bool
    hints_at_change: bool  # true whenever it announces one
    answers_a_question: bool
    is_new_state: bool  # a short clause that ends in 了 says that things are otherwise now
    numbers: set[str]
    units: set[str]
    former_values: list[str]
    folded: str

    def holds_any(self, values: list[str]) -> bool:
        words = _SPACED_WORD.findall(self.folded)
        return any(value in (words if value.isascii() else self.folded) for value in values)


@lru_cache(maxsize=256)
def wording_of(text: str) -> Wording:
    """What shows whether a text changes another, or may be changed."""
    prompt, reply = map(fold, split_episode(text))
    folded = f" {prompt} {reply}"
    announces, amounts = _CHANGE(folded), _AMOUNT.findall(folded)
    return Wording(
        announces,
        announces or _EDIT(folded),
        bool(reply) and cues.is_question(prompt),
        not reply and _NEW_STATE.search(prompt) is not None,
        {number for number, _ in amounts},
        {*(unit for _, unit in amounts if unit), *filter(folded.__contains__, _CURRENCIES)},
        list(map("".join, _FORMER_VALUE.findall(folded))),
        folded,
    )


@lru_cache(maxsize=_REMEMBERED)
def tells_rule(text: str) -> bool:
    """A convention, or the cause of something."""
    return _RULE(" " + text.lower())


def tells_a_fix(text: str) -> bool:
    """Of a fault that was met, as against what is done about faults in general."""
    prompt, reply = split_episode(text.lower())
    was_met = reply and cues.REPORTS_A_FAULT.search(prompt) and not cues.ASKS.search(prompt)
    return bool(was_met) or _REMEDY(f" {prompt} {reply}")


def leaves_a_question(text: str) -> bool:
    """It asks something, and holds no reply."""
    return ("?" in text or "？" in text) and ASSISTANT_LABEL not in text


def only_asks(text: str) -> bool:
    return text.endswith(("?", "？")) and ASSISTANT_LABEL not in text


def is_chore(memory: Memory) -> bool:
    """A small job, done and briefly reported, which nobody will need to hear of again."""
    return memory.kind == "episode" and _tells_chore(memory.text)


@lru_cache(maxsize=_REMEMBERED)
def _tells_chore(episode: str) -> bool:
    prompt, reply = split_episode(episode)
    if len(reply.encode(errors="replace")) > _CHORE_REPLY_BYTES or tells_rule(episode):
        return False
    return bool(cues.SETS_A_TASK.search(prompt.lower()) or cues.ABOUT_WHAT_IS_SHOWN.search(prompt.lower()))
