"""Messages that carry nothing of their own: acknowledgements, "go on" and slash commands."""

import re
from functools import cache, lru_cache

from dsh_memory.text.cues import phrases_in, read_lists
from dsh_memory.text.fold import fold

_MAX_BARE_CHARS = 80
_MAX_PROMISE_CHARS = 160
_PROMISE = re.compile(
    r"(?i:\b(?:report back|get back to you|let you know (?:when|once|as soon)|one moment|working on it"
    r"|looking into it|(?:started|launched|asked|spawned) an? (?:background |sub-?)agent))"
    r"|稍[后等候]|正在(?:查|处理|分析|排查)|(?:出来|完成|结束)[之以]?后.{0,4}(?:告诉|汇报|通知|回复)"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_SLASH_COMMAND = re.compile(r"/([A-Za-z][A-Za-z0-9_:-]{0,60})(?:\s|$)")
_ROOT_FOLDERS = frozenset(
    phrases_in("app bin boot data dev etc home lib media mnt opt proc root sbin srv sys tmp users usr var")
)


def is_acknowledgement(text: str) -> bool:
    """Nothing but thanks, greetings, assent, "go on" or emoji. Such a message is not worth storing."""
    return _consists_of(text, "go_on", "assent", "courtesy", "padding")


def is_refusal(text: str) -> bool:
    """A prompt such as "no thanks" or 不用了, which turns down an offer. As a reply it is an answer."""
    return _consists_of(text, "refusal", "courtesy", "padding") and not is_acknowledgement(text)


def is_continuation(text: str) -> bool:
    """A prompt such as 继续, "ok" or "try again", which carries on the request before it."""
    return _consists_of(text, "go_on", "assent", "padding") and not _consists_of(text, "padding")


def is_yes(text: str) -> bool:
    return bool(text) and _consists_of(text, "yes")


def promises_answer(reply: str) -> bool:
    """A short reply that only says that the real one will follow."""
    return len(reply) <= _MAX_PROMISE_CHARS and _PROMISE.search(reply) is not None


def is_slash_command(text: str) -> bool:
    """True of "/compact now", and not of "/etc/hosts is wrong" or "/tmp is full"."""
    command = _SLASH_COMMAND.match(text.lstrip())
    return command is not None and command[1].lower() not in _ROOT_FOLDERS


def _consists_of(text: str, *groups: str) -> bool:
    if len(text) > _MAX_BARE_CHARS:
        return False
    rest, phrase = _words_of(text), _phrase(groups)
    position = 0
    while position < len(rest):
        match = phrase.match(rest, position)
        if not match:
            return False
        position = match.end()
    return True


@lru_cache(maxsize=1)
def _words_of(text: str) -> str:
    return _NOT_LETTERS.sub(" ", fold(text).replace("'", "").replace("’", "")).strip()


@cache
def _phrase(groups: tuple[str, ...]) -> re.Pattern[str]:
    phrases = [phrase for group in groups for phrase in phrases_in(read_lists("bare_messages")[group])]
    phrases.sort(key=len, reverse=True)
    return re.compile(f"(?:{'|'.join(phrases)})(?:(?<![a-z])|(?![a-z])) ?")
