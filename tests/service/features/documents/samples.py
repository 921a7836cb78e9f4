import hashlib

LEAVE = "# Leave\n\nEveryone gets thirty days of paid holiday a year.\n\n"
DOOR = "# Doors\n\nThe code for the back door is quokka, until further notice.\n\n"
PARKING = "# Parking\n\nBicycles go in the basement, and cars in the yard.\n\n"
HANDBOOK = LEAVE + DOOR + PARKING


def put(client, text=HANDBOOK, path="handbook.md", source="hr", **arguments):
    """The outcome of indexing one text."""
    return client.index_now(source=source, documents=[{"path": path, "text": text}], **arguments)["documents"][0]


def get(client, path="handbook.md", source="hr", **arguments):
    return client.get_document(source=source, path=path, **arguments)


def sync(client, files, source="hr", **arguments):
    manifest = [{"path": path, "sha256": hashlib.sha256(text.encode()).hexdigest()} for path, text in files.items()]
    return client.sync_source(source=source, manifest=manifest, **arguments)


def hit(client, word):
    return next(one for one in client.search_memory(query=word)["hits"] if word in one["text"])


def suppress(client, word):
    client.forget_memory(chunk_id=hit(client, word)["chunk_id"])
