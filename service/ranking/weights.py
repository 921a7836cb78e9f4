"""How much each signal counts."""

from typing import NamedTuple


class Weights(NamedTuple):
    dense: float = 1.0
    keyword: float = 1.0


WEIGHTS = Weights()
