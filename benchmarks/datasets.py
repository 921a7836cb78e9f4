"""Loads LoCoMo and BEAM as conversations whose questions name the turns that answer them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Turn:
    id: str
    role: str
    name: str | None
    content: str
    chat_time: datetime


@dataclass(frozen=True)
class Sitting:
    """A LoCoMo session or a BEAM batch, which is stored under one `conversation_id`."""

    id: str
    turns: list[Turn]


@dataclass(frozen=True)
class Question:
    text: str
    category: str
    evidence: frozenset[str]


@dataclass(frozen=True)
class Conversation:
    """All that one user said and was told, and the questions about it."""

    id: str
    sittings: list[Sitting]
    questions: list[Question]


# Category 5 is left out: its questions rest on a false premise, so no turn answers them.
_LOCOMO_CATEGORIES = {1: "multi_hop", 2: "temporal", 3: "open_domain", 4: "single_hop"}


def load_locomo(path: Path) -> list[Conversation]:
    """Reads a file laid out as LoCoMo's `locomo10.json`."""
    return [_locomo_conversation(sample) for sample in _read(path)]


def load_beam(path: Path) -> list[Conversation]:
    """Reads a folder laid out as BEAM's `chats/100K`: a numbered folder for each chat."""
    folders = sorted((f for f in path.iterdir() if f.name.isdigit()), key=lambda f: int(f.name))
    return [_beam_conversation(folder) for folder in folders]


def _locomo_conversation(sample: dict[str, Any]) -> Conversation:
    chat = sample["conversation"]
    sittings = []
    for key in chat:
        if re.fullmatch(r"session_\d+", key):
            said = datetime.strptime(chat[f"{key}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            sittings.append(Sitting(key, [_locomo_turn(turn, said) for turn in chat[key]]))
    questions = [
        # A few labels hold several ids in one string.
        Question(
            qa["question"], _LOCOMO_CATEGORIES[qa["category"]], frozenset(re.findall(r"D\d+:\d+", str(qa["evidence"])))
        )
        for qa in sample["qa"]
        if qa["category"] in _LOCOMO_CATEGORIES
    ]
    return Conversation(sample["sample_id"], sittings, _answerable(questions, sittings))


def _locomo_turn(turn: dict[str, Any], said: datetime) -> Turn:
    photo = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
    return Turn(turn["dia_id"], "user", turn["speaker"], turn["text"] + photo, said)


def _beam_conversation(folder: Path) -> Conversation:
    sittings = [_beam_sitting(batch) for batch in _read(folder / "chat.json")]
    questions = [
        Question(probe["question"], category, frozenset(_nested_ids(probe.get("source_chat_ids"))))
        for category, probes in _read(folder / "probing_questions" / "probing_questions.json").items()
        for probe in probes
    ]
    return Conversation(f"beam-{folder.name}", sittings, _answerable(questions, sittings))


def _beam_sitting(batch: dict[str, Any]) -> Sitting:
    messages = [message for exchange in batch["turns"] for message in exchange]
    anchor = next(holder["time_anchor"] for holder in (batch, *messages) if holder.get("time_anchor"))
    said = datetime.strptime(anchor, "%B-%d-%Y").replace(tzinfo=UTC)
    turns = [
        Turn(str(message["id"]), message["role"], None, message["content"].partition("->->")[0].strip(), said)
        for message in messages
    ]
    return Sitting(f"batch_{batch['batch_number']}", turns)


def _nested_ids(labels: object) -> Iterator[str]:
    if isinstance(labels, dict):
        labels = list(labels.values())
    if isinstance(labels, list):
        for label in labels:
            yield from _nested_ids(label)
    elif labels is not None:
        yield str(labels)


def _answerable(questions: list[Question], sittings: list[Sitting]) -> list[Question]:
    """Drops evidence that names no turn, and then the questions left with none."""
    ids = {turn.id for sitting in sittings for turn in sitting.turns}
    return [Question(q.text, q.category, q.evidence & ids) for q in questions if q.evidence & ids]


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
