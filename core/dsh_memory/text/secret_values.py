"""Tells a value that could be a secret from a name, a placeholder or an ordinary word."""

import re
from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern

MASK = "[REDACTED]"
Span = tuple[int, int]
WORD = r"[!#-&(-_a-~]"  # printable ASCII but quotes
JOINED_NAME = lazy_pattern(
    r"(?:[a-z]{2,}\d?|[A-Z]{2,}\d?)(?:[-_.:](?:[a-z]+|[A-Z]+|[a-z]?\d{1,4})){1,8}|\S* .*"
)
# An issue, a version, a Java object or method, a spreadsheet cell, variables, or a user at a host.
CODE_WITH_SYMBOLS = lazy_pattern(
    r"\w+#\d+|\w+@v?\d\d?|\w+@[0-9a-f]{7,8}|\w+[#$][A-Za-z_]+\d?|\w+!\$?[A-Z]+\$?\d+|\$\w+\$\w+"
    r"|\w+@[A-Za-z]+\d{0,2}|\w+(?:\$\w+)*\$\d+|.*@@.*"
)

# Stands for a value, or says where one is kept.
_PLACEHOLDER = lazy_pattern(r"""(?x)
    \$\{.* | \$\(.* | \$[A-Z_][A-Z0-9_]* | \$[a-z_]+(?:[A-Z][a-z]+)* | \$(?:[A-Z][a-z]+)+ | \$env:\w+ | \$\d
  | %\w+% | %[sdv] | %\(\w+\)s | \#?\{.*\} | \{\{.* | <.*> | <[a-zA-Z%?][a-zA-Z_=-]* | \[[^\d]*\]
  | :[a-z_]+ | @[a-z_]+ | ![A-Za-z]+ | __\w+__ | \W*
  | (?:[A-Za-z]{1,10}[-_]){0,3}(?:[xX*•.…_-]{3,}|0{12,}|[0-]{36}) | \S{0,12}(?:\*{3}|\.\.\.|…)\S{0,8}
  | (?i:(?:[a-z]{1,6}[-_])?(?:your|insert|enter|replace|put|paste)[a-z_ -]{2,50} | [a-z_-]{1,40}[-_]here
      | null|nil|none|true|false|undefined|yes|no|on|off|n/a|todo|tbd|redacted|placeholder|example
      | (?:the|my|new|old|db|user)?[-_]?(?:password|passwd|pass|pwd|token|secret|api[-_]?key|key) )
""")
# Code that fetches the value, or the place where it lives.
_REFERENCE = lazy_pattern(r"""(?x)
    [A-Za-z_$]+(?:\d{1,3}[A-Za-z_]*)?(?:(?:\??\.|::|->)[A-Za-z_]+(?:\d{1,3}[A-Za-z_]*)?)*[(\[<].*
  | [A-Za-z_$]+\d?(?:(?:\??\.|::|->)[A-Za-z_]+)+[!?]?
  | [\w.]*(?:Private|Public)Key.* | Secret(?:Str|Bytes) | \*\([a-z]+\)\*
  | (?:process\.env|import\.meta|os\.environ|secrets|env|var|settings|config|self|this)\..*
  | [a-z][a-z0-9+]{1,15}://.* | arn:.* | (?:~|\.{1,2}|\$\w+|%\w+%)[/\\].* | [A-Za-z]:\\.*
  | /?[a-z_.][a-z0-9_.-]*(?:/[a-z0-9_.-]{1,24})*/[a-z_.-]+\d?/? | /[a-z]+(?:/[\w.-]{1,24})*
  | [\w./-]+\.(?:pem|key|pub|json|ya?ml|toml|txt|env|md|py|[jt]sx?|go|rs|java|sh|conf|ini|p12|crt)(?::\d+)?
  | [\w.+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}
""")
# Words with digits that come up in talk about secrets.
_TECHNICAL = lazy_pattern(r"""(?xi)
    (?=.*\d)(?:(?:hmac|sha3?|md|aes|rsa|des|sm|hs|rs|es|ps|ed|x|p|secp|utf|base|pkcs|pbkdf|argon|blake|chacha
        |poly|oauth|tls|ssl|http|ipv|fido|scram|crc|u?int|float|iso|rfc|cve|gcm|cbc|ecb|ctr|cl|o|id_ed|bcrypt)
       [-_\#v]?(?:25519|\d{0,4})(?:\.\d{1,2}){0,2}(?:id|k1|r1|k|[bdis])?[-_/+]?){1,4}
  | (?:pg|postgres|postgresql|mysql|redis|python|node|java|win|windows|ubuntu|gpt|auth)-?\d\d?(?:\.\d\d?){0,2}
  | [a-z]+\d+-[a-z]+ed | 1password | k[38]s | i18n | [23]fa | 3des | \w+_sha\d+(?:_password)?
  | v?\d+(?:\.\d+)+(?:[-:]\w+)? | \d{4}[-/]\d\d?[-/]\d\d?(?:T[\d:.+Z]+)? | \d\d?:\d\d(?::\d\d)?
  | \d{1,4}(?:[-~]\d{1,4})?\+?-?(?:ms|s|m|h|d|k|[kmg]b|mins?|bits?|bytes?|char(?:acter)?s?
       |digits?|days?|hours?)
  | \d{1,3}[-~]\d{1,3} | \#\d+
""")
_UNIT = lazy_pattern(
    r"(?i) ?(?:[位个天次秒分小字年月条种行]|char|digit|bit|byte|day|second|time|token|iteration|round)"
)
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}


