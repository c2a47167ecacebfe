"""Secrets that a label gives away: `API_KEY=…`, "the password is …", 密码是…."""

import re
from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_labels import REACH, Kind, Label, labels_in
from dsh_memory.text.secret_layouts import column_secrets
from dsh_memory.text.secret_strays import stray_secrets
from dsh_memory.text.secret_values import (
    JOINED_NAME,
    WORD,
    Span,
    is_literal,
    is_password_shaped,
    is_real,
    looks_like_password,
    looks_random,
    trimmed,
    words_in,
)

_LONGEST_TOKEN = 8000
_ASSIGNED = lazy_pattern(r"""(?xi)
  (?:s|_?\d{1,2}|[_-](?:prod|dev|test|live|staging|base|value|old|new|plain|data))?(?:
    \\?["'`\]*]{0,3}[ \t]{0,20}(?::\ ?&?(?:str|string)\ ?=|:=|=>|==?=?|[:：＝])(?:\*\*(?=\ ))?[ \t]{0,20}
  | >(?=[^<\n]{1,200}</) | ["']?\s{1,40}value[=:]\ ?
  | (?P<argument>["'],\ ?(?=["'][^"'\n]{1,200}["']\)) | \((?=["']) | (?<=(?-i:[a-z]Password))\ (?=["'])) | %3D
)""")
_FLAG = lazy_pattern(r"(?:(?<!\S)--?|ENV |config(?:ure)? set )[\w.-]{0,30}\Z")
_STATED = lazy_pattern(r"""(?xi)(?:
    (?:\ (?:for|of|to|on|in|at|from|i|we|you|they|that)(?:\ [\w.@'/-]{1,40}){1,6}?)?
    (?:\ (?:is|was|are|remains|(?:should|will|must)\ be
           |(?:has\ been\ |was\ |is\ )?(?:set|changed|reset|updated)\ to)|'s)
    (?:\ (?:now|still|just|simply|actually|currently|always))?(?::\s{0,3}|\ )
  | (?:\ (?:for|of|on)(?:\ [\w.@'/-]{1,40}){1,5}?)?(?::\s{0,3}|\ (?P<bare_to>to|as)\ )
  | \ ?码?[我也都还就已经被先暂时现在目前统一默认应该依然仍的值初始重新刚后来又再，]{0,6}
    (?:[是为為]|[改换換设設变][成为為]|(?:设置|重置|修改|更新|更换|更改)[成为]?|は|은|는
      |(?P<uses>用的?是?|填写?|写|输入))了?[ ：:]{0,3}\n?
  | \ ?码?[（(][^()（）\n]{1,20}[)）]\ ?[:：是]\ ? | \ ?码[:：]\ ? | (?:如下)?[:：]\s{1,4}
  | 在[这此][里儿]?[:：]\ ? | (?P<aside>\ \((?=[^\s()]{6,64}\)))
)""")
_VALUE = lazy_pattern(rf"""(?x)
    [bfr]?\\?"([^"\n]{{1,400}}?)\\?" | [bfr]?'([^'\n]{{1,400}})' | `([^`\n]{{1,400}})`
  | [“‘「『【]([^”’」』】\n]{{1,200}})[”’」』】] | ["'`]?(?P<bare>{WORD}{{1,400}})
""")
# A caption, a message, a template, a path or the name of a variable.
_NO_VALUE = lazy_pattern(
    r"(?i:(?<![\w-])(?:password|token|key|required|invalid|must|enter)(?![!-~])| password[.?:!]\Z)"
    r"|密码|请|必填|不能|错误|\$\{|\{\{|^[A-Z]+(?:_[A-Z]+)+\Z|^(?:~|\.\.?)?/[a-z.]+/|^[a-z]+://|^[ ,:]| \Z"
)
# What is said about a password, as opposed to being one.
_REMARK = lazy_pattern(r"""(?xi)
    [a-z]+(?:ed|ing|ly|[ai]ble|ive|ous|ful|less|ory|tion|ent|ant|al)
  | [a-z]+-(?:\w+ed|only|less|sensitive|specific)
  | str|string|text|bytes|int|number|bool|boolean|any|object|varchar|char
  | options?|flag|argument|parameter|input|field|hash|value
  | (?:in|un)?(?:correct|valid|secure|safe|known|set|clear) | wrong|right|empty|blank|weak|strong|short|long
  | fine|good|bad|okay|same|gone|lost|hidden|public|private|random|unique|simple|complex|easy|hard|stale
  | there|here|below|above|elsewhere|mine|yours|ours|that|this|what|which|new|old|reset|sent|kept|shown
  | given|taken|stolen|broken|forgotten|written|temporary|necessary|default|plaintext|plain|ready|read|done
  | enough|again|too|not|the|and|with|from|see|ask|use|none|nothing|whatever|bcrypt|scrypt|vault|keychain
  | bitwarden|keepass|lastpass|await|lambda|function|self|flaky|slow|fast|down|next|last|first|back
""")
_VARIABLE = lazy_pattern(r"[A-Z]+(?:_[A-Z]+)+|[A-Za-z_]*(?:[_a-z]P|_p)(?:assword|wd|ass)\w*|_?[a-z]+_[a-z]+")
_CLAUSE_END = lazy_pattern(
    r"[.,;!?)]*(?:\s{0,20}\Z|\r?\n| ?[，。；！、）（(#]|(?<=[.,;!]) | (?:and|but|so|if|for|now|-|—) )"
)
_ANY_VALUE = lazy_pattern("[!-~“‘「『【]")
_USER_AND_PASSWORD = lazy_pattern(
    rf"(?a)(?<![\w/.:-])[\w.@-]{{2,40}}`? ?[/:] ?`?((?:(?!/){WORD}){{4,64}})(?!{WORD})"
)


