"""How much each signal counts. A weight of zero turns its signal off."""

from typing import NamedTuple


class Weights(NamedTuple):
    # These are added up.
    dense: float = 0.6
    keyword: float = 0.85
    surroundings: float = 0.55
    reply: float = 0.85
    neighbours: float = 0.5
    conversation: float = 0.6
    # Each of these multiplies the sum by 1 + weight × signal.
    period: float = 1.5
    speaker: float = 0.45
    user: float = 0.65
    first_person: float = 0.1
    answer_kind: float = 0.35
    opening: float = 0.1
    habit: float = 0.1
    newest: float = 2.5


WEIGHTS = Weights()
