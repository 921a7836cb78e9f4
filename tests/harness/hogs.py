"""Callers who do their worst within the limits. Each makes one request that is costly in its own way."""

import base64
import io
import json
import random
import threading
import zipfile
from collections import Counter
from contextlib import contextmanager
from functools import cache

import httpx

from tests.harness.clients import Rest, Site

USER = "hog"
_WORDS = ("ferry", "passport", "garden", "invoice", "piano", "Lisbon", "Marta", "moved", "bought", "likes", "March")
_WORD_XML = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def _prose(chance, words):
    return "I " + " ".join(chance.choices(_WORDS, k=words)) + f" {chance.randrange(10**9)}."


def many_turns(client, chance):
    messages = [{"role": "user", "content": _prose(chance, 40)} for _ in range(500)]
    return client.send("add_message", messages=messages, conversation_id=str(chance.random()))


def long_queries(client, chance):
    return client.send("search_memory", query=_prose(chance, 5000)[:40_000], limit=100)


def wide_recalls(client, chance):
    return client.send("recall", query=_prose(chance, 8), limit=100, token_budget=30_000)


def reports(client, chance):
    return client.send(chance.choice(["consolidation_candidates", "get_user_profile", "graph_memory"]))


def exports(client, chance):
    return client.send("export_memories")


def tiny_sections(client, chance):
    return _upload(client, f"{chance.random()}.md", text="# a\nb\n" * (2**21 // 6))


def slow_files(client, chance):
    return _upload(client, f"{chance.random()}.docx", data=_slow_word_file())


def empty_objects(client, chance):
    return client.request("POST", "/messages", content=_empty_objects())


def erasures(client, chance):
    many_turns(client, chance)
    return client.send("delete_user", user_id=USER)


READING = (long_queries, wide_recalls, reports, exports)
HOGS = (*READING, many_turns, erasures, tiny_sections, slow_files, empty_objects)


def _upload(client, path, **file):
    return client.send("index_now", source="hog", documents=[{"path": path, **file}])


@cache
def _slow_word_file():
    paragraphs = "<w:p><w:r><w:t>a</w:t></w:r></w:p>" * 1_000_000
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        document = f'<w:document xmlns:w="{_WORD_XML}"><w:body>{paragraphs}</w:body></w:document>'
        archive.writestr("word/document.xml", document)
    return base64.b64encode(packed.getvalue()).decode()


@cache
def _empty_objects():
    return json.dumps({"messages": [{}] * 2_700_000}, separators=(",", ":")).encode()


@contextmanager
def hogging(url, tenant_id, key, hogs, at_once, pause=0.0):
    """Sends the hogs' requests without end. Yields a count of them, by hog and by status or None."""
    stopping, answers = threading.Event(), Counter()

    def hog_along(seed):
        site, chance = Site(url), random.Random(seed)
        site.http.timeout = 600
        with site.http:
            while not stopping.wait(pause):
                hog = chance.choice(hogs)
                try:
                    answers[hog.__name__, hog(Rest(site, tenant_id, key), chance).status_code] += 1
                except httpx.TransportError:
                    answers[hog.__name__, None] += 1
                    stopping.wait(1)

    threads = [threading.Thread(target=hog_along, args=[random.random()], daemon=True) for _ in range(at_once)]
    for thread in threads:
        thread.start()
    try:
        yield answers
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
