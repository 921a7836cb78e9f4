"""A question is private text, so it is posted. Its answer has an address that holds it sealed, to come back to."""

import json
from datetime import timedelta

from service.doors.console.cookies import SealedCookie
from service.doors.console.forms import Fields
from service.doors.console.viewer import Viewer

_SEAL = SealedCookie("memhold_question", timedelta(hours=12))
# An address must fit into another, as the way back, and proxies refuse one of 8 KB.
_LONGEST_SEALED = 2000


def address_of_answer(viewer: Viewer, path: str) -> str:
    """Of the empty form, if the question is too long for an address."""
    if not viewer.form.values:
        return viewer.here
    fields = {name: values for name, values in viewer.form.values.items() if name != "csrf"}
    sealed = _SEAL.sealed(viewer.request, json.dumps([_asker(viewer), fields], ensure_ascii=False))
    return viewer.url(path, q=sealed if len(sealed) <= _LONGEST_SEALED else None)


def question(viewer: Viewer) -> Fields:
    """Empty if the address holds none, or one that has expired or is another key's."""
    if viewer.form.values:
        return viewer.form
    asker, asked = json.loads(_SEAL.opened(viewer.request, viewer.query.text("q")) or "[null, {}]")
    return Fields(asked if asker == _asker(viewer) else {})


def _asker(viewer: Viewer) -> list[str | None]:
    return [viewer.tenant_id, viewer.caller.credential.id, viewer.user_id]
