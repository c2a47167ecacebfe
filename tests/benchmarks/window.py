"""The window under Xvfb, launched as a person launches it: start, search, pastes, tabs, stalls and idling."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import median

SIZES = (100, 2_500, 25_000, 100_000)
TARGETS = {
    "First paint after launch, ms": "600",
    "Rows shown after launch, ms": "",
    "Longest stall while loading, ms": "100",
    "Keystroke to painted results, median ms": "50",
    "Keystroke to painted results, worst ms": "50",
    "100 KB pasted in the search, to painted results, ms": "",
    "Next row to painted details, median ms": "50",
    "Scrolling by wheel, frames a second": "60",
    "Scrolling by whole pages, frames a second": "60",
    "Longest stall on Select all, ms": "100",
    "Longest stall on opening the Test tab's pages, ms": "100",
    "Short prompt in Try recall, to painted answer, ms": "",
    "100 KB pasted in Try recall, to painted answer, ms": "",
    "Longest stall on that paste, ms": "100",
    "Longest stall during captures, ms": "100",
    "Graph's first opening, to its picture, ms": "",
    "Longest stall on that opening, ms": "100",
    "Longest stall during captures in the graph, ms": "100",
    "Longest stall during a backup, ms": "100",
    "Longest stall during an import, ms": "100",
    "CPU when idle, % of a core": "0",
}
QUERIES = ("redis timeout", "the service", "生产环境 超时", "e", "zzqx")


def grow_pool(home, memories):
    from msgspec.structs import replace

    from dsh_memory.base.clock import stamp, utc_now
    from dsh_memory.base.paths import Paths
    from dsh_memory.model.category import CATEGORIES
    from dsh_memory.model.commands import Admit
    from tests.support.pools import opened

    now = utc_now()
    records = [
        replace(
            memory,
            category=CATEGORIES[number * number % 23 % 10],
            category_source="user",
            topic=memory.text[3:15],
            language="zh",
            tags=("benchmark",),
            created_at=stamp(now.replace(year=now.year - 1 - number % 3, day=1, month=1 + number % 12)),
        )
        for number, memory in enumerate(memories)
    ]
    with opened(Paths(home)) as engine:
        engine.configure({"maxMemories": 10_000_000, "language": "en"})
        for start in range(0, len(records), 5000):
            engine.submit(Admit(tuple(records[start : start + 5000])))
        engine.run_chores()


def write_inputs(home):
    from tests.benchmarks import corpus

    lines = (json.dumps({"text": text}) + "\n" for text in corpus.texts(2000, seed=7))
    (home / "import.jsonl").write_text("".join(lines))
    paste = "\n".join([*corpus.prompts(2), *corpus.log_lines(3000)])
    (home / "paste.txt").write_text(paste[:100_000], "utf-8")


def run_window(launched_at):
    """In the child: the real command, with the measurements in place of the event loop."""
    from PySide6.QtWidgets import QApplication

    def measure_instead(application):
        print(json.dumps(Measurements(application, launched_at).take()))
        return 0

    QApplication.exec = measure_instead
    from dsh_memory_app.cli.main import run

    run([])


class Measurements:
    def __init__(self, application, launched_at):
        self.application, self.launched_at = application, launched_at
        self.workers = count()
        self.window = next(w for w in application.topLevelWidgets() if w.windowTitle() == "dsh-memory")

    def take(self):
        from PySide6.QtTest import QTest

        QTest.qWaitForWindowExposed(self.window)
        self.application.processEvents()
        painted = self.since_launch()
        loading = self.stall_until(lambda: hasattr(self.window.centralWidget(), "list_tab"), least_beats=0)
        self.contents = contents = self.window.centralWidget()
        self.rows, self.search = contents.list_tab.list, contents.search
        self.bridge, self.selection = contents.bridge, contents.selection
        loading = max(loading, self.stall_until(lambda: self.selection.loaded, least_beats=0))
        shown = self.since_launch()
        loading = max(loading, self.stall_until(self.is_quiet))
        self.application.clipboard().setText((self.bridge.engine.paths.home / "paste.txt").read_text("utf-8"))
        return [
            painted,
            shown,
            loading,
            *self.keystrokes(),
            self.paste_in_search(),
            self.step_through_rows(),
            self.scroll(40),
            self.scroll(700),
            self.select_all(),
            *self.test_tab(),
            self.stall_during(self.capture),
            *self.graph_tab(),
            self.stall_during(self.back_up),
            self.stall_during(self.bring_in),
            self.idle(),
        ]

    def since_launch(self):
        return (time.time() - self.launched_at) * 1000

    def is_quiet(self):
        return self.bridge.is_idle

    def stall_until(self, condition, first=lambda: None, least_beats=20):
        """The longest gap between two turns of the event loop."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        loop, beats = QEventLoop(), [time.perf_counter()]

        def beat():
            beats.append(time.perf_counter())
            if len(beats) > least_beats and condition():
                loop.quit()

        timer = QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(beat)
        timer.start()
        first()
        loop.exec()
        timer.stop()
        return max(after - before for before, after in pairwise(beats)) * 1000

    def stall_during(self, work):
        return self.stall_until(self.is_quiet, lambda: self.bridge.runner.run(work, lane="job"))

    def time_to(self, signal, act):
        """Until the window has painted what the signal brought."""
        from PySide6.QtCore import QEventLoop

        loop = QEventLoop()
        signal.connect(loop.quit)
        start = time.perf_counter()
        act()
        loop.exec()
        self.application.processEvents()
        taken = (time.perf_counter() - start) * 1000
        self.stall_until(self.is_quiet, least_beats=5)
        return taken

    def time_and_stall(self, condition, act):
        start = time.perf_counter()
        stall = self.stall_until(condition, act, least_beats=1)
        return (time.perf_counter() - start) * 1000, stall

    def keystrokes(self):
        times = [
            self.time_to(self.selection.listing_changed, partial(self.search.setText, query[:length]))
            for query in QUERIES
            for length in [*range(1, len(query) + 1), 0]
        ]
        return median(times), max(times)

    def paste_in_search(self):
        taken = self.time_to(self.selection.listing_changed, self.search.paste)
        self.time_to(self.selection.listing_changed, self.search.clear)
        return taken

    def step_through_rows(self):
        def step(row):
            start = time.perf_counter()
            self.rows.setCurrentIndex(self.rows.rows.index(row))
            for _ in range(2):  # The first turn lays the details out.
                self.application.processEvents()
            return (time.perf_counter() - start) * 1000

        return median(map(step, range(15)))

    def scroll(self, step_px, frames=150):
        bar, start = self.rows.verticalScrollBar(), time.perf_counter()
        for _ in range(frames):
            bar.setValue((bar.value() + step_px) % bar.maximum())
            self.application.processEvents()
        return frames / (time.perf_counter() - start)

    def select_all(self):
        stall = self.stall_until(self.is_quiet, self.rows.selectAll)
        self.rows.clearSelection()
        return stall

    def test_tab(self):
        pages = reversed(self.contents.test_tab.sidebar.buttons)
        opening = max(
            self.stall_until(self.is_quiet, partial(self.contents.show_page, each)) for each in pages
        )
        page = self.contents.show_page("recall")

        def ask(put):
            page.prompt.clear()
            self.stall_until(self.is_quiet)
            return self.time_and_stall(self.is_quiet, lambda: (put(), page.refresh()))

        short = median(ask(partial(page.prompt.insertPlainText, each))[0] for each in QUERIES[:3])
        figures = opening, short, *ask(page.prompt.paste)
        self.contents.show_tab("list")
        return figures

    def graph_tab(self):
        tab = self.contents.graph_tab
        opening = self.time_and_stall(
            lambda: tab.panel and tab.panel.view.labels, partial(self.contents.show_tab, "graph")
        )
        self.stall_until(lambda: tab.panel.view.at_rest)
        capturing = self.stall_during(self.capture)
        self.contents.show_tab("list")
        return *opening, capturing

    def capture(self):
        from dsh_memory.base.clock import stamp, utc_now
        from dsh_memory.model.commands import Capture
        from dsh_memory.model.turn import Turn

        for number in islice(self.workers, 20):
            prompt, reply = f"Where does worker {number} log?", f"Into logs/worker-{number}.txt."
            turn = Turn("dsh", f"session-{number}", stamp(utc_now()), "1", "", prompt, reply)
            self.bridge.engine.submit(Capture((turn,)))
            time.sleep(0.05)

    def back_up(self):
        from dsh_memory.model.commands import Backup

        self.bridge.engine.submit(Backup())

    def bring_in(self):
        from tests.support.importing import bring_in

        bring_in(self.bridge.engine, self.bridge.engine.paths.home / "import.jsonl")

    def idle(self, seconds=2):
        from PySide6.QtCore import QEventLoop, QTimer

        loop = QEventLoop()
        self.rows.setFocus()  # The search box's blinking cursor is Qt's own work.
        for _ in range(2):  # The first round lets the work that an import leaves behind end.
            start = time.process_time()
            QTimer.singleShot(seconds * 1000, loop.quit)
            loop.exec()
        return 100 * (time.process_time() - start) / seconds


