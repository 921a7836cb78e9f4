import assert from "node:assert/strict";
import { test } from "node:test";
import * as ai7 from "ai";
import { MockLanguageModelV3 } from "ai/test";
import * as ai6 from "ai6";
import { Memhold, type MemholdError } from "memhold-client";
import { type MemoryOptions, memholdMiddleware } from "memhold-client/ai";
import { z } from "zod";
import { all, newTenant, serve, turns } from "./site.js";

const QUESTION = "Where do I live?";
const EXCHANGE = [`user: ${QUESTION}`, "assistant: Noted."];
const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};
const toolCall = { type: "tool-call", toolCallId: "call_1", toolName: "locate", input: "{}" } as const;
const tools = { locate: { inputSchema: z.object({}), execute: async () => "41N 8W" } };

/** The SDK's own stand-in, which takes these steps and then answers. */
function standIn(...steps: ("tool" | "error")[]) {
  const ending = (step?: string) => ({
    finishReason: { unified: step === "tool" ? ("tool-calls" as const) : ("stop" as const), raw: undefined },
    usage,
  });
  return new MockLanguageModelV3({
    async doGenerate() {
      const step = steps.shift();
      if (step === "error") throw new Error("No.");
      return { content: [step ? toolCall : { type: "text", text: "Noted." }], warnings: [], ...ending(step) };
    },
    async doStream() {
      const step = steps.shift();
      const deltas = ["Not", "ed."].map((delta) => ({ type: "text-delta", id: "1", delta }) as const);
      const text = [{ type: "text-start", id: "1" }, ...deltas, { type: "text-end", id: "1" }] as const;
      const failure = step === "error" ? [{ type: "error", error: new Error("No.") } as const] : [];
      const chunks = [
        ...(step === "tool" ? [toolCall] : text),
        ...failure,
        { type: "finish" as const, ...ending(step) },
      ];
      return { stream: ai7.simulateReadableStream({ chunks }) };
    },
  });
}

function systemPrompts(model: MockLanguageModelV3): string[][] {
  return [...model.doGenerateCalls, ...model.doStreamCalls].map(({ prompt }) =>
    prompt.flatMap((message) => (message.role === "system" ? [message.content] : [])),
  );
}

async function knowingPorto() {
  const { memhold } = await newTenant();
  await memhold.remember({ user_id: "ana", content: "I live in Porto." });
  return memhold;
}

for (const [version, ai] of [
  [7, ai7],
  [6, ai6 as unknown as typeof ai7],
] as const) {
  const wrap = (model: MockLanguageModelV3, memhold: Memhold, options: MemoryOptions = {}) =>
    ai.wrapLanguageModel({ model, middleware: memholdMiddleware(memhold, { user_id: "ana", ...options }) });
  type Call = Parameters<typeof ai.generateText>[0] & Parameters<typeof ai.streamText>[0];
  const ways = {
    generateText: async (call: Call) => (await ai.generateText(call)).text,
    streamText: async (call: Call) => (await all(ai.streamText({ ...call, onError() {} }).textStream)).join(""),
  };

  for (const [way, ask] of Object.entries(ways)) {
    test(`${way} of version ${version} recalls at each step, and saves each new turn once`, async () => {
      const [memhold, model] = [await knowingPorto(), standIn("tool")];
      const messages: ai7.ModelMessage[] = [
        { role: "user", content: "An earlier question." },
        { role: "assistant", content: "An earlier answer." },
        { role: "user", content: QUESTION },
      ];
      const call = { model: wrap(model, memhold), system: "Be brief.", messages, tools, stopWhen: ai.stepCountIs(3) };
      assert.equal(await ask(call), "Noted.");
      assert.deepEqual(
        systemPrompts(model).map(([one]) => /^Be brief\..*Porto/s.test(one)),
        [true, true],
      );
      assert.doesNotMatch(JSON.stringify(messages), /Porto/);
      assert.deepEqual(await turns(memhold), EXCHANGE);
    });

    test(`${way} of version ${version} saves nothing of a call that fails`, async () => {
      const [memhold, model] = [await knowingPorto(), standIn("error")];
      await ask({ model: wrap(model, memhold), prompt: QUESTION }).catch(() => {});
      assert.match(systemPrompts(model)[0][0], /Porto/);
      assert.deepEqual(await turns(memhold), []);
    });

    test(`${way} of version ${version} goes on when Memhold does not answer`, async (t) => {
      const silent = new Memhold({ url: await serve(t, () => {}), apiKey: "k" });
      const errors: MemholdError[] = [];
      const model = wrap(standIn(), silent, { timeoutMs: 20, onError: (error) => errors.push(error) });
      assert.equal(await ask({ model, prompt: QUESTION }), "Noted.");
      assert.deepEqual(
        errors.map(({ code }) => code),
        ["timeout", "timeout"],
      );
    });
  }

  test(`version ${version} keeps users apart, and a cached system prompt as it is`, async () => {
    const [memhold, model] = [await knowingPorto(), standIn()];
    const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
    const system = { role: "system", content: "Be brief.", providerOptions } as const;
    const where = { conversation_id: "chat", scope: "shop", agent_id: "clerk" };
    for (const user_id of ["ana", "ben"]) {
      await ai.generateText({ model: wrap(model, memhold, { user_id, ...where }), system, prompt: QUESTION });
    }
    const [[own, added], bens] = systemPrompts(model);
    assert.deepEqual([own, /Porto/.test(added), bens], ["Be brief.", true, ["Be brief."]]);
    const { memories } = await memhold.listMemories({ user_id: "ben", ...where });
    assert.deepEqual(
      memories.map(({ scope }) => scope),
      ["shop", "shop"],
    );
  });
}

test("a misspelt option is refused", () => {
  assert.throws(() => memholdMiddleware(new Memhold({ apiKey: "k" }), { userId: "ana" } as MemoryOptions), /userId/);
});
