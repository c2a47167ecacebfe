"""One notification for each failure that persists."""

from PySide6.QtCore import QObject, Signal

from dsh_memory_app.qt import words
from dsh_memory_app.qt.bridge import Bridge
from dsh_memory_app.qt.phrases import explain

ERRORS_IN_A_ROW = 3


class Alarms(QObject):
    """A failure is raised again only after it has cleared."""

    raised = Signal(str)

    def __init__(self, bridge: Bridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._standing: set[str] = set()
        bridge.refreshed.connect(self._follow)

    def _follow(self) -> None:
        sentence = self.tr("Memory keeps failing in {agent}: {error}")
        failures = {
            f"agent {agent}": sentence.format(agent=words.agent_name(agent), error=explain(health.last_error))
            for agent, health in self._bridge.health.items()
            if health.errors_in_a_row >= ERRORS_IN_A_ROW
        }
        status = self._bridge.status
        if trouble := status.problem or status.last_write_error:
            failures["pool"] = explain(trouble)
        for key in failures.keys() - self._standing:
            self.raised.emit(failures[key])
        self._standing = set(failures)
