"""A model's arguments, checked. Agents pass them on unvalidated, so each error says how to do better."""

import re
from typing import Any, Literal

import msgspec

from dsh_memory.base.errors import InvalidInputError
from dsh_memory.base.limits import MAX_NOTE_CHARS
from dsh_memory.model.category import CATEGORIES, Category, category_named

Action = Literal["search", "save", "update", "forget", "feedback", "list", "diagnostics", "note"]
Mode = Literal["add", "replace", "remove"]

MAX_LIMIT = 50
_ACTION_NAMES: dict[Action, tuple[str, ...]] = {
    "search": ("搜索", "检索", "查找", "查询", "回忆", "find", "recall", "get"),
    "save": ("保存", "记住", "记录", "添加", "add", "remember"),
    "update": ("更新", "修改", "edit"),
    "forget": ("忘记", "忘掉", "遗忘", "删除", "delete", "remove"),
    "feedback": ("反馈",),
    "list": ("列表", "列出"),
    "diagnostics": ("诊断", "自检"),
    "note": ("笔记", "notes"),
}
_MODE_NAMES: dict[Mode, tuple[str, ...]] = {
    "add": ("append", "添加", "追加"),
    "replace": ("替换",),
    "remove": ("delete", "删除"),
}
_ARGUMENT_NAMES = {"category": "kind", "content": "text"}
_VOTES = {"useful": True, "有用": True, "useless": False, "没用": False, "无用": False}


class Arguments(msgspec.Struct, frozen=True):
    action: str = ""
    query: str = ""
    text: str = ""
    kind: str = ""
    tags: tuple[str, ...] = ()
    id: str = ""
    project: str = ""
    limit: int = 0
    useful: bool | None = None
    done: bool | None = None
    heading: str = ""
    mode: str = ""

    @property
    def category(self) -> Category | None:
        category = category_named(self.kind)
        if self.kind and category is None:
            raise InvalidInputError(f"`kind` must be one of {', '.join(CATEGORIES)}, or left out.")
        return category

    @property
    def note_mode(self) -> Mode:
        return _named("mode", self.mode or "add", _MODE_NAMES)

    @property
    def vote(self) -> bool | None:
        return _VOTES.get(self.text.strip().casefold()) if self.useful is None else self.useful

    def chosen_action(self) -> Action:
        """A missing action is inferred, but never as one that deletes."""
        if self.action:
            return _named("action", self.action, _ACTION_NAMES)
        if self.id:
            if self.text or self.kind or self.tags or self.project or self.done is not None:
                return "update"
            return "search" if self.useful is None else "feedback"
        if self.heading or self.mode:
            return "note"
        if self.text:
            return "save"
        if self.query:
            return "search"
        return "list" if self.kind or self.project or self.limit or self.tags else "note"


def parse_arguments(given: object) -> Arguments:
    if given is None:
        return Arguments()
    if not isinstance(given, dict):
        raise InvalidInputError('The arguments must be a JSON object, such as {"query": "build command"}.')
    # Some models send every argument, with null or an empty string for those that they do not mean.
    fields = {
        _ARGUMENT_NAMES.get(name) or str(name): value
        for name, value in given.items()
        if value is not None and not (isinstance(value, str) and not value.strip())
    }
    if unknown := [name for name in fields if name not in Arguments.__struct_fields__]:
        known = ", ".join(Arguments.__struct_fields__)
        raise InvalidInputError(f"There is no argument `{unknown[0][:40]}`; the arguments are {known}.")
    try:
        arguments = msgspec.convert(
            {name: _tidy(name, value) for name, value in fields.items()}, Arguments, strict=False
        )
    except msgspec.ValidationError as error:
        expected, _, where = str(error).partition(" - at `$.")
        raise InvalidInputError(
            f"`{where} has the wrong type ({expected}); call again with it corrected."
        ) from None
    if arguments.limit < 0:
        raise InvalidInputError(f"`limit` must be between 1 and {MAX_LIMIT}.")
    if len(arguments.text) > MAX_NOTE_CHARS:
        raise InvalidInputError(
            f"`text` is over {MAX_NOTE_CHARS:,} characters; keep the conclusion, or split it."
        )
    return arguments


def _tidy(name: str, value: Any) -> Any:
    if name == "tags" and isinstance(value, str):
        return [tag for part in re.split("[,，、;；]", value) if (tag := part.strip(" []\"'"))]
    if name in ("query", "id") and type(value) is int:
        return str(value)
    # Indentation means something in a note.
    return value.strip() if isinstance(value, str) and name != "text" else value


def _named[Name: str](argument: str, given: str, names: dict[Name, tuple[str, ...]]) -> Name:
    for name, others in names.items():
        if given.casefold() in (name, *others):
            return name
    raise InvalidInputError(f"`{argument}` must be one of {', '.join(names)}.")
