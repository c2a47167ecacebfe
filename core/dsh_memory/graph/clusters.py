"""Where each category's star cluster lies. The sky is the x-y plane, with z up."""

import math
from typing import NamedTuple

import numpy as np

from dsh_memory.graph.arrays import Floats, Ints, lengths

FLATTENING = np.array([1, 1, 0.55], np.float32)  # clusters are lenses, so that they hide each other less
_GAP = 0.2
_MIDDLE_GAP = 0.38  # around a cluster in the middle, whose title must fit there
_MOST_IN_A_RING = 8  # more would leave a wide hole, so the largest moves into it
_SMALLEST = 0.5
# A category with this share of the pool takes the middle, and the others circle it.
_DOMINANT_SHARE = 0.6


class Clusters(NamedTuple):
    """One entry for each category. One that has never had a memory has radius 0."""

    centres: Floats
    radii: Floats


def arrange_clusters(counts: Ints) -> Clusters:
    centres = np.zeros((len(counts), 3), np.float32)
    radii = np.where(counts > 0, _radii(counts), 0).astype(np.float32)
    ring = np.flatnonzero(counts)
    if len(ring) < 2:
        return Clusters(centres, radii)
    largest = int(counts.argmax())
    dominant = len(ring) > 3 and counts[largest] >= _DOMINANT_SHARE * counts.sum()
    if dominant or len(ring) > _MOST_IN_A_RING:
        ring = ring[ring != largest]
        radii[largest] *= 1.2
    room = radii[ring] + _GAP / 2
    angles = math.pi - 2 * math.pi * (np.cumsum(room) - room / 2 - room[0] / 2) / room.sum()
    directions = np.stack([np.cos(angles), np.sin(angles), np.zeros(len(ring))], axis=1)
    # Their far edges lie on one circle, the smallest that keeps them apart, so the frame stays full.
    one, other = np.flatnonzero(counts)[np.array(np.triu_indices(int(np.count_nonzero(counts)), 1))]
    gaps = np.where(np.isin(one, ring) & np.isin(other, ring), _GAP, _MIDDLE_GAP)
    rim = radii.max()
    while (lengths(centres[one] - centres[other]) < radii[one] + radii[other] + gaps).any():
        rim *= 1.02
        centres[ring] = directions * (rim - radii[ring, None])
    return Clusters(centres, radii)


def with_cluster(clusters: Clusters, category: int, counts: Ints) -> Clusters:
    """Give a new category the free place nearest to the middle, moving no other."""
    centres, radii = clusters.centres.copy(), clusters.radii.copy()
    radius = _radii(counts)[category]
    steps = np.arange(4000)
    angles = steps * math.pi * (3 - math.sqrt(5))
    places = 0.15 * np.sqrt(steps)[:, None] * np.stack([np.cos(angles), np.sin(angles), 0 * steps], axis=1)
    taken = radii > 0
    clearance = lengths(places[:, None] - centres[taken]) - radii[taken]
    centres[category] = places[(clearance >= radius + _GAP).all(axis=1).argmax()]
    radii[category] = radius
    return Clusters(centres, radii)


def _radii(counts: Ints) -> Floats:
    radii: Floats = np.maximum((counts / counts.max(initial=1)) ** 0.27, _SMALLEST)
    return radii
