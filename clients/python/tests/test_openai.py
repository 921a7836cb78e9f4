import asyncio
import copy
import json

import openai
import pytest
from openai import AsyncOpenAI, OpenAI
from pydantic import BaseModel

from memhold_client import AsyncMemhold
from memhold_client.openai import with_memory
from memhold_client.openai_wire import StreamedReply
from stand_in_model import FAILURE, REPLY, CutOff, ToolCall

QUESTION = "Where do I live?"
ASKED = [{"role": "user", "content": QUESTION}]
EXCHANGE = [("user", QUESTION), ("assistant", REPLY)]
CHAT, RESPONSE = {"model": "gpt-5", "messages": ASKED}, {"model": "gpt-5", "input": QUESTION}

pytestmark = pytest.mark.usefixtures("knows_porto")


@pytest.fixture
def client(model, memhold):
    with OpenAI() as plain:
        yield with_memory(plain, memhold, user_id="ana")


def chat_helper(client):
    with client.chat.completions.stream(**CHAT) as stream:
        return stream.get_final_completion().choices[0].message.content


def responses_helper(client):
    with client.responses.stream(**RESPONSE) as stream:
        return stream.get_final_response().output_text


WAYS = {
    "chat": lambda client: client.chat.completions.create(**CHAT).choices[0].message.content,
    "chat stream": lambda client: "".join(
        chunk.choices[0].delta.content or "" for chunk in client.chat.completions.create(**CHAT, stream=True)
    ),
    "chat helper": chat_helper,
    "responses": lambda client: client.responses.create(**RESPONSE).output_text,
    "responses helper": responses_helper,
    "raw": lambda client: client.responses.with_raw_response.create(**RESPONSE).parse().output_text,
    "with options": lambda client: client.with_options(timeout=9).responses.create(**RESPONSE).output_text,
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_call_recalls_and_saves(client, model, turns, way):
    assert WAYS[way](client) == REPLY
    assert "Porto" in model.system_prompts[0]
    assert turns() == EXCHANGE


@pytest.mark.parametrize("is_async", [True, False])
def test_the_async_client_takes_either_memhold(model, memhold, turns, is_async):
    async def run():
        async with AsyncOpenAI() as plain, AsyncMemhold() as other:
            client = with_memory(plain, other if is_async else memhold, user_id="ana")
            await client.responses.create(model="gpt-5", input="Is my home by the sea?")
            stream = await client.chat.completions.create(**CHAT, stream=True)
            return "".join([chunk.choices[0].delta.content or "" async for chunk in stream])

    assert asyncio.run(run()) == REPLY
    assert ["Porto" in prompt for prompt in model.system_prompts] == [True, True]
    assert turns() == [("user", "Is my home by the sea?"), ("assistant", REPLY), *EXCHANGE]


def test_a_parsed_reply_is_saved(client, model, turns):
    class Home(BaseModel):
        city: str

    model.script = ['{"city": "Porto"}']
    assert client.chat.completions.parse(**CHAT, response_format=Home).choices[0].message.parsed.city == "Porto"
    assert turns() == [("user", QUESTION), ("assistant", '{"city": "Porto"}')]


@pytest.mark.parametrize("system", ["Be brief.", [{"type": "text", "text": "Be brief."}]])
def test_a_tool_loop_saves_each_new_turn_once_and_leaves_the_history_alone(client, model, turns, system):
    model.script = [ToolCall("locate")]
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AA=="}}
    history = [
        {"role": "developer", "content": system},
        {"role": "user", "content": "An earlier question."},
        {"role": "assistant", "content": "An earlier answer."},
        {"role": "user", "content": "One more."},
        {"role": "user", "content": [image, {"type": "text", "text": QUESTION}]},
    ]
    before = copy.deepcopy(history)
    call = client.chat.completions.create(model="gpt-5", messages=history).choices[0].message
    assert history == before
    history += [call, {"role": "tool", "tool_call_id": call.tool_calls[0].id, "content": "41N 8W"}]
    client.chat.completions.create(model="gpt-5", messages=history)
    assert [("Be brief." in one, "Porto" in one) for one in model.system_prompts] == [(True, True)] * 2
    assert model.requests[0]["messages"][1:] == before[1:]
    assert turns() == [("user", "One more."), *EXCHANGE]


def test_a_history_that_openai_keeps_never_holds_what_is_recalled(client, model, turns):
    model.script = [ToolCall("locate")]
    first = client.responses.create(**RESPONSE, instructions="Be brief.")
    result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": "41N 8W"}
    client.responses.create(model="gpt-5", input=[result], previous_response_id=first.id)
    assert [("Porto" in body["instructions"], body["input"]) for body in model.requests] == [
        (True, QUESTION),
        (True, [result]),
    ]
    assert turns() == EXCHANGE


def test_a_call_that_fails_or_is_cut_off_saves_nothing(client, model, turns):
    model.script = [FAILURE, CutOff("You live in")]
    with pytest.raises(openai.BadRequestError):
        WAYS["chat"](client)
    assert WAYS["chat stream"](client) == "Yo"
    assert turns() == []


def test_a_stream_may_be_split_anywhere():
    events = [{"choices": [{"index": at, "delta": {"content": text}}]} for at, text in ((0, "Ol"), (1, "x"), (0, "á"))]
    sent = "".join(f"data: {json.dumps(one, ensure_ascii=False)}\r\n\r\n" for one in events) + "data: [DONE]\r\n\r\n"
    reply = StreamedReply()
    assert [text for byte in sent.encode() if (text := reply.take(bytes([byte]))) is not None] == ["Olá"]


def test_users_and_the_original_client_stay_apart(model, memhold, turns):
    options = {"conversation_id": "chat", "scope": "shop", "agent_id": "clerk"}
    with OpenAI() as plain:
        with with_memory(plain, memhold, user_id="ben", **options) as client:
            WAYS["chat"](client)
        WAYS["chat"](plain)
    assert [body["messages"] for body in model.requests] == [ASKED, ASKED]
    assert (turns("ana"), turns("ben", **options), turns("ben", scope="other")) == ([], EXCHANGE, [])


def test_a_long_paste_still_recalls_within_the_budget(model, memhold, turns):
    pasted = "x" * 41_000 + f" {QUESTION}"
    for budget in (200, 1):
        with_memory(OpenAI(), memhold, user_id="ana", token_budget=budget).responses.create(model="m", input=pasted)
    assert ["Porto" in prompt for prompt in model.system_prompts] == [True, False]
    assert turns()[0] == ("user", pasted)


@pytest.mark.parametrize("way", ["chat", "chat stream"])
def test_the_chat_goes_on_when_memhold_is_down(model, down, caplog, way):
    assert WAYS[way](with_memory(OpenAI(), down, user_id="ana")) == REPLY
    assert [record.args[0] for record in caplog.records if record.name == "memhold_client"] == ["recall", "save"]
    assert QUESTION not in caplog.text


def test_a_mistake_in_the_set_up_is_raised_at_once(model, memhold):
    with pytest.raises(TypeError, match="userid"):
        with_memory(OpenAI(), memhold, userid="ana")
    with pytest.raises(TypeError, match="AsyncMemhold"):
        with_memory(OpenAI(), AsyncMemhold())
