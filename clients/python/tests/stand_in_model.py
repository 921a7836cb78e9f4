"""A stand-in for OpenAI's chat and Responses APIs on loopback, compressed and chunked as the real ones can be."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

REPLY = "Olá, noted."
# A reply of the script that makes the request fail.
FAILURE = object()


class ToolCall(NamedTuple):
    name: str


class CutOff(NamedTuple):
    """A stream that ends before its reply does."""

    text: str


class StandInModel:
    """Gives the replies of `script` in turn, and then REPLY."""

    def __init__(self):
        self.script, self.requests = [], []

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def system_prompts(self):
        """Of each request, as text."""
        return [
            body.get("instructions") or "".join(str(one["content"]) for one in body.get("messages", ()) if _sets(one))
            for body in self.requests
        ]


def _sets(message):
    return message["role"] in ("system", "developer")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model, body = self.server.model, json.loads(self.rfile.read(int(self.headers["content-length"])))
        model.requests.append(body)
        reply = model.script.pop(0) if model.script else REPLY
        if reply is FAILURE:
            return self._send(400, "application/json", json.dumps({"error": {"message": "No."}}))
        answer = _response if self.path.endswith("/responses") else _completion
        whole, events = answer(reply.text if isinstance(reply, CutOff) else reply, len(model.requests))
        if not body.get("stream"):
            return self._send(200, "application/json", json.dumps(whole))
        lines = [json.dumps(event, ensure_ascii=False) for event in events] + ["[DONE]"] * (answer is _completion)
        lines = lines[:3] if isinstance(reply, CutOff) else lines
        return self._send(200, "text/event-stream", "".join(f"data: {line}\n\n" for line in lines))

    def _send(self, status, media_type, text):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(gzip.compress(text.encode()))

    def log_message(self, *_):
        pass


def _completion(reply, number):
    if isinstance(reply, ToolCall):
        call = {"id": f"call_{number}", "type": "function", "function": {"name": reply.name, "arguments": "{}"}}
        message, deltas, reason = {"tool_calls": [call]}, [{"tool_calls": [call | {"index": 0}]}], "tool_calls"
    else:
        message, deltas, reason = {"content": reply}, [{"content": letter} for letter in reply], "stop"

    def wrap(kind, **choice):
        choices = [{"index": 0, "finish_reason": None} | choice]
        return {"id": f"chatcmpl-{number}", "object": kind, "created": 0, "model": "gpt-5", "choices": choices}

    start = {"role": "assistant", "content": None}
    events = [wrap("chat.completion.chunk", delta=delta) for delta in (start, *deltas)]
    events.append(wrap("chat.completion.chunk", delta={}, finish_reason=reason))
    return wrap("chat.completion", message=start | message, finish_reason=reason), events


def _response(reply, number):
    item = {"id": f"item_{number}", "status": "completed"}
    if isinstance(reply, ToolCall):
        item |= {"type": "function_call", "call_id": f"call_{number}", "name": reply.name, "arguments": "{}"}
        begun, parts = item, []
    else:
        part = {"type": "output_text", "text": reply, "annotations": []}
        item |= {"type": "message", "role": "assistant", "content": [part]}
        begun, at = item | {"content": []}, {"item_id": item["id"], "output_index": 0, "content_index": 0}
        parts = [{"type": "response.content_part.added", "part": part | {"text": ""}} | at]
        parts += [{"type": "response.output_text.delta", "delta": letter, "logprobs": []} | at for letter in reply]
    whole = {"id": f"resp_{number}", "object": "response", "created_at": 0, "model": "gpt-5", "tools": []}
    done = whole | {"status": "completed", "output": [item]}
    events = [
        {"type": "response.created", "response": whole | {"status": "in_progress", "output": []}},
        {"type": "response.output_item.added", "output_index": 0, "item": begun},
        *parts,
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": done},
    ]
    return done, [event | {"sequence_number": at} for at, event in enumerate(events)]
