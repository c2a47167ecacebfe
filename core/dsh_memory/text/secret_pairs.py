"""The password in a pair such as `admin / S3cr3t!`, which no label announces."""

from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_values import CODE_WITH_SYMBOLS, Span, has_every_kind, is_literal

_REACH = 60
# It starts at the separator, which `re` can skip to. A longer path, a file or a call is no password.
_SECOND = lazy_pattern(
    r"(?a)[/／:](?:(?<=[/／]) )?(?=[^\s\d]{0,30}\d)([A-Za-z0-9][\w!@#$%^&*]{5,31}?)"
    r"(?:@[a-z][\w-]*\.[a-z]|(?![\w!@#$%^&*(/=-]|[.:]\w))"
)
_FIRST = lazy_pattern(r"(?a)(?<![\w/.:@\\-])([A-Za-z][\w.@-]{1,39}) ?\Z")
_ACCOUNT = lazy_pattern(
    r"(?i)root|(?:super)?admin(?:istrator)?|sa|guest|deploy|postgres|oracle|elastic|jenkins|nacos|\S+@\S+\.\w+"
)
_PLACE_TO_SIGN_IN = lazy_pattern(r"(?i)(?:控制台|后台|面板|跳板机|堡垒机|console|dashboard)\W{0,3}\Z")
_WEAK = lazy_pattern(
    r"(?i)(?:abcd?|qwer?|admin|root|test)?123[\d!]*|.*(?:p[a4]ssw0rd|s3cr[e3]t|secr3t|1qaz|1q2w).*"
)
# "Arm64!" may be a name that ends an exclamation.
_SYMBOL_BY_CHOICE = lazy_pattern(r"[!@#$%^&*].|(?:\d{4}|\d[a-z]+)[!@#$%^&*]")
_WORD_AND_NUMBER = lazy_pattern(r"[A-Za-z][\w!@#$%^&*]*(?:[A-Za-z][_#@]?\d\d|[A-Z]\w*[a-z])[\w!]*")


def paired_secrets(text: str) -> Iterator[Span]:
    for second in _SECOND.finditer(text):
        start = max(second.start() - _REACH, 0)
        first = _FIRST.search(text, start, second.start())
        if not first or not is_literal(value := second[1]):
            continue
        may_be_a_name = " " not in second[0]  # a path, or an image and its tag
        is_account = _ACCOUNT.fullmatch(first[1])
        signs_in = (is_account and not may_be_a_name) or _PLACE_TO_SIGN_IN.search(text, start, first.start())
        is_weak = _WEAK.fullmatch(value) and (is_account or value.lower().startswith(first[1].lower()))
        if is_weak or _is_strong(value) or (signs_in and _WORD_AND_NUMBER.fullmatch(value)):
            yield second.span(1)


def _is_strong(value: str) -> bool:
    return (
        has_every_kind(value)
        and bool(_SYMBOL_BY_CHOICE.search(value))
        and not CODE_WITH_SYMBOLS.fullmatch(value)
    )
