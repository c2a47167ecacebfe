"""Secrets that their place gives away: in a URL, a header, a command or a key file."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_keys import decoded_text
from dsh_memory.text.secret_values import (
    CODE_WITH_SYMBOLS,
    WORD,
    Span,
    has_every_kind,
    is_real,
    looks_like_password,
    looks_random,
)

_ARGUMENT = rf"""(?:"([^"\n]{{1,200}})"|'([^'\n]{{1,200}})'|((?!-){WORD}{{1,200}}))"""
_ON_THE_LINE = r"(?:[^\n|;]|(?<=\\)\n){0,200}?"
_SUPERUSER = r"(?a)(?<![\w/.-])(?:root|[Aa]dmin(?:istrator)?)"
_KEY_LINE = (
    r"(?:(?:\s|\\[nr]){1,20}(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,100}"
    r"|[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]{1,15}(?=\s{0,20}(?:-----|\\n|\Z|…|\.\.\.)|\n[A-Za-z0-9+/=]{16})))"
)
_INNER_SYMBOL = lazy_pattern(r"(?a)[!@#$](?<=\w.)[\w!@#$]")
_MIXED_WORD = lazy_pattern(r"(?a)(?<![\w!@#$%^&*./\\-])[\w!@#$%^&*]{8,40}(?![\w!@#$%^&*(/-]|\.\w)")


def _is_bearer(value: str) -> bool:
    return is_real(value) and (looks_random(value) or bool(re.search(r"[A-Za-z]\d|\d[A-Za-z]|\d{5}", value)))


class _Rule(NamedTuple):
    cues: str  # split at `|`; the lower-case text must hold one
    pattern: str  # its last matched group is the secret
    is_secret: Callable[[str], object] = is_real
    needs_flag: bool = False  # it matches only where " -" stands


