"""The graph and its scene, kept in step with the pool and the shared filters. The tab and the detached
window show one model. It works only while one of them is on screen.
"""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from dsh_memory.engine.change import Change
from dsh_memory.engine.engine import Engine
from dsh_memory.graph.graph import Graph, Links, build_graph, links_of_first
from dsh_memory.graph.scene import Scene, compose_scene
from dsh_memory.model.memory import Memory
from dsh_memory.view.browse import Filter, Listing
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.selection import Selection

_CANDIDATES = 32
# Placing costs a few milliseconds for each memory, so beyond this a full layout is the quicker.
_MOST_PLACED_AT_ONCE = 300

Changes = dict[str, Memory | None]  # None for one that has left the live pool


class GraphModel(QObject):
    """GUI thread only. `filter` and `focus` are those that `scene` was made for."""

    changed = Signal()

    def __init__(self, bridge: Bridge, selection: Selection, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._bridge, self._selection = bridge, selection
        self.scene: Scene | None = None
        self.filter = Filter()
        self.focus = ""  # the memory whose neighbourhood is lit
        self.problem = ""
        self._wanted_focus = ""
        self._changes: Changes | None = None  # None asks for a full layout
        self._viewers: set[int] = set()
        self._stale, self._busy = True, False
        bridge.changed.connect(self._note)
        selection.listing_changed.connect(self._refresh)
        selection.filter_changed.connect(self.leave_focus)

    @property
    def up_to_date(self) -> bool:
        return not (self._stale or self._busy)

    def set_watched(self, viewer: QObject, watched: bool) -> None:
        (self._viewers.add if watched else self._viewers.discard)(id(viewer))
        self._work()

    def focus_on(self, memory_id: str) -> None:
        if memory_id != self._wanted_focus:
            self._wanted_focus = memory_id
            self._refresh()

    def leave_focus(self) -> None:
        self.focus_on("")

    def _note(self, change: Change) -> None:
        """The listing follows every change, and its arrival starts the work."""
        self._stale = True
        if change.reloaded:
            self._changes = None
        elif self._changes is not None:
            self._changes |= {memory.id: memory if memory.state == "live" else None for memory in change.put}
            self._changes |= dict.fromkeys(change.removed)

    def _refresh(self) -> None:
        self._stale = True
        self._work()

    def _work(self) -> None:
        if self._busy or not (self._stale and self._viewers and self._selection.loaded):
            return
        self._stale, self._busy = False, True
        changes, self._changes = self._changes, {}
        engine, before = self._bridge.engine, self.scene
        listing, focus = self._selection.listing, self._wanted_focus

        def work() -> Scene:
            graph = _updated(engine, before.graph, changes) if before and changes is not None else None
            return _composed(_built(engine) if graph is None else graph, listing, focus)

        def show(scene: Scene) -> None:
            self.scene, self.filter, self.problem = scene, listing.filter, ""
            self.focus = focus if focus in scene.graph.rows else ""
            self._busy = False
            self.changed.emit()
            self._work()

        self._bridge.runner.run(work, show, failed=self._fail, lane="graph", owner=self)

    def _fail(self, sentence: str) -> None:
        self._busy, self._changes, self.problem = False, None, sentence
        self.changed.emit()


def _built(engine: Engine) -> Graph:
    with engine.read() as view:
        records = [*view.pool.memories.values(), *view.blocks.values()]
    live = {memory.id: memory for memory in records if memory.state == "live"}
    ids = sorted(live)
    with engine.read() as view:
        term_rows = view.index.term_rows(ids)
    return build_graph([live[key] for key in ids], term_rows())


def _updated(engine: Engine, graph: Graph, changes: Changes) -> Graph | None:
    """None when so much is new that the whole should be laid out again."""
    changed = [memory for memory in changes.values() if memory]
    newcomers = [memory for memory in changed if graph.needs_place(memory)]
    graph = graph.without(key for key, memory in changes.items() if not memory)
    if len(newcomers) > min(len(graph), graph.live_places, _MOST_PLACED_AT_ONCE):
        return None
    if not changed:
        return graph
    return graph.with_memories(changed, {memory.id: _links(engine, memory) for memory in newcomers})


def _links(engine: Engine, memory: Memory) -> Links:
    with engine.read() as view:
        near = view.index.near(memory.text, _CANDIDATES, lambda other: other.id != memory.id)
        term_rows = view.index.term_rows([each.id for each in (memory, *near)])
    return links_of_first([memory, *near], term_rows())


def _composed(graph: Graph, listing: Listing, focus: str) -> Scene:
    shown = lit = None
    if replace(listing.filter, query="", order=Filter.order) != Filter():
        shown = graph.mask(memory.id for memory in listing.unsearched)
    if focus in graph.rows:
        lit = graph.neighbourhood(graph.rows[focus])
    elif listing.filter.query.strip():
        lit = graph.mask(listing.ids())
    return compose_scene(graph, shown, lit)
