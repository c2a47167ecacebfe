"""The words that name a secret, in code and in prose."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from dsh_memory.text.patterns import any_of, lazy_pattern

# How far from its label a value may stand.
REACH = 64


class Kind(Enum):
    PASSWORD = auto()  # chosen by a person, so any word may be one
    SECRET = auto()  # generated as a rule, but a configuration may hold any text
    TOKEN = auto()  # the word has other meanings, so the value must not look like a name
    KEY = auto()  # so common that only a long random value counts
    LOGIN = auto()  # a user name and a password may follow
    PHRASE = auto()  # a row of plain words


class Label(NamedTuple):
    start: int
    end: int
    kind: Kind
    is_ambiguous: bool  # "pass" and "pin" are verbs too, and `pwd` is a command

    @property
    def is_plain(self) -> bool:
        """The word can hardly mean anything but a secret."""
        return self.kind in (Kind.PASSWORD, Kind.SECRET, Kind.TOKEN) and not self.is_ambiguous


_KINDS = {
    re.sub("(?<=.)_", " ", name): kind
    for kind, names in {
        Kind.PASSWORD: "password passwd passphrase passcode storepass keypass requirepass "
        "pass pwd pw psk pin recovery_code backup_code access_code door_code unlock_code "
        "密码 密碼 口令 授权码 授權碼 验证码 解锁码 恢复码 提取码 "
        "访问码 备用码 账密 帐密 mima pasword passw0rd passwort contraseña パスワード 비밀번호 пароль",
        Kind.SECRET: "secret 密钥 密鑰 秘钥 金鑰 私钥 私鑰",
        Kind.TOKEN: "token credential auth sessid sessionid _session cookie 令牌 凭证 凭据 激活码",
        Kind.KEY: "key sk salt",
        Kind.LOGIN: "login log_in sign_in creds 账号 帐号 账户 用户名 登录",
        Kind.PHRASE: "mnemonic phrase 助记词",
    }.items()
    for name in names.split()
}


def _ending(name: str) -> str:
    if name.endswith("pass"):
        return "(?!word|wd|phrase)"  # so that `storePassword` is read to its end
    is_short = len(name) < 4 and name != "key" and name.isascii()
    return "(?!(?!s(?![a-z]))[a-z])" if is_short else ""


_ANY_NAME = lazy_pattern(any_of(_KINDS, _ending))
# These also end ordinary words: bypass, spin, monkey, task.
_WHOLE_WORDS = frozenset({"pass", "pw", "psk", "pin", "auth", "key", "sk", "salt"})
_AMBIGUOUS = frozenset({"pass", "pin", "pwd", "验证码"})
_BEFORE_SECRET_KEY = lazy_pattern(
    r"(?:api|access|secret|private|app|auth|account|master|license|signing|encryption|subscription|client"
    r"|admin|service|session|shared|ssh|jwt|aes|hmac|deploy|recovery|product)[ _.-]?\Z"
)
_BEFORE_PUBLIC_KEY = lazy_pattern(
    r"(?:pub|public|publishable|primary|foreign|cache|idempotency|partition|sort|object|row|site|host|gpg"
    r"|s3|redis|dedup|lock|page|next|continuation|design|缓存|幂等|分页)[ _.-]?的? ?\Z"
)


def labels_in(text: str, lowered: str) -> Iterator[Label]:
    for match in _ANY_NAME.finditer(lowered):
        start, end = match.span()
        before = lowered[max(start - 16, 0) : start]
        if kind := _kind(text, match[0], before, start, end):
            yield Label(start, end, kind, match[0] in _AMBIGUOUS and before[-1:] not in ("_", "-", "."))


def _kind(text: str, name: str, before: str, start: int, end: int) -> Kind | None:
    if name.isascii() and re.match(r"(?!s(?![a-z]))[a-z]", text[end : end + 2]):
        return None
    if name == "key" and _BEFORE_SECRET_KEY.search(before):
        return Kind.SECRET
    starts_hump = text[start].isupper() and text[start - 1 : start].islower()
    if name in _WHOLE_WORDS and "a" <= before[-1:] <= "z" and not starts_hump:
        return None
    if name in ("key", "token") and _BEFORE_PUBLIC_KEY.search(before):
        return None
    return Kind.TOKEN if text.endswith("_KEY", 0, end) else _KINDS[name]
