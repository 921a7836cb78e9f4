import asyncio
from dataclasses import dataclass

import pytest
from langchain.agents import create_agent
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from memhold_client import AsyncMemhold
from memhold_client.langchain import MemholdMiddleware
from stand_in_model import REPLY, ToolCall

QUESTION = "Where do I live?"
ASKED = {"messages": [{"role": "user", "content": QUESTION}]}
EXCHANGE = [("user", QUESTION), ("assistant", REPLY)]

pytestmark = pytest.mark.usefixtures("knows_porto")


def locate() -> str:
    """Gives the user's position."""
    return "41N 8W"


def agent_with(memhold, user_id="ana", **options):
    middleware = [MemholdMiddleware(memhold, user_id=user_id)]
    return create_agent(ChatOpenAI(model="stand-in"), [locate], middleware=middleware, **options)


@pytest.mark.parametrize("system", ["Be brief.", SystemMessage([{"type": "text", "text": "Be brief."}])])
def test_a_thread_with_tools_saves_each_turn_once_and_its_state_stays_clean(model, memhold, turns, system):
    model.script = [ToolCall("locate"), REPLY, "Yes."]
    agent = agent_with(memhold, system_prompt=system, checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": 7}}
    agent.invoke(ASKED, thread)
    state = agent.invoke({"messages": ["Is my home by the sea?"]}, thread)
    assert [("Be brief." in one, one.count("Porto")) for one in model.system_prompts] == [(True, 1)] * 3
    assert "Porto" not in repr(state)
    assert turns(conversation_id="7") == [*EXCHANGE, ("user", "Is my home by the sea?"), ("assistant", "Yes.")]


def test_streaming(model, memhold, turns):
    texts = [chunk.text for chunk, _ in agent_with(memhold).stream(ASKED, stream_mode="messages") if chunk.text]
    assert (texts, turns()) == (list(REPLY), EXCHANGE)


def test_async_streaming(model, turns):
    async def run():
        async with AsyncMemhold() as memhold:
            return [chunk.text async for chunk, _ in agent_with(memhold).astream(ASKED, stream_mode="messages")]

    assert ("".join(asyncio.run(run())), turns()) == (REPLY, EXCHANGE)
    assert "Porto" in model.system_prompts[0]


def test_one_agent_in_a_graph_serves_many_users(model, memhold, turns):
    @dataclass
    class Context:
        user_id: str

    agent = agent_with(memhold, lambda runtime: runtime.context.user_id, context_schema=Context)
    graph = StateGraph(MessagesState, Context).add_node("agent", agent).add_edge(START, "agent").compile()
    for user_id in ("ana", "ben"):
        graph.invoke(ASKED, context=Context(user_id))
    assert ["Porto" in prompt for prompt in model.system_prompts] == [True, False]
    assert turns("ana") == turns("ben") == EXCHANGE


def test_langchains_summary_is_not_taken_for_the_users_words(model, memhold, turns):
    summary = HumanMessage("Here is a summary.", additional_kwargs={"lc_source": "summarization"})
    agent_with(memhold).invoke({"messages": [summary, QUESTION]})
    assert turns() == EXCHANGE


def test_the_chat_goes_on_when_memhold_is_down(model, down, caplog):
    assert agent_with(down).invoke(ASKED)["messages"][-1].text == REPLY
    assert "could not save" in caplog.text