def labelled_secrets(text: str, lowered: str) -> Iterator[Span]:
    if not (labels := list(labels_in(text, lowered))):
        return
    masked_until = 0
    in_prose: list[Label] = []
    for label in labels:
        if label.start < masked_until or (label.kind is Kind.KEY and not _has_long_run_after(text, label)):
            continue
        if not _ANY_VALUE.search(text, max(label.start - REACH, 0), label.end + 2 * REACH):
            continue
        if label.kind is Kind.PHRASE:
            yield from _recovery_phrase(text, label)
        elif label.kind is not Kind.LOGIN:
            if span := _assigned(text, label) or _stated(text, label):
                masked_until = span[1]
                yield span
            in_prose.append(label)
        takes_pair = label.kind in (Kind.LOGIN, Kind.PASSWORD) or lowered.startswith("cred", label.start)
        if takes_pair and not label.is_ambiguous:
            yield from _after_user_name(text, label)
    yield from stray_secrets(text, in_prose)
    if "\n" in text:
        yield from column_secrets(text, [label for label in labels if label.is_plain])


def _has_long_run_after(text: str, label: Label) -> bool:
    return re.compile(r"[A-Za-z0-9_+/-]{12}").search(text, label.end, label.end + 2 * REACH) is not None


def _value_at(text: str, position: int) -> tuple[Span, bool] | None:
    """The value that starts here, and whether it is quoted."""
    match = _VALUE.match(text, position)
    if match is None:
        return None
    if match["bare"] is None:
        return match.span(match.lastindex or 0), True
    start, end = match.span("bare")
    if end - start == 400 and looks_random(match["bare"]):  # too long to judge whole, but all of it goes
        end = next(words_in(text, start, start + _LONGEST_TOKEN))[1]
    # The next field of a query string, a connection string or a document.
    if cut := re.search(r"[&;,][A-Za-z_][\w ]{0,30}=|</|\\n", text[start : end + 12]):
        end = min(end, start + cut.start())
    return trimmed(text, start, end), False


def _assigned(text: str, label: Label) -> Span | None:
    link = _ASSIGNED.match(text, label.end)
    may_be_flag = link is None and text.startswith(" ", label.end)
    if may_be_flag and _FLAG.search(text[max(label.start - 40, 0) : label.start]):
        link = re.compile("(?P<argument> )(?!-)").match(text, label.end)
    if not link or not (found := _value_at(text, link.end())):
        return None
    span, is_quoted = found
    value = text[slice(*span)]
    if "==" in link[0] and not is_quoted and re.fullmatch(r"[A-Za-z_]+\d?", value):
        return None  # compared with a variable
    is_environment = link[0] == "=" and text[label.start : label.end].isupper()
    if not (
        _is_quoted_value(value) if is_quoted else is_literal(value) or (is_environment and _is_dotted(value))
    ):
        return None
    is_set = is_environment or (is_quoted and not link["argument"])
    if label.kind is not Kind.PASSWORD:
        may_be_words = label.kind is Kind.SECRET or text.endswith("_TOKEN", 0, label.end)
        return span if _is_key(value, label) or (is_set and may_be_words and len(value) >= 6) else None
    if label.is_ambiguous and not is_set:
        return span if is_password_shaped(text, span) and not _is_test_result(text, label, value) else None
    return span if (is_set and (is_quoted or len(value) >= 6)) or _is_password(text, span) else None


