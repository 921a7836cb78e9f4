"""Storing a tenant's spaces. An import must not bring back a membership that has ended here."""

from collections.abc import Sequence

from auth import spaces
from service.features.transfer.format import Member, Space
from service.features.transfer.progress import Numbered, Progress
from service.store.change import Change


def store_spaces(change: Change, progress: Progress, _: None, batch: Sequence[Numbered[Space]]) -> None:
    for line in (entry.line for entry in batch):
        if spaces.has_space(change.tx, line.id):
            progress.existing += 1
        else:
            change.touched[spaces.add_space(change.tx, line.id, line.name, line.created_at).id] = None
            progress.new_spaces.add(line.id)
            progress.add(line)


def store_members(change: Change, progress: Progress, _: None, batch: Sequence[Numbered[Member]]) -> None:
    for number, line, *_rest in batch:
        if line.space in spaces.memberships_of(change.tx, line.user_id):
            progress.existing += 1
        elif line.space in progress.new_spaces:
            spaces.set_member(change.tx, line.space, line.user_id, line.scopes)
            progress.add(line)
        else:
            progress.conflict(number, "the space was here already, and this user is no member. Use set_member.")
