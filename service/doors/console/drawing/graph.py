"""Laying out a small graph of labelled boxes. The same graph always gives the same drawing, and no boxes overlap."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

WIDTH = 960
BOX_HEIGHT = 30
_MARGIN = 36
_GAP = 10
_WIDEST_LABEL = 220
_FONT_SIZE = 12.5
# The length of a level and of an upright edge.
_STRIDE = np.array([340.0, 110.0])
_ROUNDS = 150

Points = NDArray[np.float64]


@dataclass
class Box:
    """`x` and `y` are its centre."""

    id: str
    label: str
    width: float
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Line:
    path: str
    # Where its label goes.
    x: float
    y: float


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    # One for each pair, in their order.
    lines: list[Line]
    height: float
    width: float = WIDTH
    box_height: float = BOX_HEIGHT


def draw_graph(labels: Mapping[str, str], pairs: Sequence[tuple[str, str]]) -> Drawing:
    boxes = {node_id: _box(node_id, label) for node_id, label in labels.items()}
    ordered, hops = list(boxes.values()), _hops(list(boxes), pairs)
    islands = dict.fromkeys(tuple(np.flatnonzero(np.isfinite(row))) for row in hops)
    groups = []
    for members in sorted(islands, key=len, reverse=True):
        groups.append([ordered[at] for at in members])
        _arrange(groups[-1], _spread(hops[np.ix_(members, members)]))
    height = _pack(groups)
    lines = []
    for at, (start, end) in enumerate(pairs):
        twins = [other for other, pair in enumerate(pairs) if set(pair) == {start, end}]
        bend = (twins.index(at) - (len(twins) - 1) / 2) * (1 if start < end else -1)
        lines.append(_line(boxes[start], boxes[end], bend))
    return Drawing(ordered, lines, height)


def _box(node_id: str, text: str) -> Box:
    label, width = "", 0.0
    for letter in " ".join(text.split()):
        if width >= _WIDEST_LABEL:
            label, width = label.rstrip() + "…", width + _FONT_SIZE
            break
        label += letter
        width += _FONT_SIZE * _ems(letter)
    return Box(node_id, label, round(width) + 20)


def _ems(letter: str) -> float:
    """No less than it takes in a usual sans-serif font."""
    if letter in "MW@%mw" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.76 if letter.isupper() else 0.4 if letter in " .,'fijlrt" else 0.62


def _hops(ids: list[str], pairs: Sequence[tuple[str, str]]) -> Points:
    """The shortest way between each two nodes, by Floyd and Warshall."""
    hops = np.full((len(ids), len(ids)), np.inf)
    for start, end in pairs:
        hops[ids.index(start), ids.index(end)] = hops[ids.index(end), ids.index(start)] = 1
    np.fill_diagonal(hops, 0)
    for via in range(len(ids)):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    return hops


def _spread(hops: Points) -> Points:
    """Points whose distances are close to the hops, by stress majorization, with their long axis first."""
    size = len(hops)
    angles = np.arange(size) * 2 * np.pi / size
    points: Points = np.column_stack([np.cos(angles), np.sin(angles)]) * hops.max()
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(_ROUNDS):
        apart = points[:, None] - points[None, :]
        pull = weights * hops / np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        points = solve @ (pull[:, :, None] * apart).sum(axis=1)
    axes: Points = np.linalg.eigh(points.T @ points).eigenvectors
    return points @ axes[:, ::-1]


def _arrange(boxes: list[Box], points: Points) -> None:
    room = WIDTH - 2 * _MARGIN - max(box.width for box in boxes)
    spans = np.ptp(points, axis=0)
    if spans[0] * np.mean([box.width + 3 * _GAP for box in boxes]) > 1.3 * room:
        points, spans = points[:, ::-1], spans[::-1]
    # A crowd needs more height than its hops would give it.
    size = [min(spans[0] * _STRIDE[0], room), max(spans[1] * _STRIDE[1], 14 * len(boxes) * min(spans[1], 1))]
    for box, (x, y) in zip(boxes, (points - points.min(axis=0)) * size / np.maximum(spans, 1e-6), strict=True):
        box.x, box.y = round(x), round(y)
    settled: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.y):
        above = [other.y for other in settled if abs(other.x - box.x) < (other.width + box.width) / 2 + _GAP]
        box.y = max([box.y, *(y + BOX_HEIGHT + _GAP for y in above)])
        settled.append(box)


def _pack(groups: list[list[Box]]) -> float:
    """Set the islands in centred rows, and return the height of it all."""
    rows: list[list[tuple[list[Box], float, float]]] = [[]]
    for group in groups:
        left = min(box.x - box.width / 2 for box in group)
        width = max(box.x + box.width / 2 for box in group) - left + _MARGIN
        if rows[-1] and sum(taken for _, _, taken in rows[-1]) + width > WIDTH - _MARGIN:
            rows.append([])
        rows[-1].append((group, left, width))
    top: float = _MARGIN
    for row in filter(None, rows):
        x = (WIDTH + _MARGIN - sum(width for _, _, width in row)) / 2
        for group, left, width in row:
            for box in group:
                box.x, box.y = box.x - left + x, box.y + top + BOX_HEIGHT / 2
            x += width
        top = max(box.y for group, _, _ in row for box in group) + BOX_HEIGHT / 2 + _MARGIN
    return top


def _line(start: Box, end: Box, bend: float) -> Line:
    """Links between the same two boxes bend apart."""
    dx, dy = end.x - start.x, end.y - start.y
    aside = 56 * bend / math.hypot(dx, dy)
    x, y = start.x + dx / 2 - dy * aside, start.y + dy / 2 + dx * aside
    (x1, y1), (x2, y2) = _rim(start, x, y), _rim(end, x, y)
    if not bend:
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
    middle = round((x1 + 2 * x + x2) / 4, 1), round((y1 + 2 * y + y2) / 4, 1)
    return Line(f"M{x1:.1f} {y1:.1f}Q{x:.1f} {y:.1f} {x2:.1f} {y2:.1f}", *middle)


def _rim(box: Box, x: float, y: float) -> tuple[float, float]:
    """Where the way from the box's centre to a point leaves the box."""
    dx, dy = x - box.x, y - box.y
    part = 1 / max(abs(dx) / (box.width / 2 + 3), abs(dy) / (BOX_HEIGHT / 2 + 3), 1)
    return box.x + dx * part, box.y + dy * part
