"""What kind of statement a memory is, by its wording."""

import re
from functools import lru_cache

from dsh_memory.model.memory import ASSISTANT_LABEL, Memory, split_episode
from dsh_memory.recall import cues
from dsh_memory.text.fold import fold

_CHORE_REPLY_BYTES = 120
_REMEMBERED = 4096
_SENTENCE = re.compile(r"(?:[^\n。！？.!?]|\.(?=\S))+")
_WHEN = re.compile(
    r"\d[年月日号点:]|[周期][一二三四五六日天末]|[昨今明前后去][天年晚]|[上下]个?[周月]|"
    r"\b(?:yesterday|today|tomorrow|tonight|ago|recently|since|(?:last|next|this|every) \w+|[a-z]+days?|"
    r"weekend|(?:19|20)\d\d|\d+ ?[ap]m|years|months|weeks)\b"
)
_DURATION = re.compile(
    r"[\d一二两三四五六七八九十半每](?: ?个?(?:毫秒|秒|分钟|小时|天|周|星期|月|年)|[ -]?(?:m?s|sec|min|h)\b)"
    r"|(?:second|minute|hour|day|week|month|year)(?:s|ly)?\b"
)
# Each is two patterns, because one that starts with a character class is scanned many times faster.
_NUMERAL = re.compile("[0-9０-９两三四五六七八九十百千万]")
_NUMBER_WORD = re.compile(r" (?:two|three|four|five|six|seven|eight|nine|ten|twice)\b")
_CHANGE_IN_CHINESE = re.compile(
    r"改[成为用到回走由]|换[成为用到回了]|[迁搬挪切调升降缩延提][到至成为](?<!压缩成)|迁移到|"
    r"调整[为到成]|升级[到为]|变[成为更]|[缩延][短长]到|"
    r"不再|不用了|弃用|废弃|作废|停用|下线|取代|替[换代]|以后|今后|起改|"
    r"现在[是用走在由]|原来的|之前的|更正|不对|推迟|延期|接手"
)
_CHANGE_IN_ENGLISH = re.compile(
    r"\W(?:no longer|any ?more|instead|from now on|going forward|switch(?:ed|ing)|mov(?:ed|ing)|changed|"
    r"migrated|replac(?:ed|es|ing)|renamed|bumped|raised|lowered|increased|reduced|upgraded|dropp(?:ed|ing)|"
    r"deprecated|retired|now|used to|correction|slipped|postponed|t(?:ook|aken|akes) over)\b"
)
_RULE_IN_CHINESE = re.compile(
    "必须|一律|统一|禁止|不要|不能|不许|别用|只能|只用|务必|记住|约定|规范|"
    "规定|习惯|喜欢|偏好|以后|每次|否则|不然|原因|因为|根因"
)
_RULE_IN_ENGLISH = re.compile(
    r" (?:always|never|must|don't|do not|prefer|remember|convention|"
    r"rule|only|every|otherwise|because|cause)\b"
)


@lru_cache(maxsize=_REMEMBERED)
def tells_when(text: str) -> bool:
    return bool(_WHEN.search(text.lower()))


@lru_cache(maxsize=_REMEMBERED)
def tells_how_long(text: str) -> bool:
    return bool(_DURATION.search(text.lower()))


def tells_number(text: str) -> bool:
    return bool(_NUMERAL.search(text) or _NUMBER_WORD.search(text))


@lru_cache(maxsize=_REMEMBERED)
def changes_told(text: str) -> str:
    """The sentences that say that something is different now."""
    if not _tells_change(fold(text)):
        return ""
    return "\n".join(sentence for sentence in _SENTENCE.findall(text) if _tells_change(fold(sentence)))


def _tells_change(folded: str) -> bool:
    in_chinese = not folded.isascii() and _CHANGE_IN_CHINESE.search(folded)
    return bool(in_chinese or _CHANGE_IN_ENGLISH.search(" " + folded))


@lru_cache(maxsize=_REMEMBERED)
def tells_rule(text: str) -> bool:
    """A convention, or the cause of something."""
    return bool(_RULE_IN_ENGLISH.search(" " + text.lower()) or _RULE_IN_CHINESE.search(text))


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
