"""All that is held in memory: the pool, the daily notes' blocks, and what is derived from both."""

import threading
from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from dsh_memory.base.paths import Paths, canonical
from dsh_memory.embed.address import is_this_machine
from dsh_memory.embed.embeddings import Embeddings
from dsh_memory.engine.change import Change
from dsh_memory.index.index import Index
from dsh_memory.model.memory import Memory
from dsh_memory.model.settings import Settings
from dsh_memory.model.tables import Tables
from dsh_memory.model.turn import Caller
from dsh_memory.notes.library import NoteLibrary
from dsh_memory.pool.projects import Projects
from dsh_memory.pool.state import Follower, Pool
from dsh_memory.pool.workspaces import Place, Workspaces
from dsh_memory.recall.shelf import Shelf
from dsh_memory.view.view import View
from dsh_memory.wire.envelope import Key


class Contents:
    """`lock` guards all of it, and is held for milliseconds at most."""

    def __init__(
        self, paths: Paths, settings: Callable[[], Settings], publish: Callable[[Change], None]
    ) -> None:
        self.lock = threading.RLock()
        self.pool = Pool(Tables())
        self.index = Index()
        self.embeddings: Embeddings | None = None
        self.notes = NoteLibrary(
            paths.notes, self._blocks_changed, self._known_folders, self._guarded_folders
        )
        self._paths = paths
        self._settings = settings
        self._publish = publish
        self._shelf = Shelf()
        self._blocks: dict[str, Memory] = {}
        self._projects = Projects({})
        self._projects_revision = -1
        self._workspaces: Workspaces | None = None
        self._notes_placed_by: Workspaces | None = None
        self._follows_notes = False

    def load(self, tables: Tables, saved_index: bytes | bytearray | None, key: Key | None) -> None:
        """Readers go on with the old contents until the new are whole. With no key nothing is embedded."""
        pool = Pool(tables)
        live = pool.live()
        index, shelf = Index.load(saved_index, live), Shelf(live)
        embeddings = Embeddings(self._paths, key, self._settings, self._may_embed, live) if key else None
        pool.text_changes = index.indexed_at_load
        pool.followers = [index, shelf, embeddings] if embeddings else [index, shelf]
        with self.lock:
            retired = self.embeddings
            self.pool, self.index, self._shelf, self.embeddings = pool, index, shelf, embeddings
            self._projects_revision = -1
            for block in self._blocks.values():
                self._put_block(block)
        if retired:
            retired.stop()
        if embeddings:
            embeddings.start()

    def saved_index(self) -> bytes:
        with self.lock:
            serialise = self.index.dump(self.lock)
        return serialise()

    def follow_notes(self) -> None:
        if not self._follows_notes:
            self._follows_notes = True
            self._notes_placed_by = self.workspaces()
            self.notes.start()

    def close(self) -> None:
        if self._follows_notes:
            self.notes.stop()
        if self.embeddings:
            self.embeddings.stop()

    def workspaces(self) -> Workspaces:
        settings = self._settings()
        with self.lock:
            if self._projects_revision != self.pool.projects_revision:
                self._projects, self._projects_revision = (
                    Projects(self.pool.projects),
                    self.pool.projects_revision,
                )
                self._workspaces = None
            if self._workspaces is None or self._workspaces.settings is not settings:
                self._workspaces = Workspaces(settings, self._projects)
            return self._workspaces

    def catch_up(self) -> bool:
        """Apply changed settings and projects to notes and embeddings. Call it without `lock`."""
        workspaces = self.workspaces()
        if not self._follows_notes or workspaces is self._notes_placed_by:
            return False
        self.notes.relocate()
        self._notes_placed_by = workspaces
        if self.embeddings:
            self.embeddings.reconsider()
        return True

    def nearest(self, text: str, caller: Caller, deadline_s: float) -> list[tuple[str, float]]:
        """Asks the embedding service, if one is set. Call it without `lock`."""
        if not (text and self.embeddings and self._settings().embedding_base_url):
            return []
        with self.lock:
            may_send = self._may_send(self.workspaces().of_folder(caller.cwd))
        return self.embeddings.nearest(text, deadline_s) if may_send else []

    def view(self, now: datetime, embedded: list[tuple[str, float]]) -> View:
        return View(
            self.pool, self.index, self._shelf, self._blocks, self.workspaces(), self._paths, now, embedded
        )

    def _may_embed(self, memory: Memory) -> bool:
        with self.lock:
            return self._may_send(self.workspaces().of_memory(memory))

    def _may_send(self, place: Place) -> bool:
        return not place.off and (not place.private or is_this_machine(self._settings().embedding_base_url))

    def _known_folders(self) -> list[str]:
        with self.lock:
            return [root for project in self.pool.projects.values() for root in project.roots]

    def _guarded_folders(self) -> list[str]:
        workspaces = self.workspaces()
        with self.lock:
            known = [*map(canonical, workspaces.settings.workspaces), *self._known_folders()]
            return [
                folder for folder in known if (place := workspaces.of_folder(folder)).off or place.private
            ]

    def _blocks_changed(self, put: list[Memory], removed: list[str]) -> None:
        placed = []
        for block in put:
            with self.lock:
                if block.source.cwd:
                    project = self.workspaces().projects.locate(block.source.cwd)
                    block = replace(block, project=project.name, project_key=project.key)
                self._put_block(block)
                placed.append(block)
        for block_id in removed:
            with self.lock:
                self._blocks.pop(block_id, None)
                for follower in self._block_followers():
                    follower.remove(block_id)
        self._publish(Change(tuple(placed), tuple(removed)))

    def _put_block(self, block: Memory) -> None:
        self._blocks[block.id] = block
        for follower in self._block_followers():
            follower.put(block)

    def _block_followers(self) -> list[Follower]:
        return [follower for follower in self.pool.followers if follower is not self._shelf]
