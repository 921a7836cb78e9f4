import asyncio

import pytest
from agents import Agent, RunConfig, Runner, SQLiteSession, function_tool
from agents.models.openai_provider import OpenAIProvider
from openai import AsyncOpenAI
from pydantic import BaseModel

from memhold_client.openai_agents import MemholdHooks
from stand_in_model import REPLY, ToolCall

QUESTION = "Where do I live?"
EXCHANGE = [("user", QUESTION), ("assistant", REPLY)]

pytestmark = pytest.mark.usefixtures("knows_porto")


@function_tool
def locate() -> str:
    return "41N 8W"


def run(memhold, agent, *questions, streamed=False, **options):
    """The last result."""
    memory = MemholdHooks(memhold, user_id="ana")

    async def ask():
        async with AsyncOpenAI() as client:
            config = RunConfig(
                model_provider=OpenAIProvider(openai_client=client), call_model_input_filter=memory.recall
            )
            for question in questions:
                if streamed:
                    result = Runner.run_streamed(agent, question, hooks=memory, run_config=config, **options)
                    assert [event async for event in result.stream_events()]
                else:
                    result = await Runner.run(agent, question, hooks=memory, run_config=config, **options)
            return result

    return asyncio.run(ask())


@pytest.mark.parametrize("streamed", [False, True])
def test_a_session_with_a_tool_and_a_handoff_saves_each_turn_once(model, memhold, turns, streamed):
    model.script = [ToolCall("locate"), ToolCall("transfer_to_guide"), REPLY, "Yes."]
    agent = Agent(name="desk", instructions="Be brief.", tools=[locate], handoffs=[Agent(name="guide")])
    session = SQLiteSession("chat")
    run(memhold, agent, QUESTION, "Is my home by the sea?", streamed=streamed, session=session)
    assert [one.count("Porto") for one in model.system_prompts] == [1] * 4
    assert model.system_prompts[0].startswith("Be brief.")
    assert "Porto" not in repr(asyncio.run(session.get_items()))
    assert turns() == [*EXCHANGE, ("user", "Is my home by the sea?"), ("assistant", "Yes.")]


def test_a_history_that_openai_keeps_is_recalled_for_at_each_step(model, memhold, turns):
    model.script = [ToolCall("locate")]
    run(memhold, Agent(name="desk", tools=[locate]), QUESTION, auto_previous_response_id=True)
    assert QUESTION not in repr(model.requests[1]["input"])
    assert (["Porto" in one for one in model.system_prompts], turns()) == ([True, True], EXCHANGE)


def test_a_typed_output_is_saved_as_json(model, memhold, turns):
    class Home(BaseModel):
        city: str

    model.script = ['{"city":"Porto"}']
    run(memhold, Agent(name="desk", output_type=Home), QUESTION)
    assert turns() == [("user", QUESTION), ("assistant", '{"city":"Porto"}')]


def test_the_chat_goes_on_when_memhold_is_down(model, down, caplog):
    assert run(down, Agent(name="desk"), QUESTION).final_output == REPLY
    assert "could not save" in caplog.text
