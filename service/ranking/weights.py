"""How much each signal counts. A weight of zero turns its signal off."""

from typing import NamedTuple


class Weights(NamedTuple):
    # These are added up.
    dense: float = 0.5
    keyword: float = 1.0
    surroundings: float = 0.7
    reply: float = 1.0
    neighbours: float = 0.7
    conversation: float = 0.6
    # Each of these multiplies the sum by 1 + weight × signal.
    period: float = 1.3
    speaker: float = 0.4
    user: float = 0.7
    first_person: float = 0.1
    answer_kind: float = 0.3
    habit: float = 0.1
    newest: float = 2.5


WEIGHTS = Weights()
