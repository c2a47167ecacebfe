"""The pool as one reader sees it."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

import msgspec

from dsh_memory.base.paths import Paths
from dsh_memory.index.index import Index
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.model.turn import Caller
from dsh_memory.pool.state import Pool
from dsh_memory.pool.visibility import Audience
from dsh_memory.pool.workspaces import Workspaces
from dsh_memory.recall.question import Candidate, Question, Recalled
from dsh_memory.recall.recall import recall, search
from dsh_memory.recall.shelf import Shelf
from dsh_memory.text.injected import strip_injected
lazy from dsh_memory.recall.opening import Opening, render  # Not needed for the first recall.


class View(msgspec.Struct, frozen=True):
    """Valid inside `Engine.read`. Nothing here changes the pool."""

    pool: Pool
    index: Index
    shelf: Shelf
    blocks: dict[str, Memory]
    workspaces: Workspaces
    paths: Paths
    now: datetime
    # What an embedding service found for the text that `Engine.read` was asked about.
    embedded: Sequence[tuple[str, float]] = ()

    @property
    def settings(self) -> Settings:
        return self.workspaces.settings

    def get(self, memory_id: str) -> Memory | None:
        return self.pool.memories.get(memory_id) or self.blocks.get(memory_id)

    def audience(self, caller: Caller) -> Audience:
        return Audience(caller, self.workspaces, self.pool)

    def find_project(self, wanted: str) -> Project:
        return self.workspaces.projects.find(wanted)

    def recall(
        self,
        prompt: str,
        caller: Caller,
        seen: Iterable[str] | None = None,
        previous: str = "",
        settings: Settings | None = None,
    ) -> Recalled:
        """With no `seen`, what clients reported for the conversation counts."""
        audience = self.audience(caller)
        if audience.muted:
            return Recalled()
        conversation = self.pool.conversations.get(caller.session)
        shown = set(conversation.seen if conversation and seen is None else seen or ())

        def withhold(memory: Memory) -> str:
            if memory.id in shown:
                return "already given to this conversation"
            if caller.session and memory.source.session_id == caller.session:
                return "from this conversation"
            return "suppressed by feedback" if memory.suppressed else ""

        question = Question(
            strip_injected(prompt),
            self.now,
            # A progress line repeats its episode's prompt; the opening index carries it.
            accept=lambda memory: memory.kind != "activity" and audience.visible(memory),
            withhold=withhold,
            previous=strip_injected(previous),
            project_key=audience.project.key if audience.project else "",
            embedded=self.embedded,
        )
        return recall(self.index, question, settings or self.settings)

    def search(
        self, query: str, caller: Caller, *, limit: int = 10, where: Callable[[Memory], bool] = bool
    ) -> list[Candidate]:
        audience = self.audience(caller)
        if audience.muted:
            return []
        question = Question(
            query,
            self.now,
            accept=lambda memory: audience.visible(memory) and where(memory),
            project_key=audience.project.key if audience.project else "",
            embedded=self.embedded,
        )
        return search(self.index, question, self.settings, limit)

    def opening(self, caller: Caller) -> Opening:
        return render(self.shelf, self.audience(caller), self.settings)