def is_placeholder(value: str) -> bool:
    return MASK[1:-1] in value or (len(value) < 200 and _PLACEHOLDER.fullmatch(value) is not None)


def is_real(value: str) -> bool:
    return not is_placeholder(value)


def is_literal(value: str) -> bool:
    """Of an unquoted word: it is neither code nor the name of a file, an algorithm or a size."""
    if is_placeholder(value):
        return False
    return len(value) >= 200 or not (_REFERENCE.fullmatch(value) or _TECHNICAL.fullmatch(value))


def looks_random(value: str) -> bool:
    """Generated strings change between digits, capitals and small letters far more often than names do."""
    if len(value) < 12 or not re.search(r"[0-9A-Z]", value):
        return False
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", value)
    length = sum(map(len, runs))
    separators = sum(map(value.count, "-_./: "))
    if length < 12 or separators * 4 > length:
        return False
    if length >= 24 and re.fullmatch(r"[0-9a-fA-F-]+", value):
        return True
    changes = len(runs) - separators
    if changes < 0.2 * length:
        return False
    in_words = sum(len(run) for run in runs if run.isalpha() and len(run) >= (3 if run.islower() else 4))
    return changes >= 0.36 * length or in_words < 0.8 * length


def has_every_kind(value: str) -> bool:
    return all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]", r"\d"))


def looks_like_password(value: str) -> bool:
    """It mixes letters with digits or symbols, as no word does."""
    return (
        len(value) >= 6
        and re.search(r"[A-Za-z]", value) is not None
        and re.search(r"[0-9]|[!@#$%^&*+?~].", value) is not None
        and is_literal(value)
    )


def is_password_shaped(text: str, span: Span) -> bool:
    value = text[slice(*span)]
    if re.fullmatch(r"\d{4,}#?", value):
        return not _UNIT.match(text, span[1])
    is_short = len(value) >= 4 and re.fullmatch(r"[A-Za-z]+\d+", value) is not None
    return looks_like_password(value) or ((is_short or looks_random(value)) and is_literal(value))


def words_in(text: str, start: int, end: int) -> Iterator[Span]:
    """Runs of printable ASCII, without the quotes and punctuation around them."""
    for run in re.compile(WORD + "+").finditer(text, start, end):
        first, last = trimmed(text, *run.span())
        if first < last:
            yield first, last


def trimmed(text: str, start: int, end: int) -> Span:
    if text.startswith("**", start) and (close := text.find("**", start + 3, end)) > 0:
        return start + 2, close
    if text.startswith("(", start):
        start += 1
    opened = {closer for closer, opener in _CLOSERS.items() if text.find(opener, start, end) >= 0}
    while end > start and text[end - 1] in ".,;:?)]}>\\" and text[end - 1] not in opened:
        end -= 1
    return start, end