def _is_test_result(text: str, label: Label, value: str) -> bool:
    """As in "pass: 120" and "all pass: test_login_v2 too"."""
    return text[label.start : label.end] == "pass" and (value.isdigit() or value.startswith("test_"))


def _is_dotted(value: str) -> bool:
    """`DB_PASSWORD=blue.sky` is a value, though it reads like code."""
    is_file = re.search(r"\.(?:txt|key|pem|json|password|secret|token)\Z", value)
    return not is_file and bool(re.fullmatch(r"(?!(?:process|os|secrets|env)\.)[a-z]+(?:\.[a-z]+)+", value))


def _is_quoted_value(value: str) -> bool:
    return is_real(value) and not _NO_VALUE.search(value)


def _stated(text: str, label: Label) -> Span | None:
    link = _STATED.match(text, label.end)
    if not link or not (found := _value_at(text, link.end())):
        return None
    span, is_quoted = found
    value = text[slice(*span)]
    if not is_literal(value) or (is_quoted and not _is_quoted_value(value)):
        return None
    if label.kind is not Kind.PASSWORD:
        return span if _is_key(value, label) else None
    if is_password_shaped(text, span):
        return None if _is_test_result(text, label, value) else span
    is_changed = re.search(r"(?i)(?:set|chang|updat)[^.\n]{0,40}\Z", text[max(label.end - 60, 0) : label.end])
    if label.is_ambiguous or link["uses"] or link["aside"] or (link["bare_to"] and not is_changed):
        return None
    if (is_quoted and not _REMARK.fullmatch(value)) or _is_password(text, span):
        return span
    words = re.compile(r"[a-z]{3,12}(?: [a-z]{3,12}){3,7}(?=[.,\n]|\Z)").match(text, span[0])
    is_plain = words and not any(_REMARK.fullmatch(word) for word in words[0].split()[1:])
    return words.span() if words and is_plain and text.endswith("phrase", 0, label.end) else None


def _is_password(text: str, span: Span) -> bool:
    """A plain word counts when it ends the clause and is not something that one says about passwords."""
    value = text[slice(*span)]
    return is_password_shaped(text, span) or (
        len(value) >= 4
        and not _VARIABLE.fullmatch(value)
        and not _REMARK.fullmatch(value.rstrip("!"))
        and (text[span[0] - 1] in "=>" or _CLAUSE_END.match(text, span[1]) is not None)
    )


def _is_key(value: str, label: Label) -> bool:
    if label.kind is Kind.KEY:
        return len(value) >= 16 and looks_random(value) and ":" not in value
    if label.kind is Kind.SECRET and re.fullmatch(r"\d{8,}|[A-Z0-9]{4,6}(?:-[A-Z0-9]{4,6}){2,7}", value):
        return True
    return looks_random(value) or (looks_like_password(value) and not JOINED_NAME.fullmatch(value))


def _after_user_name(text: str, label: Label) -> Iterator[Span]:
    """The second half of `admin / hunter2`."""
    for pair in _USER_AND_PASSWORD.finditer(text, label.end, label.end + 2 * REACH):
        if not re.fullmatch(r"[^\n。，,.]{0,16}", text[label.end : pair.start()]):
            break
        span = trimmed(text, *pair.span(1))
        value = text[slice(*span)]
        is_address = (
            re.fullmatch(r"\d{1,5}|[a-z0-9]+(?:[-_.][a-z0-9]+)+|[a-z]+\d", value) and " /" not in pair[0]
        )
        if not is_address and is_password_shaped(text, span):
            yield span


def _recovery_phrase(text: str, label: Label) -> Iterator[Span]:
    pattern = r"""(?: is)?[ :：=是为"'`\n]{1,4}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?![a-z])"""
    match = re.compile(pattern).match(text, label.end)
    if match and not {"the", "and", "for", "with", "your"} & set(match[1].split()):
        yield match.span(1)
