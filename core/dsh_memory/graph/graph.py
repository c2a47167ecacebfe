"""The graph of a pool. It is immutable, so a worker thread can make the next while this one is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dsh_memory.graph.arrays import Floats, Ints, Mask, ranks
from dsh_memory.graph.clusters import Clusters, arrange_clusters, with_cluster
from dsh_memory.graph.edges import Edges, join_edges, most_similar_to_first, similar_pairs
from dsh_memory.graph.layout import lay_out, place_newcomer
from dsh_memory.index.term_rows import TermRows
from dsh_memory.model.category import CATEGORIES
from dsh_memory.model.memory import Memory

Links = Sequence[tuple[str, float]]  # other memories' ids, and how alike they are

_CATEGORY_NUMBERS = {category: number for number, category in enumerate(CATEGORIES)}
_ALWAYS_PLACED_LIVE = 100


@dataclass(frozen=True, eq=False)
class Graph:
    """Node `row` is `memories[row]`. Categories are numbered as in `CATEGORIES`."""

    memories: Sequence[Memory]
    rows: Mapping[str, int]
    categories: Ints
    weights: Floats  # 0..1, from recalls, merges and pinning
    positions: Floats
    edges: Edges
    clusters: Clusters
    live_places: int  # how many more memories fit in before a full layout is due

    def __len__(self) -> int:
        return len(self.memories)

    def counts(self, among: Mask | None = None) -> Ints:
        categories = self.categories if among is None else self.categories[among]
        return np.bincount(categories, minlength=len(CATEGORIES))

    def mask(self, ids: Iterable[str]) -> Mask:
        chosen = np.zeros(len(self) + 1, bool)
        chosen[np.fromiter((self.rows.get(key, -1) for key in ids), np.int64)] = True
        return chosen[:-1]

    def edges_at(self, row: int) -> Edges:
        """Strongest first."""
        own = self.edges.where(np.flatnonzero((self.edges.first == row) | (self.edges.second == row)))
        return own.where(np.argsort(-own.strength, kind="stable"))

    def related(self, row: int) -> list[tuple[int, float]]:
        own = self.edges_at(row)
        return list(zip((own.first + own.second - row).tolist(), own.strength.tolist(), strict=True))

    def neighbourhood(self, row: int, steps: int = 2) -> Mask:
        reached: Mask = np.arange(len(self)) == row
        for _ in range(steps):
            touching = self.edges.where(reached[self.edges.first] | reached[self.edges.second])
            reached[touching.first] = reached[touching.second] = True
        return reached

    @cached_property
    def centrality(self) -> Floats:
        """0..1: each node's rank by the summed strength of its edges."""
        first, second, strength = self.edges
        sums = np.bincount(first, strength, len(self)) + np.bincount(second, strength, len(self))
        return ranks(sums.astype(np.float32))

    def needs_place(self, memory: Memory) -> bool:
        """Whether it is new here, or has changed in a way that changes its links or its cluster."""
        if memory.id not in self.rows:
            return True
        known = self.memories[self.rows[memory.id]]
        return (known.text, known.category) != (memory.text, memory.category)

    def without(self, ids: Iterable[str]) -> Graph:
        kept = ~self.mask(ids)
        if kept.all():
            return self
        renumbered = np.cumsum(kept) - 1
        edges = self.edges.where(kept[self.edges.first] & kept[self.edges.second])
        memories = [self.memories[row] for row in np.flatnonzero(kept).tolist()]
        return replace(
            self,
            memories=memories,
            rows=_rows(memories),
            categories=self.categories[kept],
            weights=self.weights[kept],
            positions=self.positions[kept],
            edges=Edges(renumbered[edges.first], renumbered[edges.second], edges.strength),
        )

    def with_memories(self, changed: Sequence[Memory], links: Mapping[str, Links]) -> Graph:
        """Add or replace memories, moving no other. `links` is read for those that need a place."""
        newcomers = [memory for memory in changed if self.needs_place(memory)]
        graph = self.without(memory.id for memory in newcomers)
        memories = [*graph.memories, *newcomers]
        rows = {**graph.rows, **_rows(newcomers, len(graph))}
        weights = np.concatenate([graph.weights, _weights(newcomers)])
        for memory, weight in zip(changed, _weights(changed), strict=True):
            memories[rows[memory.id]], weights[rows[memory.id]] = memory, weight
        categories = np.concatenate([graph.categories, _categories(newcomers)])
        positions = np.concatenate([graph.positions, np.zeros((len(newcomers), 3), np.float32)])
        clusters, parts = graph.clusters, []
        for row, memory in enumerate(newcomers, len(graph)):
            category = int(categories[row])
            if not clusters.radii[category]:
                clusters = with_cluster(clusters, category, np.bincount(categories))
            known = [(rows[key], strength) for key, strength in links.get(memory.id, ()) if key in rows]
            others = np.array([other for other, _ in known], np.int64)
            parts.append(
                Edges(np.full_like(others, row), others, np.array([s for _, s in known], np.float32))
            )
            placed = others[(others < row) & (categories[others] == category)]
            positions[row] = place_newcomer(
                memory.id,
                clusters.centres[category],
                float(clusters.radii[category]),
                positions[:row][categories[:row] == category],
                positions[placed[0]] if len(placed) else None,
            )
        # A newcomer's links all touch a new row, so none of them repeats an old edge.
        edges = Edges._make(np.concatenate(pair) for pair in zip(graph.edges, join_edges(parts), strict=True))
        live_places = graph.live_places - len(newcomers)
        return Graph(memories, rows, categories, weights, positions, edges, clusters, live_places)


def build_graph(memories: Sequence[Memory], term_rows: TermRows) -> Graph:
    """The same memories in the same order always give the same graph."""
    categories = _categories(memories)
    edges = similar_pairs(term_rows, categories)
    clusters = arrange_clusters(np.bincount(categories, minlength=len(CATEGORIES)))
    positions = lay_out([memory.id for memory in memories], categories, edges, clusters)
    live_places = max(_ALWAYS_PLACED_LIVE, len(memories) // 2)
    return Graph(
        memories, _rows(memories), categories, _weights(memories), positions, edges, clusters, live_places
    )


def links_of_first(memories: Sequence[Memory], term_rows: TermRows) -> Links:
    """Which of the other memories the first one is linked to."""
    _, rows, strengths = most_similar_to_first(term_rows, _categories(memories))
    return [(memories[row].id, alike) for row, alike in zip(rows.tolist(), strengths.tolist(), strict=True)]


def _rows(memories: Sequence[Memory], first: int = 0) -> dict[str, int]:
    return {memory.id: row for row, memory in enumerate(memories, first)}


def _categories(memories: Sequence[Memory]) -> Ints:
    return np.array([_CATEGORY_NUMBERS[memory.category] for memory in memories], np.int8)


def _weights(memories: Sequence[Memory]) -> Floats:
    use = np.array([m.hits + 2 * m.merged_count + 12 * m.pinned for m in memories], np.float32)
    weights: Floats = use / (use + 8)
    return weights
