"""The settings: the few that come first, the workspaces, and the rest."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from dsh_memory.embed.address import is_this_machine
from dsh_memory_app.dialogs.setting_fields import SettingFields
from dsh_memory_app.dialogs.workspaces_page import WorkspacesPage
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import Segments
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.widgets import button, card, column, form, growing, label, row, scrolling


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, bridge: Bridge) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Settings"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(660, 560)
        self._bridge = bridge
        self.fields = SettingFields(bridge, self)
        self.workspaces = WorkspacesPage(bridge)
        pages = {"general": self._general(), "workspaces": self.workspaces, "advanced": self._advanced()}
        stack = QStackedWidget()
        for page in pages.values():
            stack.addWidget(page)
        names = (self.tr("General"), self.tr("Workspaces"), self.tr("Advanced"))
        self.pages = Segments(
            self.tr("Pages"), [(key, name, "") for key, name in zip(pages, names, strict=True)]
        )
        self.pages.chosen.connect(lambda key: stack.setCurrentWidget(pages[key]))
        self.problem = label("", "danger", wrap=True)
        self.fields.failed.connect(self.problem.setText)
        bridge.settings_changed.connect(self.problem.clear)
        foot = row(growing(self.problem), button(self.tr("Close"), self.accept))
        self.setLayout(column(row(None, self.pages, None), stack, foot, spacing=14, margins=20))
        self.setFocus()
        self.fields.follow()
        bridge.refreshed.connect(self._follow_embeddings)
        self._follow_embeddings()

    def _general(self) -> QWidget:
        fields = self.fields
        eagerness = [
            ("quiet", self.tr("Quiet")),
            ("balanced", self.tr("Balanced")),
            ("eager", self.tr("Eager")),
        ]
        system = ("system", self.tr("System"))
        languages = [system, ("en", "English"), ("zh", "简体中文")]
        themes = [system, ("light", self.tr("Light")), ("dark", self.tr("Dark"))]
        looks = [
            (self.tr("Language"), fields.choice("language", self.tr("Language"), languages)),
            (self.tr("Theme"), fields.choice("theme", self.tr("Theme"), themes)),
        ]
        return scrolling(
            column(
                card(
                    self.tr("Pause"),
                    self.tr("While paused, nothing new is stored and nothing is injected."),
                    fields.switch("paused", self.tr("Pause memory")),
                ),
                card(
                    self.tr("How eager recall is"),
                    self.tr("Quiet speaks only when it is sure. Eager brings more, and errs more often."),
                    fields.choice("eagerness", self.tr("How eager recall is"), eagerness),
                ),
                card(self.tr("Appearance"), "", form(looks)),
                None,
                spacing=10,
            )
        )

    def _advanced(self) -> QWidget:
        fields, number = self.fields, self.fields.number
        modes = [("hybrid", self.tr("Hybrid")), ("classic", self.tr("Classic"))]
        synonyms = fields.text(
            "synonyms",
            self.tr("For example: k8s, kubernetes; db, database"),
            _parse_synonyms,
            _render_synonyms,
        )
        recall = [
            (self.tr("Recall mode"), fields.choice("recallMode", self.tr("Recall mode"), modes)),
            (self.tr("Memories per recall"), number("maxItems")),
            (self.tr("Least score"), number("minScore", 0.05)),
            (self.tr("Least coverage"), number("minCoverage", 0.05)),
            (self.tr("Lead over the next"), number("margin", 0.01)),
            (self.tr("Diversity"), number("diversity", 0.02)),
            (self.tr("Your own synonyms"), synonyms),
        ]
        limits = [
            (self.tr("Opening index, in characters"), number("maxIndexChars", 100)),
            (self.tr("Progress lines per project"), number("keepActivities")),
            (self.tr("Results of an agent's search"), number("searchLimit")),
            (self.tr("Memories before eviction"), number("maxMemories", 1000)),
        ]
        self.address = fields.text("embeddingBaseUrl", self.tr("None. For example: http://localhost:11434"))
        self.address.textChanged.connect(self._follow_embeddings)
        self.remote_warning = label(
            self.tr("This address is not this machine: your memories and prompts will be sent there."),
            "danger",
            wrap=True,
        )
        self.embedding_state = label("", "caption", wrap=True)
        service = [(self.tr("Address"), self.address), (self.tr("Model"), fields.text("embeddingModel", ""))]
        return scrolling(
            column(
                card(
                    self.tr("Embedding service"),
                    self.tr("Optional. An Ollama-compatible service lets recall match by meaning."),
                    form(service),
                    self.remote_warning,
                    self.embedding_state,
                ),
                card(
                    self.tr("Capture"),
                    "",
                    fields.switch("capture", self.tr("Remember each turn of a conversation")),
                    fields.switch("autoMemory", self.tr("Remind the model to save what is worth keeping")),
                ),
                card(
                    self.tr("Recall"),
                    "",
                    form(recall),
                    fields.switch(
                        "queryExpansion", self.tr("Match synonyms, abbreviations and misspellings")
                    ),
                    fields.switch("semantic", self.tr("Give more weight to similar wording")),
                ),
                card(self.tr("Limits"), "", form(limits)),
                spacing=10,
            )
        )

    def _follow_embeddings(self) -> None:
        address = self.address.text().strip()
        self.remote_warning.setVisible(bool(address) and not is_this_machine(address))
        self.embedding_state.setText(explain(self._bridge.status.embeddings))
        self.embedding_state.setVisible(bool(self._bridge.status.embeddings))


def _parse_synonyms(text: str) -> tuple[tuple[str, ...], ...]:
    groups = ([word.strip() for word in re.split("[,，、]", group)] for group in re.split("[;；]", text))
    return tuple(words for group in groups if (words := tuple(filter(None, group))))


def _render_synonyms(groups: tuple[tuple[str, ...], ...]) -> str:
    return "; ".join(", ".join(group) for group in groups)
