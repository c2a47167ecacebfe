"""The graph's speed at 1280x800, beside stock pyqtgraph items drawing the same graph.

    python -m tests.benchmarks.graph [FOLDER]

FOLDER holds recall sets (JSON with pools of docs) whose texts are used. Pools larger than it are filled
with splices of its texts. Without it, the texts are invented.
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from dsh_memory.base.limits import EPISODE_CHARS
from dsh_memory.graph.edges import NEIGHBOURS
from dsh_memory.graph.graph import build_graph
from dsh_memory.graph.picking import pick
from dsh_memory.graph.scene import compose_scene
from dsh_memory.index.index import Index
from dsh_memory.model.category import CATEGORIES
from dsh_memory.model.memory import Memory
from dsh_memory.text.describe import describe
from tests.benchmarks import corpus
from tests.support.qt import start_application

SIZES = (100, 2_500, 25_000, 100_000)
CHECKED_SIZE = 10_000
LONG_SIZE = 25_000
VIEW = (1280, 800)


def source_texts(folder):
    if not folder:
        return corpus.texts(CHECKED_SIZE)
    sets = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(Path(folder).glob("*.json"))]
    return list(dict.fromkeys(doc["text"] for each in sets for pool in each["pools"] for doc in pool["docs"]))


def pool_of(texts, count):
    chance = random.Random(0)
    described = [(text, describe(text)) for text in texts]
    chosen = chance.sample(described, min(count, len(described)))
    while len(chosen) < count:
        start = chance.randrange(len(described))
        parts = [described[(start + chance.randrange(150)) % len(described)] for _ in range(2)]
        halves = [text[chance.randrange(len(text) // 2 + 1) :][: len(text) // 2] for text, _ in parts]
        chosen.append((" ".join(halves), parts[0][1]))
    return [
        Memory(
            id=f"{chance.getrandbits(64):016x}",
            text=text,
            topic=about.topic,
            category=about.category,
            hits=int(chance.paretovariate(1.6)) - 1,
        )
        for text, about in chosen
    ]


def lengthened(memories):
    """Each as long as a captured turn can be, with the texts of those after it."""
    texts = [memory.text for memory in memories]
    return [
        replace(memory, text=" ".join(texts[at : at + 12])[:EPISODE_CHARS])
        for at, memory in enumerate(memories)
    ]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def built(memories):
    """The graph, its term rows, and the seconds from the index to the first scene."""
    index, ids = Index.load(None, memories), [memory.id for memory in memories]
    start, used = time.perf_counter(), time.process_time()
    term_rows = index.term_rows(ids)()
    scene = compose_scene(build_graph(memories, term_rows))
    return scene, term_rows, f"{time.perf_counter() - start:.2f} / {time.process_time() - used:.2f}"


def exact_share(graph, term_rows):
    """Of the edges, those that join a memory to one of its exact nearest neighbours."""
    offsets, terms, weights = term_rows
    rows = np.repeat(np.arange(len(graph)), np.diff(offsets))
    weights = weights / np.sqrt(np.bincount(rows, weights**2))[rows]
    order = np.argsort(terms)
    bounds = np.searchsorted(terms[order], np.arange(terms.max() + 2))
    holders, held = rows[order], weights[order]
    least = np.zeros(len(graph))
    for row in range(len(graph)):
        cosines = np.zeros(len(graph))
        for entry in range(offsets[row], offsets[row + 1]):
            span = slice(bounds[terms[entry]], bounds[terms[entry] + 1])
            cosines[holders[span]] += weights[entry] * held[span]
        cosines[row] = 0
        least[row] = np.partition(cosines, -NEIGHBOURS)[-NEIGHBOURS]
    first, second, strength = graph.edges
    return np.mean(strength >= np.minimum(least[first], least[second]) - 1e-5)


def frame_rates(view, turn, frames):
    """Frames a second: drawn through glFinish, and shown in the window by the event loop. Then the CPU
    seconds of a drawn frame.
    """
    from OpenGL import GL

    def draw():
        turn()
        view.makeCurrent()
        view.paintGL()
        GL.glFinish()

    def turn_again():
        shown_at.append(time.perf_counter())
        turn()
        view.update()

    start = time.process_time()
    drawn, shown_at = statistics.median([seconds(draw) for _ in range(frames)]), []
    used = (time.process_time() - start) / frames
    view.frameSwapped.connect(turn_again)
    view.update()
    while len(shown_at) <= frames:
        wait(0.1)
    view.frameSwapped.disconnect(turn_again)
    return 1 / drawn, 1 / np.median(np.diff(shown_at)), used


def wait(seconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def discard(view):
    """Left to the garbage collector, it would take the current OpenGL context from a later view's frame."""
    import shiboken6

    shiboken6.delete(view)


