"""Taking what a tenant does not want kept out of a call's arguments, and out of files."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec
from msgspec import Struct

from service.language.text.chunking import Section
from service.language.text.redaction import Redactor
from service.operations.arguments import Arguments
from service.operations.limits import rules_of
from service.operations.validation import parse_arguments
from service.settings import Settings
from tenants.pacing import give_way

A = TypeVar("A", bound=Arguments)

# They are text too where they are stored. Where they filter, they must stay as they were sent.
_LABELS = ("tags", "metadata")


def redacted(arguments: A, redactor: Redactor, settings: Settings, *, to_store: bool) -> A:
    """Changes `arguments`. What has grown is checked against its limits again."""
    before = redactor.counts.total()
    if redactor:
        _redact(arguments, redactor, to_store)
    if redactor.counts.total() == before:
        return arguments
    return parse_arguments(msgspec.to_builtins(arguments), type(arguments), settings)


def redacted_sections(sections: Iterable[Section], redactor: Redactor) -> Iterator[Section]:
    for section in sections:
        give_way()
        yield Section(redactor.text(section.text), redactor.json(section.heading), section.page)


def _redact(part: Struct, redactor: Redactor, to_store: bool) -> None:
    for name, rules in rules_of(type(part)).fields.items():
        if rules.as_sent:
            continue
        value = getattr(part, name)
        if rules.prose or (to_store and name in _LABELS):
            setattr(part, name, redactor.json(value))
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, Struct):
                _redact(inner, redactor, to_store)
