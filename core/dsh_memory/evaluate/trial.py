"""Asking a pool's queries of a real engine, in a throwaway home."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from dsh_memory.base.errors import UnavailableError
from dsh_memory.base.limits import BATCH_SIZE
from dsh_memory.base.paths import Paths
from dsh_memory.engine.engine import Engine
from dsh_memory.evaluate.scores import Answer
from dsh_memory.evaluate.sets import Id, Pool, asked_at, records_of
from dsh_memory.model.commands import Admit, Capture, Command
from dsh_memory.model.memory import Memory, split_episode
from dsh_memory.model.turn import Caller, Turn

_EMBEDDING_WAIT_S = 600
_UNFIT_FOR_A_FOLDER = re.compile(r"[^\w-]")


def ask(
    pool: Pool, settings: Mapping[str, Any], *, capture: bool = False, others: Sequence[Memory] = ()
) -> list[Answer]:
    """With `capture`, episodes go in as turns. `others` are memories that no query is about."""
    records = records_of(pool)
    with tempfile.TemporaryDirectory(prefix="dsh-memory-eval-") as home:
        engine = Engine(Paths(Path(home)), clock=lambda: asked_at(records))
        engine.open()
        try:
            engine.configure(dict(settings))
            for start in range(0, len(others), BATCH_SIZE):
                engine.submit(Admit(tuple(others[start : start + BATCH_SIZE])))
            docs_of: defaultdict[str, list[Id]] = defaultdict(list)
            for doc_id, record in records:
                for memory_id in engine.submit(
                    _command(doc_id, record, _folder_of(record.project, home), capture)
                ).ids:
                    docs_of[memory_id].append(doc_id)
            if not engine.wait_for_embeddings(_EMBEDDING_WAIT_S):
                raise UnavailableError(engine.status().embeddings)
            answers = []
            for query in pool.queries:
                with engine.read(query.text, wait_s=_EMBEDDING_WAIT_S) as view:
                    recalled = view.recall(
                        query.text, Caller(cwd=_folder_of(query.project, home)), previous=query.previous
                    )
                ranked = [docs_of[candidate.memory.id] for candidate in recalled.candidates]
                answers.append(Answer(pool.id, query, ranked, [docs_of[each] for each in recalled.injected]))
            return answers
        finally:
            engine.close()


def _folder_of(project: str, home: str) -> str:
    if not project:
        return ""
    (folder := Path(home, "projects", _UNFIT_FOR_A_FOLDER.sub("_", project))).mkdir(
        parents=True, exist_ok=True
    )
    return str(folder)


def _command(doc_id: Id, record: Memory, folder: str, capture: bool) -> Command:
    if not (capture and record.kind == "episode"):
        return Admit((replace(record, project_key=folder),))
    prompt, reply = split_episode(record.text)
    session = record.source.session_id or str(doc_id)
    turn = Turn("dsh", session, record.created_at, id=str(doc_id), cwd=folder, prompt=prompt, reply=reply)
    return Capture((turn,))
