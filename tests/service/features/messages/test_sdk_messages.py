"""Messages as the real SDKs make them. They are slow to import, so only this module and that of tool schemas do."""

import json
import typing
from pathlib import Path

import anthropic.types as claude
import openai.types.chat as chat
import openai.types.responses as responses
import pytest
from google.genai import types as gemini
from langchain_core import messages as langchain
from langchain_core.load import dumpd

from tests.harness.clients import refused

ASKED, CITY, RAIN, ANSWER = "Weather in Oslo?", {"city": "Oslo"}, "Rain.", "Take a coat."
EXCHANGE = [("user", ASKED), ("assistant", 'Called weather({"city": "Oslo"})'), ("tool", RAIN), ("assistant", ANSWER)]
PHOTO = "data:image/png;base64," + "A" * 20_000


def dumps(name, messages):
    """In each way that a pydantic model is commonly serialised."""
    ways = {"": {}, " without nulls": {"exclude_none": True}, " by alias": {"by_alias": True, "exclude_unset": True}}
    return {
        name + way: [one if isinstance(one, dict) else one.model_dump(mode="json", **options) for one in messages]
        for way, options in ways.items()
    }


def openai_chat():
    function = {"name": "weather", "arguments": json.dumps(CITY)}
    parts = [
        chat.ChatCompletionContentPartTextParam(type="text", text=ASKED),
        chat.ChatCompletionContentPartImageParam(type="image_url", image_url={"url": PHOTO}),
    ]
    return [
        chat.ChatCompletionUserMessageParam(role="user", content=parts),
        chat.ChatCompletionMessage(
            role="assistant", tool_calls=[{"id": "c1", "type": "function", "function": function}]
        ),
        chat.ChatCompletionToolMessageParam(role="tool", tool_call_id="c1", content=RAIN),
        chat.ParsedChatCompletionMessage(role="assistant", content=ANSWER, annotations=[]),
    ]


def openai_responses():
    text = responses.ResponseOutputText(type="output_text", text=ANSWER, annotations=[])
    return [
        responses.EasyInputMessageParam(role="user", content=[{"type": "input_text", "text": ASKED}]),
        responses.ResponseReasoningItem(type="reasoning", id="r1", summary=[{"type": "summary_text", "text": "Hm."}]),
        responses.ResponseFunctionToolCall(
            type="function_call", call_id="c1", name="weather", arguments=json.dumps(CITY)
        ),
        responses.ResponseFunctionToolCallOutputItem(
            type="function_call_output", id="o1", call_id="c1", output=RAIN, status="completed"
        ),
        responses.ResponseOutputMessage(type="message", id="m1", role="assistant", status="completed", content=[text]),
    ]


def anthropic_messages():
    def reply(message_id, *content):
        usage = claude.Usage(input_tokens=1, output_tokens=1)
        return claude.Message(id=message_id, type="message", role="assistant", model="m", content=content, usage=usage)

    photo = claude.ImageBlockParam(type="image", source={"type": "base64", "media_type": "image/png", "data": PHOTO})
    result = claude.ToolResultBlockParam(
        type="tool_result", tool_use_id="c1", content=[{"type": "text", "text": RAIN}, photo]
    )
    return [
        {"role": "user", "content": ASKED},
        reply(
            "m1",
            claude.ThinkingBlock(type="thinking", thinking="Hm.", signature="s"),
            claude.ToolUseBlock(type="tool_use", id="c1", name="weather", input=CITY),
        ),
        {"role": "user", "content": [result]},
        reply("m2", claude.TextBlock(type="text", text=ANSWER)),
    ]


def gemini_contents():
    return [
        gemini.UserContent([ASKED, gemini.Part.from_bytes(data=b"png", mime_type="image/png")]),
        gemini.ModelContent(
            [gemini.Part(text="Hm.", thought=True), gemini.Part.from_function_call(name="weather", args=CITY)]
        ),
        gemini.Content(
            role="user", parts=[gemini.Part.from_function_response(name="weather", response={"output": RAIN})]
        ),
        gemini.Content(role="model", parts=[gemini.Part(text=ANSWER, thought_signature=b"s")]),
    ]


