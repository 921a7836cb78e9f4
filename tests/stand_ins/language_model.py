"""A stand-in for an OpenAI-compatible chat endpoint, served by respx. It says what the test tells it to."""

import asyncio
import json

import httpx

URL = "http://language-model.test/v1"


def completion(content, finish_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    return httpx.Response(200, json={"choices": [{"message": {"content": text}, "finish_reason": finish_reason}]})


class LanguageModel:
    def __init__(self, router):
        self.settings = {"llm_url": URL, "llm_model": "stand-in", "llm_api_key": "sk-stand-in"}
        # The instructions and the material of each request. Those for entities, which every write makes, are apart.
        self.asked, self.asked_for_entities = [], []
        # By a field of the schema asked for: a function from the material to an answer, a response or an exception.
        self.answers = {}
        router.post(f"{URL}/chat/completions").mock(side_effect=self._answer)

    async def _answer(self, request):
        instructions, material = (message["content"] for message in json.loads(request.content)["messages"])
        asked = self.asked_for_entities if '"entities":' in instructions else self.asked
        asked.append((instructions, json.loads(material)))
        answer = next((one for field, one in self.answers.items() if f'"{field}":' in instructions), lambda _: {})
        # In a thread, so that an answer may call the server meanwhile.
        said = await asyncio.to_thread(answer, json.loads(material))
        if isinstance(said, Exception):
            raise said
        return said if isinstance(said, httpx.Response) else completion(said)
