// Prints vercel_messages.json: one exchange with a tool, in each form that the Vercel AI SDK gives it.
// Run it with node, in a folder where `npm install ai@7 zod` has been run. The model is the SDK's own stand-in.
import { convertToModelMessages, readUIMessageStream, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const finish = (unified) => ({ type: "finish", finishReason: { unified }, usage });
const said = (kind, delta) => [
  { type: `${kind}-start`, id: kind },
  { type: `${kind}-delta`, id: kind, delta },
  { type: `${kind}-end`, id: kind },
];
const call = { type: "tool-call", toolCallId: "c1", toolName: "weather", input: '{"city":"Oslo"}' };
const steps = [
  [...said("reasoning", "They want a forecast."), call, finish("tool-calls")],
  [...said("text", "Take a coat."), finish("stop")],
];
const photo = { type: "file", mediaType: "image/png", url: "data:image/png;base64,AAAA" };
const asked = { id: "u1", role: "user", parts: [{ type: "text", text: "Weather in Oslo?" }, photo] };
const prompt = await convertToModelMessages([asked]);
const result = streamText({
  model: new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks: steps.shift() }) }) }),
  tools: { weather: tool({ inputSchema: z.object({ city: z.string() }), execute: async () => "Rain." }) },
  stopWhen: stepCountIs(2),
  messages: prompt,
});
const growing = [];
const stream = result.toUIMessageStream({ generateMessageId: () => "a1" });
for await (const message of readUIMessageStream({ stream })) growing.push(message);
const ui = [asked, growing.at(-1)];
const forms = {
  ui,
  converted: await convertToModelMessages(ui),
  response: [...prompt, ...(await result.responseMessages)],
};
console.log(`{\n${Object.entries(forms).map(([name, messages]) =>
  `  "${name}": [\n${messages.map((message) => `    ${JSON.stringify(message)}`).join(",\n")}\n  ]`).join(",\n")}\n}`);