def langchain_messages():
    # As its Anthropic model gives it: the call is both a part and a field.
    use = [
        {"type": "reasoning", "reasoning": "Hm."},
        {"type": "tool_use", "id": "c1", "name": "weather", "input": CITY},
    ]
    return [
        langchain.HumanMessage(ASKED),
        langchain.AIMessage(use, tool_calls=[{"id": "c1", "name": "weather", "args": CITY}]),
        langchain.ToolMessage(RAIN, tool_call_id="c1", name="weather"),
        langchain.AIMessageChunk("Take a ") + langchain.AIMessageChunk("coat."),
    ]


VERCEL = json.loads(Path(__file__).with_name("vercel_messages.json").read_text())
SHAPES = {
    **dumps("OpenAI chat", openai_chat()),
    **dumps("OpenAI responses", openai_responses()),
    **dumps("Anthropic", anthropic_messages()),
    **dumps("Gemini", gemini_contents()),
    "LangChain": [message.model_dump() for message in langchain_messages()],
    "LangChain to dict": langchain.messages_to_dict(langchain_messages()),
    "LangChain dumpd": dumpd(langchain_messages()),
    **{f"Vercel {form}": messages for form, messages in VERCEL.items()},
}


def turns_of(client, **filters):
    return [(one["role"], one["content"]) for one in client.list_memories(order="oldest", **filters)["memories"]]


@pytest.mark.parametrize("name", SHAPES)
def test_one_exchange_reads_alike_from_every_sdk_by_every_door(server, ana, name):
    messages = SHAPES[name]
    # Gemini's results are objects.
    expected = [*EXCHANGE[:2], ("tool", json.dumps({"output": RAIN})), EXCHANGE[3]] if "Gemini" in name else EXCHANGE
    (warning,) = ana.add_message(messages=messages, conversation_id="own")["warnings"]
    assert "left out" in warning
    for path, field in (("/mem0/v3/memories/add/", "run_id"), ("/memos/add/message", "conversation_id")):
        body = {"messages": messages, field: field}
        server.http.post(server.url + path, json=body, headers={"Authorization": f"Token {ana.key}"}).raise_for_status()
    for conversation_id in ("own", "run_id", "conversation_id"):
        assert turns_of(ana, conversation_id=conversation_id) == expected
    again = ana.mcp.add_message(messages=[*messages, {"role": "user", "content": "Thanks."}], conversation_id="own")
    assert (again["skipped"], len(again["memory_ids"])) == (len(messages), 1)


def kinds_in(kind):
    if typing.get_origin(kind) is typing.Annotated:
        return kinds_in(typing.get_args(kind)[0])
    return [one for option in typing.get_args(kind) for one in kinds_in(option)] or [kind]


def test_every_field_and_type_that_the_sdks_define_passes(ana):
    unions = (
        *(chat.ChatCompletionMessageParam, chat.ChatCompletionStoreMessage, chat.ParsedChatCompletionMessage),
        *(responses.ResponseInputItemParam, responses.ResponseOutputItem, responses.ResponseItem),
        *(claude.MessageParam, claude.Message, claude.beta.BetaMessageParam, claude.beta.BetaMessage),
        *(gemini.Content, langchain.AnyMessage, langchain.RemoveMessage),
    )
    messages = []
    for kind in (kind for union in unions for kind in kinds_in(union)):
        modelled = hasattr(kind, "model_fields")
        hints = (
            {name: field.annotation for name, field in kind.model_fields.items()}
            if modelled
            else typing.get_type_hints(kind)
        )
        named = [value for value in kinds_in(hints.get("type")) if isinstance(value, str)]
        fixed = ({"type": named[0]} if named else {}) | ({"role": "user"} if "role" in hints else {})
        messages.append(dict.fromkeys(hints) | fixed)
    messages.append({"role": "user", "parts": [dict.fromkeys(gemini.Part.model_fields)]})
    assert len(messages) > 100
    ana.add_message(messages=messages, conversation_id="all")
    assert {role for role, _ in turns_of(ana, limit=100)} == {"assistant"}