def measure(home, compiled):
    # As after an install, the program's modules are compiled already.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment |= {"DSH_HOME": str(home), "PYTHONPYCACHEPREFIX": str(compiled)}
    if not compiled.exists():
        parts = ("cli.main", "window.launch", "window.desktop", "graph_tab.panel")
        modules = ", ".join(["dsh_memory.engine.chores", *(f"dsh_memory_app.{name}" for name in parts)])
        subprocess.run([sys.executable, "-c", f"import {modules}"], env=environment, check=True)
    command = [sys.executable, "-m", "tests.benchmarks.window", "--launched-at", str(time.time())]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--launched-at", type=float, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.launched_at:
        run_window(arguments.launched_at)
        return
    from tests.benchmarks import corpus
    from tests.support.qt import start_application

    start_application()  # Keeps the X server up between launches.
    sizes, columns = sorted(arguments.sizes), []
    memories = corpus.turns(sizes[-1])
    with tempfile.TemporaryDirectory() as folder:
        grown = Path(folder, "grown")
        grown.mkdir()
        write_inputs(grown)
        for before, size in pairwise([0, *sizes]):
            grow_pool(grown, memories[before:size])
            columns.append(measure(shutil.copytree(grown, Path(folder, str(size))), Path(folder, "compiled")))
    print("| |", " | ".join(f"{size:,} memories" for size in sizes), "| Target |")
    print("|---|" + "---:|" * (len(columns) + 1))
    for (name, target), *figures in zip(TARGETS.items(), *columns, strict=True):
        print(f"| {name} |", " | ".join(f"{each:,.{int(each < 10)}f}" for each in figures), f"| {target} |")


if __name__ == "__main__":
    main()