_RULES = (
    _Rule(
        "private key",
        rf"(-----BEGIN [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----(?:[A-Za-z0-9+/=]{{16,}}|{_KEY_LINE})"
        rf"{_KEY_LINE}*(?:(?:\s|\\[nr]){{0,20}}-----END [A-Z0-9 ]{{0,40}}-----)?)",
    ),
    _Rule("private-lines", r"Private-Lines: \d+\s\s?([A-Za-z0-9+/=]{16,}(?:\s\s?[A-Za-z0-9+/=]{16,})*)"),
    _Rule("://", r"(?a)://[\w.%+@-]{0,100}:(?!\d{1,5}[/?#])((?!/)[!#-&(-+\--~]{1,200})@[\w\[$-]"),
    _Rule("://", r"(?a)://([\w-]{20,200})@", looks_random),
    _Rule(
        "hook|ftqq|day.app",
        r"(?ai)(?:hooks\.slack\.com/(?:services|workflows|triggers)/|discord(?:app)?\.com/api/webhooks/"
        r"|/bot/v2/hook/|\.office\.com/webhook(?:b2)?/|hooks\.zapier\.com/hooks/catch/|sctapi\.ftqq\.com/"
        r"|api\.day\.app/)([\w/@+-]{12,})",
        lambda path: re.search(r"\d", path) and not re.search(r"(?i)x{8}", path),
    ),
    _Rule("://", r"(?ai)[?&](?:sign?|(?:x-amz-)?signature|code|ticket)=([\w%+/=.-]{20,})", looks_random),
    _Rule("@tcp(", r"(?a)\w:([!-9;-~]{1,100})@tcp\("),
    _Rule("jdbc:|sqlplus", r"(?a)(?:thin:|sqlplus )\w{1,40}/([!-~]{1,100})@"),
    _Rule("bearer", r"(?ai)bearer[ :]{1,3}([\w~+/=-][\w.~+/=-]{4,}[\w~+/=-])", _is_bearer),
    _Rule("basic", r"(?i)basic ([A-Za-z0-9+/]{6,}={0,2})", lambda value: ":" in decoded_text(value)),
    _Rule(
        "authorization",
        r"""(?ai)authorization["']?\s?[:=]\s?["']?(?:[a-z-]{3,10} )?(?!AWS4-)([\w.~+/=:-]{12,})""",
        _is_bearer,
    ),
    _Rule("mysql|mariadb", rf"(?:mysql|mariadb){_ON_THE_LINE} -p(?!\d+:\d){_ARGUMENT}", needs_flag=True),
    _Rule(
        "sshpass|mongo| login",
        r"(?:sshpass|(?<![/\w-])(?<!-name )mongo(?:sh|dump|restore|export|import)?(?= )"
        rf"|(?:docker|podman|az|oc|helm registry) login){_ON_THE_LINE} -p ?(?!\d+:\d){_ARGUMENT}",
        needs_flag=True,
    ),
    _Rule("redis-cli", rf"redis-cli{_ON_THE_LINE} (?:-a|AUTH|auth) {_ARGUMENT}"),
    _Rule(
        "sqlcmd|zip |ipmitool",
        rf"(?:sqlcmd|zip|ipmitool) (?:{_ON_THE_LINE} )?-P ?{_ARGUMENT}",
        needs_flag=True,
    ),
    _Rule("ldap", rf"ldap[a-z]{{3,8}} (?:{_ON_THE_LINE} )?-w {_ARGUMENT}", needs_flag=True),
    _Rule(
        "rabbitmqctl", rf"rabbitmqctl (?:add_user|change_password|authenticate_user) \S{{1,100}} {_ARGUMENT}"
    ),
    _Rule(  # a line of .pgpass
        ":543|:6432:|:*:",
        rf"(?a):(?:543[23]|6432|\*):[\w*-]{{1,64}}:[\w.@*-]{{1,64}}:({WORD}{{4,200}})",
    ),
    _Rule("net user", rf"net user \S{{1,100}} (?![/*]){_ARGUMENT}", looks_like_password),
    _Rule("wpa_passphrase", rf"""wpa_passphrase (?:"[^"\n]{{1,64}}"|\S{{1,64}}) {_ARGUMENT}"""),
    _Rule(
        "smbclient|lftp",
        rf"(?:smbclient|lftp){_ON_THE_LINE} -[Uu] ?[\w.@/-]{{1,100}}[%,]{_ARGUMENT}",
        needs_flag=True,
    ),
    _Rule("mc alias set", rf"mc alias set (?:\S{{1,200}} ){{3}}{_ARGUMENT}"),
    _Rule("openssl", rf"openssl (?:enc|aes){_ON_THE_LINE} -[kK] {_ARGUMENT}", needs_flag=True),
    _Rule(" login", r"(?a)(?<![\w-])(?:wandb|vault|cargo|swanlab) login ([\w.-]{20,200})", looks_random),
    _Rule("auth ", rf"(?m)(?:^|> )AUTH (?:\w{{1,40}} )?({WORD}{{6,200}})$", looks_like_password),
    _Rule("root|admin", rf"{_SUPERUSER}(?: ?/ ?| {{1,4}})(\w{{1,20}}[!@#$%^&*]\w{{1,20}})", has_every_kind),
    _Rule(
        "登录|login|log in|sign in",
        rf"{_SUPERUSER}(?: ?/ ?| ?和 ?| and )([A-Za-z]{{3,20}}\d{{2,10}})(?![\w/-]|\.\w)",
        looks_like_password,
    ),
    _Rule("securestring", rf"""(?i)ConvertTo-SecureString (?:-String )?(?=["']){_ARGUMENT}"""),
    _Rule("7z |rar ", rf"(?:7z|rar) [aex] (?:{_ON_THE_LINE} )?-p{_ARGUMENT}", needs_flag=True),
    _Rule(
        "htpasswd",
        rf"htpasswd -[a-zB]{{0,4}}b[a-zB]{{0,4}} (?:\S{{1,100}} ){{1,2}}{_ARGUMENT}(?! ?[!-~])",
        needs_flag=True,
    ),
    _Rule("curl", rf"""curl{_ON_THE_LINE}\s(?:-u|--user)[ =]?["']?[\w.@-]{{1,100}}:({WORD}{{1,200}})"""),
    _Rule(
        "sudo -s|chpasswd|-stdin",
        r"""echo ["']?(?:\w{1,32}:)?([^\s"']{1,200})["']? ?\| ?"""
        rf"(?:sudo -S|(?:sudo )?chpasswd|{_ON_THE_LINE}-stdin)",
    ),
    _Rule("identified ", rf"""(?i)identified (?:with \w{{1,40}} )?by (?:password )?(?=["']){_ARGUMENT}"""),
    _Rule(
        "requirepass|masterauth",
        rf"""(?:requirepass|masterauth) (?=["']|{WORD}{{0,40}}[\d!@#$]|\w{{1,40}}(?:\n|\Z)){_ARGUMENT}""",
    ),
    _Rule(
        "auth|login(|getconnection|credential",
        r"""(?i)(?:auth ?= ?|Basic_?Auth|\.auth|\.login|getConnection|Credentials?)\((?:[^,\n]{1,200}, ?)?"""
        r"""["'][^"'\n]{1,100}["'], ?["']([^"'\n]{1,200})["']\)""",
    ),
    _Rule("$", r"(\$(?:2[aby]|argon2i?d?|apr1|[156y])\$[A-Za-z0-9./+$=,]{20,})"),
)
_CUED = [(cue, rule) for rule in _RULES for cue in rule.cues.split("|")]
_RULES_BY_CUE = {cue: [rule for each, rule in _CUED if each == cue] for cue, _ in _CUED}
# Most texts hold no command line, and are spared the search for the commands' names.
_CUES_WITHOUT_A_FLAG = tuple(dict.fromkeys(cue for cue, rule in _CUED if not rule.needs_flag))


def formatted_secrets(text: str, lowered: str) -> Iterator[Span]:
    cues = [cue for cue in (_RULES_BY_CUE if " -" in text else _CUES_WITHOUT_A_FLAG) if cue in lowered]
    for rule in {rule for cue in cues for rule in _RULES_BY_CUE[cue]}:
        for match in re.finditer(rule.pattern, text):
            group = match.lastindex or 0
            if rule.is_secret(match[group]):
                yield match.span(group)
    if "cookie" in lowered:
        yield from _cookies(text)
    if _INNER_SYMBOL.search(text):
        yield from _mixed_passwords(text)


def _mixed_passwords(text: str) -> Iterator[Span]:
    for match in _MIXED_WORD.finditer(text):
        word = match[0]
        if _INNER_SYMBOL.search(word) and has_every_kind(word) and not CODE_WITH_SYMBOLS.fullmatch(word):
            yield match.span()


def _cookies(text: str) -> Iterator[Span]:
    header = r"""(?ai)cookies?["']?[ :=：是为]{1,4}["'`]?((?:[\w.-]{1,60}=[!#-&(-:<-_a-~]*(?:; ?)?)+)"""
    for match in re.finditer(header, text):
        for pair in re.compile(r"([^=; ]+)=([^; ]*)").finditer(text, *match.span(1)):
            signs_in = re.search(r"(?i)sess|sid|auth|token|jwt|login", pair[1]) and len(pair[2]) >= 6
            if (signs_in or looks_random(pair[2])) and is_real(pair[2]):
                yield pair.span(2)
