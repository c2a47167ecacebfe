"""One agent: whether it is connected, what it last did, and the button that changes that."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dsh_memory_app.agents import connections
from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain
from dsh_memory_app.qt.widgets import button, column, frame, growing, label, row, set_role


class AgentRow(QWidget):
    """`may_connect` is false in the demo, whose pool no real agent should be pointed at."""

    def __init__(self, bridge: Bridge, agent: str, *, may_connect: bool) -> None:
        super().__init__()
        self._bridge, self._agent = bridge, agent
        self._settable = may_connect and agent in connections.AGENTS
        self._installed: bool | None = None
        # Lets the first run ask about privacy first. It gets the function that goes on to connect.
        self.before_connecting: Callable[[Callable[[], None]], None] = lambda proceed: proceed()
        self.state = label("", "muted", wrap=True)
        self.activity = label("", "caption", wrap=True)
        self.error = label("", "danger", wrap=True, selectable=True)
        self.outcome = label("", "caption", wrap=True, selectable=True)
        self.outcome.hide()
        self.toggle = button(self.tr("Connect"), self._toggle)
        self.toggle.setMinimumWidth(96)
        self.toggle.setEnabled(False)
        name = label(words.agent_name(agent), "strong")
        about = column(
            row(name, growing(self.state), spacing=10), self.activity, self.error, self.outcome, spacing=3
        )
        self.setLayout(row(growing(frame(about)), self.toggle))
        self.toggle.setVisible(self._settable)
        bridge.refreshed.connect(self._follow)
        self._follow()

    def showEvent(self, event: object) -> None:
        self._look()

    def _look(self) -> None:
        def keep(installed: bool) -> None:
            self._installed = installed
            self.toggle.setEnabled(True)
            self._follow()

        def unreadable(sentence: str) -> None:
            self._report([sentence], "danger")
            keep(False)

        if self._settable:
            agent, paths = self._agent, self._bridge.engine.paths
            self._bridge.runner.run(
                lambda: connections.is_connected(agent, paths),
                keep,
                failed=unreadable,
                lane="agents",
                owner=self,
            )

    def _toggle(self) -> None:
        if self._installed:
            self._change(connections.disconnect)
        else:
            self.before_connecting(lambda: self._change(connections.connect))

    def _change(self, change: Callable[..., list[str]]) -> None:
        agent, paths = self._agent, self._bridge.engine.paths
        self.toggle.setEnabled(False)
        self._bridge.runner.run(
            lambda: change(agent, paths),
            self._report,
            failed=lambda sentence: self._report([sentence], "danger"),
            lane="agents",
            owner=self,
        )
        self._look()

    def _report(self, sentences: list[str], role: str = "caption") -> None:
        self.outcome.setText("\n".join(map(explain, sentences)))
        set_role(self.outcome, role)
        self.outcome.show()

    def _follow(self) -> None:
        health = self._bridge.health.get(self._agent)
        # Only a real event proves the connection: the settings alone may not have been loaded.
        worked = health is not None and bool(
            health.last_capture_at or health.last_recall_at or not health.last_error
        )
        if health and health.errors_in_a_row:
            role, text = "danger", self.tr("Failing")
        elif worked and self._installed is not False:
            role, text = "good", self.tr("Connected")
        elif self._installed:
            role, text = "warning", self.tr("Set up. Restart it and send a prompt.")
        else:
            role, text = "muted", self.tr("Not connected")
        self.state.setText(text)
        set_role(self.state, role)
        self.toggle.setText(self.tr("Disconnect") if self._installed else self.tr("Connect"))
        self.toggle.setAccessibleName(f"{self.toggle.text()} {words.agent_name(self._agent)}")
        self.activity.setVisible(health is not None)
        self.error.setVisible(bool(health and health.last_error))
        if health:
            capture, recall = (
                words.short_time(health.last_capture_at),
                words.short_time(health.last_recall_at),
            )
            self.activity.setText(
                self.tr("Last capture: {capture} · Last recall: {recall}").format(
                    capture=capture, recall=recall
                )
            )
            error = self.tr("Last error ({time}): {error}")
            self.error.setText(
                error.format(time=words.short_time(health.last_error_at), error=explain(health.last_error))
            )
            set_role(self.error, "danger" if health.errors_in_a_row else "caption")
