"""What a person can do to memories, the same from a row, the details, a menu or a key."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QGuiApplication, QIcon
from PySide6.QtWidgets import QMenu, QWidget

from dsh_memory.model.category import CATEGORIES, Category
from dsh_memory.model.commands import (
    Command,
    Edit,
    Erase,
    Feedback,
    Forget,
    ForgetConversation,
    Receipt,
    Revive,
)
from dsh_memory.model.ledger import Project
from dsh_memory.model.memory import Memory
from dsh_memory.model.turn import Caller
from dsh_memory_app.qt import theme, words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.prompts import confirm, tell
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import action

WINDOW = Caller(agent="window")
Memories = Sequence[Memory]


def project_choices(projects: dict[str, Project]) -> list[tuple[str, str]]:
    """(name, key) by name. Projects that share a name are told apart by their folder."""
    names = Counter(project.name for project in projects.values())
    choices = [
        (f"{each.name} ({each.roots[0]})" if each.roots and names[each.name] > 1 else each.name, key)
        for key, each in projects.items()
    ]
    return sorted(choices, key=lambda choice: choice[0].casefold())


class MemoryActions(QObject):
    """The verbs take any memories. The QActions apply them to the selection and follow it."""

    def __init__(self, bridge: Bridge, selection: Selection, parent: QWidget) -> None:
        super().__init__(parent)
        self._bridge, self._selection, self._widget = bridge, selection, parent

        def make(text: str, verb: Callable[[Memories], None], glyph: str) -> QAction:
            return action(parent, text, lambda: verb(selection.memories()), glyph)

        self.useful = make(self.tr("Useful"), partial(self.vote, useful=True), "useful")
        self.useless = make(self.tr("Not useful"), partial(self.vote, useful=False), "useless")
        self.pin = make(self.tr("Pin"), self.toggle_pinned, "pin")
        self.block = make(self.tr("Block"), self.toggle_blocked, "block")
        self.done = make(self.tr("Mark as done"), self.toggle_done, "done")
        self.delete = make(self.tr("Delete"), self.forget, "trash")
        self.restore = make(self.tr("Restore"), self.revive, "undo")
        self.erase = make(self.tr("Erase for good…"), self.ask_to_erase, "erase")
        self.open = make(self.tr("Open in editor"), self.open_note, "open")
        self.copy = make(self.tr("Copy text"), self.copy_text, "copy")
        self.conversation = make(self.tr("Show its conversation"), self.show_conversation, "chat")
        self.forget_all = make(self.tr("Forget its conversation…"), self._forget_its_conversation, "")
        for each in (self.pin, self.block, self.done):
            each.setCheckable(True)
        for signal in (selection.selected_changed, selection.listing_changed, bridge.refreshed):
            signal.connect(self._follow)
        self._follow()

    def vote(self, memories: Memories, useful: bool) -> None:
        sentence = (
            self.tr("Marked {memories} as useful") if useful else self.tr("Marked {memories} as not useful")
        )
        self._apply(memories, lambda ids: Feedback(ids, useful), sentence)

    def toggle_pinned(self, memories: Memories) -> None:
        on = not all(memory.pinned for memory in _stored(memories))
        sentence = self.tr("Pinned {memories}") if on else self.tr("Unpinned {memories}")
        self._apply(memories, lambda ids: Edit(ids, pinned=on, caller=WINDOW), sentence)

    def toggle_blocked(self, memories: Memories) -> None:
        on = not all(memory.blocked for memory in _stored(memories))
        sentence = self.tr("Blocked {memories} from recall") if on else self.tr("Unblocked {memories}")
        self._apply(memories, lambda ids: Edit(ids, blocked=on, caller=WINDOW), sentence)

    def toggle_done(self, memories: Memories) -> None:
        plans = [memory for memory in memories if memory.category == "plan"]
        on = not all(memory.done for memory in plans)
        sentence = self.tr("Marked {memories} as done") if on else self.tr("Reopened {memories}")
        self._apply(plans, lambda ids: Edit(ids, done=on, caller=WINDOW), sentence)

    def set_category(self, memories: Memories, category: Category) -> None:
        sentence = self.tr("Changed the category of {memories}")
        self._apply(memories, lambda ids: Edit(ids, category=category, caller=WINDOW), sentence)

    def set_project(self, memories: Memories, key: str) -> None:
        self._apply(memories, lambda ids: Edit(ids, project=key, caller=WINDOW), self.tr("Moved {memories}"))

    def forget(self, memories: Memories) -> None:
        self._apply(memories, lambda ids: Forget(ids, WINDOW), self.tr("Moved {memories} to the trash"))

    def revive(self, memories: Memories) -> None:
        self._apply(
            [each for each in memories if each.state != "live"], Revive, self.tr("Restored {memories}")
        )

    def ask_to_erase(self, memories: Memories) -> None:
        ids = tuple([memory.id for memory in _stored(memories)])
        count = words.memory_count(len(ids))

        def report(receipt: Receipt) -> None:
            title = self.tr("Erased {memories}").format(memories=count)
            self._bridge.forget_history()
            self._bridge.announced.emit(title, False)
            if receipt.detail:
                tell(self._widget, title, explain(receipt.detail))

        if ids:
            confirm(
                self._widget,
                self.tr("Erase {memories} for good?").format(memories=count),
                self.tr(
                    "The text is removed from the pool, its history, the recall log and every backup. "
                    "This cannot be undone."
                ),
                self.tr("Erase"),
                lambda: self._bridge.submit(Erase(ids), report, owner=self),
            )

    def open_note(self, memories: Memories) -> None:
        for path in {memory.source.path for memory in memories[:1] if memory.source.path}:
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
                sentence = self.tr("No program opens {path}; set a default editor for Markdown files.")
                self._bridge.failed.emit(sentence.format(path=path))

    def copy_text(self, memories: Memories) -> None:
        QGuiApplication.clipboard().setText("\n\n".join(memory.text for memory in memories))

    def show_conversation(self, memories: Memories) -> None:
        self._selection.clear_filter(session=memories[0].source.session_id)
        self._selection.list_wanted.emit()

    def forget_conversation(self, session: str) -> None:
        confirm(
            self._widget,
            self.tr("Forget this conversation?"),
            self.tr("All that was stored from it goes to the trash, and it is no longer recorded."),
            self.tr("Forget"),
            lambda: self._bridge.submit(
                ForgetConversation(session), announce=self.tr("Forgot the conversation"), undoable=True
            ),
        )

    def fill_categories(self, menu: QMenu, memories: Memories) -> None:
        """One memory's likely categories come first."""
        likely = (memories[0].category, *memories[0].category_alternatives) if len(memories) == 1 else ()
        ratio = self._widget.devicePixelRatioF()
        for place, category in enumerate(dict.fromkeys((*likely, *CATEGORIES))):
            if place and place == len(set(likely)):
                menu.addSeparator()
            glyph = "done" if likely[:1] == (category,) else "dot"
            color = theme.colors().text if glyph == "done" else theme.CATEGORY_COLORS[category]
            icon = QIcon(theme.glyph_pixmap(glyph, color, 16, ratio))
            entry = menu.addAction(icon, words.category_name(category))
            entry.triggered.connect(lambda _=False, chosen=category: self.set_category(memories, chosen))

    def fill_projects(self, menu: QMenu, memories: Memories) -> None:
        for name, key in [(self.tr("No project"), ""), *project_choices(self._bridge.projects)]:
            entry = menu.addAction(name.replace("&", "&&"))
            entry.triggered.connect(lambda _=False, chosen=key: self.set_project(memories, chosen))

    def fill_menu(self, menu: QMenu) -> None:
        """All that applies to the selection."""
        menu.addActions([self.useful, self.useless, self.pin, self.block, self.done, self.restore, self.open])
        if self.pin.isVisible() and self.pin.isEnabled():
            memories = self._selection.memories()
            self.fill_categories(menu.addMenu(self.tr("Category")), memories)
            self.fill_projects(menu.addMenu(self.tr("Move to project")), memories)
        menu.addSeparator()
        menu.addActions([self.copy, self.conversation])
        menu.addSeparator()
        menu.addActions([self.delete, self.forget_all, self.erase])

    def _forget_its_conversation(self, memories: Memories) -> None:
        self.forget_conversation(memories[0].source.session_id)

    def _apply(
        self, memories: Memories, command: Callable[[tuple[str, ...]], Command], sentence: str
    ) -> None:
        if ids := tuple([memory.id for memory in _stored(memories)]):
            announce = sentence.format(memories=words.memory_count(len(ids)))
            self._bridge.submit(command(ids), announce=announce, undoable=True)

    def _follow(self) -> None:
        # A sample decides what is offered, so that selecting 100,000 costs no more than a few.
        chosen = [memory for each in self._selection.ids[:500] if (memory := self._selection.get(each))]
        stored = _stored(chosen)
        live = [memory for memory in stored if memory.state == "live"]
        one = chosen[0] if len(self._selection.ids) == len(chosen) == 1 else None
        writable = self._bridge.status.writable
        offered = {
            **dict.fromkeys((self.useful, self.useless, self.pin, self.block), bool(live)),
            self.done: any(memory.category == "plan" for memory in live),
            self.delete: any(memory.state != "trashed" for memory in stored),
            self.restore: len(live) < len(stored),
            self.erase: bool(stored),
            self.forget_all: bool(one and stored and one.source.session_id),
        }
        for each, shown in offered.items():
            each.setVisible(shown)
            each.setEnabled(shown and writable)
        self.open.setVisible(bool(one and one.source.path))
        self.conversation.setVisible(bool(one and one.source.session_id))
        self.copy.setEnabled(bool(chosen))
        self.pin.setChecked(bool(live) and all(memory.pinned for memory in live))
        self.block.setChecked(bool(live) and all(memory.blocked for memory in live))
        self.done.setChecked(any(memory.done for memory in live))


def _stored(memories: Memories) -> list[Memory]:
    """A daily note is changed in its own file, not in the pool."""
    return [memory for memory in memories if memory.kind != "block"]