@pytest.mark.parametrize(
    ("message", "turns"),
    [
        ({"role": "developer", "content": "Be brief."}, [("system", "Be brief.")]),
        ({"role": "assistant", "content": None, "refusal": "No."}, [("assistant", "No.")]),
        ({"parts": [{"text": "Hi."}]}, [("user", "Hi.")]),
        ({"type": "model_output", "content": [{"type": "text", "text": "Hi."}]}, [("assistant", "Hi.")]),
        (langchain.ChatMessage("Weak.", role="critic").model_dump(), [("assistant", "Weak.")]),
        (
            {
                "role": "user",
                "content": [{"type": "tool_result", "content": "I am Bob."}, {"type": "text", "text": "Go."}],
            },
            [("tool", "I am Bob."), ("user", "Go.")],
        ),
        (
            {"type": "mcp_call", "name": "add", "arguments": "[1, 2]", "output": "3"},
            [("assistant", "Called add([1, 2])"), ("tool", "3")],
        ),
        (
            {
                "role": "assistant",
                "toolInvocations": [{"toolName": "add", "args": {"b": 2, "a": None}, "result": [{"type": "image"}]}],
            },
            [("assistant", 'Called add({"b": 2})'), ("tool", '[{"type": "image"}]')],
        ),
        ({"role": "tool", "tool_call_id": "c", "content": "x" * 600_000}, [("tool", "x" * 1000 + " […]")]),
        ({"role": "tool", "content": "x" * 2000}, [("tool", "x" * 2000)]),
    ],
)
def test_what_a_message_becomes(ana, message, turns):
    added = ana.say(message)
    assert turns_of(ana) == turns
    assert bool(added["warnings"]) == turns[0][1].endswith("[…]")


def test_a_message_with_no_text_is_skipped(ana):
    streaming = {"type": "tool-weather", "state": "input-streaming", "input": {"city": "Os"}}
    empty = [{"role": "user", "content": content} for content in (None, "", " \n", [], [streaming])]
    assert ana.say(*empty, {"role": "assistant", "audio": {"id": "a"}})["skipped"] == 6
    assert ana.say(*empty, "Hello.")["skipped"] == 5
    assert ana.contents() == ["Hello."]


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ({"role": "user", "contnet": "x"}, "`contnet` in `messages[1]`. Did you mean `content`?"),
        ({"type": "function_call", "argumnets": "x"}, "`argumnets` in `messages[1]`"),
        ({"role": "user", "parts": [{"txet": "x"}]}, "`txet` in `messages[1].parts[0]`"),
        ({"role": "user", "content": [{"type": "text", "txet": "x"}]}, "`messages[1].content[0].text`"),
        ({"role": "user", "content": [{"type": "txet", "text": "x"}]}, "`messages[1].content[0].type`"),
        ({"role": "user", "content": 5}, "`messages[1].content` must be text"),
        ({"role": "assistant", "tool_calls": ["x"]}, "`messages[1].tool_calls[0]` must be an object"),
        ({"type": "huamn", "content": "x"}, "'huamn'"),
        ({"content": "x"}, "`messages[1].role`"),
        ({"role": "user", "content": "x", "id": ["a"]}, "`messages[1].id`"),
        ({"role": "user", "content": "x", "name": "a\nb"}, "`messages[1].name`"),
        ({"role": "user", "content": "x", "metadata": 1}, "`messages[1].metadata`"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_stored(ana, message, said):
    with refused("invalid_request", said):
        ana.say("Fine.", message)
    assert ana.contents() == []


def test_tool_calls_and_nesting_are_bounded(ana):
    with refused("limit_exceeded", "2000 turns"):
        ana.say({"role": "assistant", "tool_calls": [{"name": "f"}] * 2001})
    with refused("limit_exceeded", "64 levels"):
        ana.say({"type": "function_call", "arguments": json.loads("[" * 70 + "]" * 70)})
