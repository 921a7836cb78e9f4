"""Which turns of a call repeat the conversation: as its whole history, a window of it, or either with a changed end.

The conversation also holds what its client has dropped, such as a reply that was regenerated. So the call is matched
in order but with gaps, and a match counts only where chance would not explain it. In doubt, a turn is new.
"""

from collections.abc import Sequence
from typing import NamedTuple

from service.store.values import Role

# A match that does not start the call, such as one after a summary, needs this many turns.
_LEAST_INSIDE = 3


class Candidate(NamedTuple):
    """A turn of the call."""

    # Its position in the call.
    at: int
    role: Role
    # A bit for each position in the conversation that holds the same turn.
    held: int
    # Those of them that were not given another time than it.
    timely: int
    known_by_id: bool


def overlapping(call: Sequence[Candidate], length: int, *, from_opening: bool) -> set[int]:
    """The positions in the call to skip. Bit 0 is the opening turn if `from_opening`, and bit `length - 1` the last."""
    # A system prompt is resent wherever the window is, and may change with every call.
    turns = [turn for turn in call if turn.role != "system"]
    found = _whole_history(turns, length) if from_opening else []
    found = found or _window(turns, length)
    after, start = 0, len(found)
    for turn in found:
        after = _first_from(turn.held, after) + 1
    while start < len(turns):
        run, end = _longest_run(turns, start, after)
        if tail := _plausible_end(run, length):
            found, after = found + tail, end
        start += len(run) or 1
    if not found:
        return set()
    last = found[-1].at
    return {turn.at for turn in found} | {
        turn.at for turn in call if turn.role == "system" and turn.held and turn.at < last
    }


def _whole_history(turns: Sequence[Candidate], length: int) -> list[Candidate]:
    """It opens as the conversation does, so it may part from it anywhere. Some clients date it anew in every call."""
    if len(turns) < 2:
        return []
    pairs = turns[0].held & (turns[1].held >> 1)
    if not pairs or _first_from(pairs, 0) > turns[0].at:
        return []
    run, _ = _longest_run([turn._replace(timely=turn.held) for turn in turns], 0, 0)
    return run if _is_resent(run, turns, bool(run[-1].held >> (length - 1))) else []


def _window(turns: Sequence[Candidate], length: int) -> list[Candidate]:
    # The longest start of the call that is exactly the conversation's end.
    exact = ends = 0
    for count, turn in enumerate(turns, 1):
        ends = turn.timely if count == 1 else (ends << 1) & turn.timely
        if ends >> (length - 1):
            exact = count
    run, _ = _longest_run(turns, 0, 0)
    if run and _is_close(len(run), _latest_starts(run, length)[0], length):
        at_the_end = bool(run[-1].timely >> (length - 1))
        # Words that recur could carry the match past the window's true end.
        surer = at_the_end and len(run) < len(turns)
        if _is_resent(run, turns, at_the_end) and (surer or not _is_resent(turns[:exact], turns, True)):
            return run
    return list(turns[:exact]) if _is_resent(turns[:exact], turns, True) else []


def _is_resent(run: Sequence[Candidate], turns: Sequence[Candidate], at_the_end: bool) -> bool:
    """`run` starts the call. One exchange by itself, such as "Yes." and "Done.", may well be had again."""
    if not run or any(turn.known_by_id for turn in run):
        return bool(run)
    reply = next((at for at, turn in enumerate(run) if turn.role != "user"), None)
    if reply is not None and any(turn.role == "user" for turn in turns[reply:]):
        return True
    return at_the_end and len(run) < len(turns) and turns[len(run)].role != "user"


def _plausible_end(run: Sequence[Candidate], length: int) -> list[Candidate]:
    starts = _latest_starts(run, length)
    for at in range(len(run) - _LEAST_INSIDE + 1):
        if _is_close(len(run) - at, starts[at], length) and starts[at + 1] == starts[at] + 1:
            # A turn that is far from the rest is one that the client always keeps, such as the task.
            return list(run)
    return []


def _is_close(matched: int, start: int, length: int) -> bool:
    """The longer a match, the less it can be chance, and the more turns it may pass over on its way to the end."""
    return length - start - matched < matched**2


def _longest_run(turns: Sequence[Candidate], start: int, after: int) -> tuple[list[Candidate], int]:
    """As many turns from `start` as are held in that order from position `after`, and where they end at the soonest."""
    run = []
    for at in range(start, len(turns)):
        if not turns[at].timely >> after:
            break
        after = _first_from(turns[at].timely, after) + 1
        run.append(turns[at])
    return run, after


def _latest_starts(run: Sequence[Candidate], length: int) -> list[int]:
    """The position of each turn, when all are matched as late as they can be."""
    positions = [length]
    for turn in reversed(run):
        positions.append((turn.timely % (1 << positions[-1])).bit_length() - 1)
    return positions[:0:-1]


def _first_from(held: int, position: int) -> int:
    rest = held >> position
    return position + (rest & -rest).bit_length() - 1
