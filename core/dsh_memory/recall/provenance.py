"""Whose a memory is: this project's, another's, or the person's in every project."""

import re
from functools import lru_cache

from dsh_memory.model.memory import Memory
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
    return (is_preference or statements.is_about_the_person(lower)) and not cues.THIS_PROJECT.search(lower)


def is_mentioned(project: str, folded: str) -> bool:
    return _has(project, folded, _NAME)


def is_named(project: str, folded: str) -> bool:
    """A project called "server" is only mentioned in "start the server", and named in "the server repo"."""
    return _has(project, folded, _AS_A_PROJECT if _PART_OF_ANY_PROJECT.fullmatch(project) else _NAME)


def _has(project: str, folded: str, pattern: str) -> bool:
    name = project.casefold()
    return len(name) > 1 and name in folded and re.search(pattern.format(re.escape(name)), folded) is not None
