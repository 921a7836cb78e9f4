"""What a page or an action answers with."""

from dataclasses import dataclass
from typing import Any

from service.doors.console.viewer import Viewer
from service.operations.declaration import Download
from tenants.errors import Invalid


class Show:
    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values


@dataclass(frozen=True)
class GoTo:
    url: str
    notice: str = ""


Outcome = Show | GoTo | Download


def ask_first(
    viewer: Viewer,
    act: str,
    consequence: str,
    back: str,
    *,
    quoting: str | None = None,
    typing: str | None = None,
    exporting: str | None = None,
) -> Show | None:
    """The question to put before a final act, or None once it is answered. `typing` must be typed out to answer.

    `exporting` is the address of an export to offer first.
    """
    problem = None
    if viewer.form.flag("confirmed"):
        if typing is None or viewer.form.text("confirmed").strip() == typing.strip():
            return None
        problem = Invalid("What you typed does not match, so nothing was done.")
    resent = [
        (name, value)
        for name, values in viewer.form.values.items()
        for value in values
        if name not in ("csrf", "confirmed")
    ]
    question = {"act": act, "consequence": consequence, "quoting": quoting, "typing": typing}
    addresses = {"again": viewer.here, "address": viewer.back or back, "exporting": exporting}
    return Show("confirm", **question, **addresses, resent=resent, problem=problem)