def ours(scene):
    from dsh_memory_app.graph_tab.view import GraphView

    view = GraphView()
    view.resize(*VIEW)
    view.show_scene(scene, reframe=True)
    view.show()
    wait(0.3)
    while not view.at_rest:
        wait(0.1)
    wait(0.2)
    still_nodes, labels, start = view.nodes.count, view.labels, time.process_time()
    wait(1)
    idle = time.process_time() - start
    places = np.random.default_rng(0).random((50, 2)) * VIEW
    picking = statistics.median([seconds(lambda at=at: pick(scene, view.camera, *at)) for at in places])
    drawn, shown, used = frame_rates(view, lambda: view.motion.move_to(view.camera.rotated(2, 0)), 120)
    results = {
        "Rotating, drawn (frames/s)": f"{drawn:.0f}",
        "Rotating, on screen (frames/s)": f"{shown:.0f}",
        "CPU for a drawn frame (ms)": f"{used * 1000:.0f}",
        "Nodes in motion / still": f"{view.nodes.count:,} / {still_nodes:,}",
        "Edges in motion, of all": f"{view.edges.count - scene.bridge_segments:,} of {scene.edge_count:,}",
        "CPU when still (ms/s)": f"{idle * 1000:.1f}",
        "Picking (ms)": f"{picking * 1000:.2f}",
    }
    view.release()
    camera = view.camera
    discard(view)
    return results, drawn, camera, labels


def stock(scene, camera, labels):
    import pyqtgraph.opengl as gl

    from dsh_memory_app.qt.theme import CATEGORY_COLORS

    graph = scene.graph
    palette = np.array([[*bytes.fromhex(CATEGORY_COLORS[name][1:]), 128] for name in CATEGORIES]) / 255
    colours, ends = palette[graph.categories], np.stack(graph.edges[:2], axis=1).ravel()
    view = gl.GLViewWidget()
    view.resize(*VIEW)
    fov = np.degrees(2 * np.arctan(camera.width / 2 / camera.focal_px))
    view.setCameraParams(distance=camera.distance, elevation=camera.elevation, fov=fov)
    view.addItem(gl.GLLinePlotItem(pos=graph.positions[ends], color=colours[ends], mode="lines"))
    view.addItem(gl.GLScatterPlotItem(pos=graph.positions, color=colours, size=3 + 12 * graph.weights))
    for label in labels:
        if not label.title_of:
            view.addItem(gl.GLTextItem(pos=graph.positions[graph.rows[label.key]], text=label.text))
    view.show()
    wait(0.3)
    rates = frame_rates(view, lambda: view.orbit(0.6, 0), min(max(3, 75_000 // len(graph)), 120))
    image = view.grabFramebuffer()
    assert np.count_nonzero(np.array(image.constBits()).reshape(-1, 4)[:, :3].any(axis=1)) > min(
        8 * len(graph), 20_000
    )
    discard(view)
    return rates


def main():
    start_application()
    memories = pool_of(source_texts(sys.argv[1] if len(sys.argv) > 1 else ""), max(SIZES))
    scene, term_rows, _ = built(memories[:CHECKED_SIZE])
    share = exact_share(scene.graph, term_rows)
    columns = []
    for size in SIZES:
        scene, _, building = built(memories[:size])
        results, drawn, camera, labels = ours(scene)
        stock_drawn, stock_shown, stock_used = stock(scene, camera, labels)
        columns.append(
            {
                "Edges and layout (s, wall / CPU)": building,
                **results,
                "Stock items, drawn (frames/s)": f"{stock_drawn:.1f}",
                "Stock items, on screen (frames/s)": f"{stock_shown:.1f}",
                "Stock items, CPU for a frame (ms)": f"{stock_used * 1000:.0f}",
                "Times stock, drawn": f"{drawn / stock_drawn:.1f}",
            }
        )
    print("| Memories | " + " | ".join(f"{size:,}" for size in SIZES) + " |")
    print("|---" * (len(SIZES) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} | " + " | ".join(column[name] for column in columns) + " |")
    print(f"\nAmong {CHECKED_SIZE:,} texts, {share:.0%} of the edges join exact nearest neighbours.")
    *_, building = built(lengthened(memories[:LONG_SIZE]))
    print(f"Edges and layout of {LONG_SIZE:,} texts of {EPISODE_CHARS} characters: {building} s, wall / CPU.")


if __name__ == "__main__":
    main()
