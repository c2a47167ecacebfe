"""Try a prompt: the candidates, the gate, and the exact text. It changes nothing."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from dsh_memory.recall.question import Candidate, Recalled
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.choosers import Segments
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.selection import Selection
from dsh_memory_app.qt.widgets import (
    action,
    button,
    column,
    empty,
    frame,
    growing,
    label,
    row,
    rule,
    tool_button,
)
from dsh_memory_app.test_tab.page import PreviewPage

_TYPING_PAUSE_MS = 120
_FIGURE_PX = 62
_PROMPT_PX = 72


class RecallPage(PreviewPage):
    def __init__(self, bridge: Bridge, selection: Selection) -> None:
        super().__init__(bridge)
        self._selection = selection
        self.recalled = Recalled()
        self._mode = bridge.settings.recall_mode
        self.prompt = QPlainTextEdit(tabChangesFocus=True)
        self.prompt.setPlaceholderText(self.tr("Type a prompt, as you would to an agent"))
        self.prompt.setFixedHeight(_PROMPT_PX)
        self.prompt.setAccessibleName(self.tr("Prompt"))
        pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        pause.timeout.connect(self.refresh)
        self.prompt.textChanged.connect(lambda: pause.start())
        modes = [("hybrid", self.tr("Hybrid"), ""), ("classic", self.tr("Classic"), "")]
        self.mode = Segments(self.tr("Recall mode"), modes)
        self.mode.choose(self._mode)
        self.mode.chosen.connect(self._try_mode)
        self.adopt = button(
            self.tr("Use this mode for agents"), lambda: bridge.configure({"recallMode": self._mode}), "link"
        )
        self.output.setFixedHeight(160)
        heads = (self.tr("Score"), "BM25", self.tr("Vector"), self.tr("Coverage"))
        head = row(
            label(self.tr("Candidates"), "strong"), None, *(_figure(each, "caption") for each in heads), 36
        )
        self._candidates = column(spacing=8)
        self._candidates_card = frame(column(head, self._candidates, margins=16), "card")
        output_head = row(label(self.tr("What would be injected"), "strong"), None, self.size_note)
        self.lay_out(
            self.tr("Try recall"),
            self.tr("See what a prompt would bring back, and why. Nothing is stored or counted."),
            self.prompt,
            row(self.project, self.mode, self.adopt, None),
            frame(column(output_head, self.output, margins=16), "card"),
            self._candidates_card,
            None,
        )
        self.setFocusProxy(self.prompt)
        self._candidates_card.hide()

    def refresh(self) -> None:
        engine, caller, mode = self.bridge.engine, self.caller(), self._mode
        prompt = self.prompt.toPlainText().strip()
        self.adopt.setVisible(mode != self.bridge.settings.recall_mode)

        def ask() -> tuple[Recalled, str]:
            with engine.read(prompt, caller) as view:
                settings = replace(view.settings, recall_mode=mode)
                recalled = view.recall(prompt, caller, settings=settings) if prompt else Recalled()
                return recalled, view.audience(caller).muted

        self.bridge.runner.run(ask, self._show, owner=self, lane="recall")

    def _try_mode(self, mode: str) -> None:
        self._mode = "classic" if mode == "classic" else "hybrid"
        self.refresh()

    def _show(self, answer: tuple[Recalled, str]) -> None:
        recalled, muted = answer
        nothing = (
            self.tr("Nothing: no memory is relevant enough.")
            if self.prompt.toPlainText().strip()
            else self.tr("Type a prompt above.")
        )
        self.show_output(recalled.message, nothing, muted)
        size = self.tr("{memories}, {count} characters").format(
            memories=words.memory_count(len(recalled.injected)),
            count=words.number(len(recalled.message or "")),
        )
        self.size_note.setText(size if recalled.message else "")
        if recalled == self.recalled:
            return
        self.recalled = recalled
        empty(self._candidates)
        self._candidates_card.setVisible(bool(recalled.candidates))
        for place, candidate in enumerate(sorted(recalled.candidates, key=lambda each: not each.injected)):
            self._candidates.addWidget(self._gate() if place == len(recalled.injected) else rule())
            self._candidates.addWidget(self._line(candidate))

    def _gate(self) -> QWidget:
        text = label(self.tr("The gate cuts here: nothing below is injected"), "warning")
        return frame(row(None, text, None, margins=3), "warning")

    def _line(self, candidate: Candidate) -> QWidget:
        memory = candidate.memory
        why = " · ".join(filter(None, (memory.project, *map(explain, candidate.reasons))))
        verdict = explain(candidate.verdict)
        about = column(
            label(words.gist(memory), wrap=True),
            label(why, "caption", wrap=True),
            label(verdict[:1].upper() + verdict[1:], "good" if candidate.injected else "caption", wrap=True),
            spacing=1,
        )
        figures = (candidate.score, candidate.bm25, candidate.vector, candidate.coverage)
        text = growing(frame(about))
        reveal = action(text, self.tr("Show in list"), partial(self._selection.reveal, memory.id), "list")
        tool = tool_button(reveal)
        tool.setFixedWidth(28)
        return frame(row(text, *(_figure(f"{each:.2f}") for each in figures), tool))


def _figure(text: str, role: str = "") -> QLabel:
    made = label(text, role)
    made.setFixedWidth(_FIGURE_PX)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return made
