"""Adding a note, and uploading files."""

from service.doors.console.outcomes import GoTo, Outcome, Show
from service.doors.console.pages.browsing import notes, sources
from service.doors.console.routing import about_someone, action
from service.doors.console.viewer import Viewer
from tenants.errors import Invalid


@about_someone
async def add_note(viewer: Viewer) -> Outcome:
    form = viewer.form
    tags = [tag.strip() for tag in form.text("tags").split(",") if tag.strip()]
    details = {name: form.trimmed(name) for name in ("title", "kind", "expires_at")}
    await viewer.call("remember", content=form.text("content"), tags=tags, **details, **viewer.looking_at)
    return GoTo(viewer.url("/notes"), "The note is saved.")


@about_someone
async def upload(viewer: Viewer) -> Outcome:
    viewer.caller.require_scope("write")
    if not viewer.form.files:
        raise Invalid("`documents` needs at least one file.")
    source = viewer.form.text("source").strip()
    stored = await viewer.call("index_now", source=source, documents=viewer.form.files, **viewer.looking_at)
    return Show("uploaded", **stored, address=viewer.url("/documents"))


ROUTES = [
    action("/notes/add", add_note, ("/notes", notes)),
    action("/documents/upload", upload, ("/documents", sources), takes_files=True),
]
