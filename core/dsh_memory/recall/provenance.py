"""Whose a memory is: this project's, another's, or the person's in every project."""

import re
from functools import lru_cache

from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.recall import cues, statements
from dsh_memory.recall.question import Question

_NAME = r"(?<![a-z0-9_-]){0}(?![a-z0-9_-])"
_AS_A_PROJECT = (
    rf"{_NAME} ?(?:那个?)?(?:项目|仓库|工程|库|那边|project|repo)|(?:项目|仓库|project|repo) ?{_NAME}"
)
_PART_OF_ANY_PROJECT = re.compile(
    "(?i)(?:api|app|admin|backend|build|cli|client|code|config|core|data|db|demo|deploy|doc|frontend|gateway|"
    "infra|lib|main|mobile|project|script|sdk|server|service|site|src|test|tool|ui|web|website|work|worker)s?|"
    "前端|后端|文档|接口|项目|代码|工具|脚本"
)
_EVERYWHERE = re.compile(
    r"(?:所有|任何|哪个|每个)项目|不[只止仅]是?[在限]?于?(?:这个?|本)(?:项目|仓库)|"
    r"\b(?:(?:any|all|every|whatever|whichever)(?: my| the)? (?:project|repo)|"
    r"not (?:just|only) (?:\w+ )?this)"
)
_ABOUT_THE_PERSON = re.compile(r"[给帮]?我(?!们)|my |i[ ']|the user (?:is|has|works|lives)\b")
_REQUEST = re.compile(r"[给帮]我|我(?:想|要|需要)|i(?: need| want|'d like| would like)")
_AROUND_THE_WORK = re.compile(
    r"公司|办公|部门|团队|[我咱]们组|组[里内]|同事|主管|总监|经理|老板|领导|财务|法务|行政|人事|运维|内网|[公共]用|"
    r"本机|电脑|笔记本|[台开跳堡][式发板垒]机|服务器的? ?ip|工[号牌位]|周报|[站周例晨]会|会议|报销|请假|出差|"
    r"老[婆公]|[爸妈]|女儿|儿子|"
    r"\b(?:company|corp|corporate|office|team|colleague|boss|(?<!/)internal|intranet|vpn|laptop|macbook|"
    r"workstation|(?:this|my) (?:machine|computer|mac)|stand-?up|meeting|on-call|wife|husband|the user')s?\b"
)


def is_own(memory: Memory, question: Question) -> bool:
    return memory.project_key == question.project_key != ""


def is_foreign(memory: Memory, question: Question) -> bool:
    """Of another project, and not something about the person that was only said there."""
    return (
        question.project_key not in ("", memory.project_key)
        and memory.project_key != ""
        and not _is_personal(memory.text, memory.category == "preference")
    )


@lru_cache(maxsize=4096)
def _is_personal(text: str, is_preference: bool) -> bool:
    lower = text.lower()
    if _EVERYWHERE.search(lower):
        return True
    said, reply = split_episode(lower)
    is_a_job = reply and (_REQUEST.match(said) or cues.is_question(said)) and not statements.tells_rule(lower)
    return bool((is_preference or _ABOUT_THE_PERSON.match(said)) and not (is_a_job or is_confined(text)))


def is_confined(text: str) -> bool:
    """It says that it is about its own project."""
    return cues.THIS_PROJECT.search(text.lower()) is not None


def may_hold_anywhere(memory: Memory) -> bool:
    """About the company, people or the machine, and so only filed where it happened to be said."""
    is_wider = memory.category == "person" or _AROUND_THE_WORK.search(memory.text.lower())
    return bool(is_wider) and not (is_confined(memory.text) or statements.is_chore(memory))


def is_mentioned(project: str, folded: str) -> bool:
    return _has(project, folded, _NAME)


def is_named(project: str, folded: str) -> bool:
    """A project called "server" is only mentioned in "start the server", and named in "the server repo"."""
    return _has(project, folded, _AS_A_PROJECT if _PART_OF_ANY_PROJECT.fullmatch(project) else _NAME)


def _has(project: str, folded: str, pattern: str) -> bool:
    name = project.casefold()
    return len(name) > 1 and name in folded and re.search(pattern.format(re.escape(name)), folded) is not None
