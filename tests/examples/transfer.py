from tests.examples import private_note

EMPTY_FILE = (
    '{"line":"header","format":"memhold-export","version":1,"extent":"user","exported_at":"2026-03-02T12:00:00Z"}\n'
    '{"line":"end","count":0}\n'
)

EXAMPLES = {
    "export_memories": lambda owner: private_note(owner) and {},
    "import_memories": lambda _: {"body": EMPTY_FILE},
}
