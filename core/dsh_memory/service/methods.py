"""What the socket answers. No method changes a memory, a counter or a setting."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict
from typing import Annotated, Any, Literal

import msgspec

from dsh_memory import __version__
from dsh_memory.base.errors import NotFoundError, PoolError, RefusedError
from dsh_memory.engine.engine import EMBEDDING_WAIT_S, Engine
from dsh_memory.model.ledger import Conversation
from dsh_memory.model.memory import as_record
from dsh_memory.model.turn import Caller
from dsh_memory.recall.question import Candidate
from dsh_memory.service.postbox import Postbox
from dsh_memory.service.server import Method
from dsh_memory.view.view import View
from dsh_memory.wire.client import RECEIPT_TIMEOUT_S, TOOL_TIMEOUT_S
lazy from dsh_memory.tools import dispatch  # Not needed for the first recall.

_AGENT_SETTLE_S = 0.01
_PERSON_SETTLE_S = 1.0
_NOTES_WAIT_S = 5.0
_SEARCH_EMBEDDING_WAIT_S = 0.8


class _Asking(msgspec.Struct, kw_only=True):
    agent: str | None = None
    session: str | None = None
    turn: str | int | None = None
    cwd: str | None = None

    @property
    def caller(self) -> Caller:
        turn = "" if self.turn is None else str(self.turn)
        return Caller(self.agent or "", self.session or "", turn, self.cwd or "")


class _Recall(_Asking):
    prompt: str
    seen: list[str] | None = None
    previous: str | None = None
    mode: Literal["hybrid", "classic"] | None = None


class _Search(_Asking):
    query: str
    limit: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 10


class _Tool(_Asking):
    name: str
    arguments: Any = None


class _ById(_Asking):
    id: str


class _List(msgspec.Struct):
    state: Literal["live", "superseded", "trashed", "all"] = "live"
    after: str = ""
    limit: Annotated[int, msgspec.Meta(ge=1)] = 1000
    compact: bool = False  # leave out the fields that have their default


class _Backup(msgspec.Struct):
    name: str
    merge: bool = False


class Methods:
    def __init__(self, engine: Engine, postbox: Postbox) -> None:
        self._engine = engine
        self._postbox = postbox

    def table(self) -> dict[str, Method]:
        return {
            "status": self._status,
            "recall": self._recall,
            "opening": self._opening,
            "conversation": self._conversation,
            "tool": self._tool,
            "tool_result": self._tool_result,
            "receipt": self._receipt,
            "search": self._search,
            "list": self._list,
            "get": self._get,
            "projects": self._projects,
            "health": self._health,
            "log": self._log,
            "backups": self._backups,
            "verify": self._verify,
        }

    @contextmanager
    def _read(
        self,
        settle_s: float = _PERSON_SETTLE_S,
        about: str = "",
        asking: _Asking | None = None,
        wait_s: float = EMBEDDING_WAIT_S,
    ) -> Iterator[View]:
        """A pool that cannot be used is an error, never an empty answer."""
        self._postbox.settle(settle_s)
        if problem := self._engine.problem:
            raise type(problem)(str(problem))
        with self._engine.read(about, (asking or _Asking()).caller, wait_s=wait_s) as view:
            yield view

    def _read_to_search(self, query: str, asking: _Asking) -> AbstractContextManager[View]:
        """A search holds up no prompt, so it waits longer than recall for notes and for embeddings."""
        if query:
            self._engine.wait_for_notes(_NOTES_WAIT_S)
        return self._read(about=query, asking=asking, wait_s=_SEARCH_EMBEDDING_WAIT_S)

    def _status(self, _: dict[str, Any]) -> object:
        self._engine.loaded.wait()
        self._postbox.settle(_PERSON_SETTLE_S)
        with self._engine.read() as view:
            count = view.pool.live_count
        status = asdict(self._engine.status())
        status |= {
            "lastWriteError": status.pop("last_write_error"),
            "settingsError": status.pop("settings_error"),
        }
        return {"version": __version__, "pid": os.getpid(), "count": count, **status}

    def _recall(self, params: dict[str, Any]) -> object:
        asked = msgspec.convert(params, _Recall)
        if self._engine.problem:
            return {"message": None, "injected": [], "candidates": [], "problem": str(self._engine.problem)}
        with self._read(_AGENT_SETTLE_S, asked.prompt, asked) as view:
            settings = msgspec.structs.replace(view.settings, recall_mode=asked.mode) if asked.mode else None
            recalled = view.recall(asked.prompt, asked.caller, asked.seen, asked.previous or "", settings)
        candidates = [
            {"id": found.memory.id, **_scores(found), "injected": found.injected, "verdict": found.verdict}
            for found in recalled.candidates
        ]
        return {"message": recalled.message, "injected": recalled.injected, "candidates": candidates}

    def _opening(self, params: dict[str, Any]) -> object:
        caller = msgspec.convert(params, _Asking).caller
        if self._engine.problem:
            return {"message": None, "injected": []}
        with self._read(_AGENT_SETTLE_S) as view:
            opening = view.opening(caller)
        return {"message": opening.message, "injected": opening.injected}

    def _conversation(self, params: dict[str, Any]) -> object:
        session = msgspec.convert(params, _Asking).caller.session
        self._postbox.settle(_AGENT_SETTLE_S)
        with self._engine.read() as view:
            conversation = view.pool.conversations.get(session) or Conversation(session)
        return {"seen": conversation.seen, "hasIndex": conversation.has_index}

    def _tool(self, params: dict[str, Any]) -> object:
        asked = msgspec.convert(params, _Tool)
        arguments = {} if asked.arguments is None else asked.arguments
        try:
            with self._read_to_search(dispatch.search_query(asked.name, arguments), asked) as view:
                answer = dispatch.answer(view, asked.name, arguments, asked.caller)
        except PoolError as error:
            return {"text": str(error), "isError": True}
        return {"text": answer, "isError": False} if isinstance(answer, str) else {"command": answer}

    def _tool_result(self, params: dict[str, Any]) -> object:
        asked = msgspec.convert(params, _ById)
        try:
            # Shorter than the client's wait, so that the model hears that its change is queued.
            receipt = self._postbox.outcome(asked.id, TOOL_TIMEOUT_S / 2)
            with self._engine.read() as view:
                return {"text": dispatch.report(view, receipt, asked.caller), "isError": False}
        except PoolError as error:
            return {"text": str(error), "isError": True}

    def _receipt(self, params: dict[str, Any]) -> object:
        return self._postbox.outcome(msgspec.convert(params, _ById).id, RECEIPT_TIMEOUT_S / 2)

    def _search(self, params: dict[str, Any]) -> object:
        asked = msgspec.convert(params, _Search)
        with self._read_to_search(asked.query, asked) as view:
            found = view.search(asked.query, asked.caller, limit=asked.limit)
            muted = view.audience(asked.caller).muted
        if muted:
            raise RefusedError(muted)
        return [as_record(candidate.memory) | _scores(candidate) for candidate in found]

    def _list(self, params: dict[str, Any]) -> object:
        """A page in the order of ids, which writes between pages do not disturb."""
        asked = msgspec.convert(params, _List)
        with self._read() as view:
            memories = view.pool.memories.copy()
        ids = sorted(i for i, m in memories.items() if i > asked.after and asked.state in ("all", m.state))
        page = [memories[memory_id] for memory_id in ids[: asked.limit]]
        return page if asked.compact else [as_record(memory) for memory in page]

    def _get(self, params: dict[str, Any]) -> object:
        memory_id = msgspec.convert(params, _ById).id
        with self._read(_AGENT_SETTLE_S) as view:
            memory = view.get(memory_id)
        if memory is None:
            raise NotFoundError(f"No memory has the id {memory_id[:40]!r}; `dsh-memory list` shows the ids.")
        return as_record(memory)

    def _projects(self, _: dict[str, Any]) -> object:
        with self._read() as view:
            return list(view.pool.projects.values())

    def _health(self, _: dict[str, Any]) -> object:
        with self._read() as view:
            return list(view.pool.health.values())

    def _log(self, _: dict[str, Any]) -> object:
        with self._read() as view:
            return list(view.pool.injections.values())

    def _backups(self, _: dict[str, Any]) -> object:
        return self._engine.backups()

    def _verify(self, params: dict[str, Any]) -> object:
        asked = msgspec.convert(params, _Backup)
        return self._engine.preview_restore(asked.name, merge=asked.merge)


def _scores(candidate: Candidate) -> dict[str, object]:
    return {name: getattr(candidate, name) for name in ("score", "bm25", "vector", "coverage", "reasons")}
