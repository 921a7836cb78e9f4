/** Is only type-checked: the client's types, and what openapi-typescript makes of openapi.yaml. */

import type { ModelMessage, UIMessage } from "ai";
import type { Memhold, Memory } from "memhold-client";
import type { components } from "./written/openapi.js";

export async function use(memhold: Memhold, history: ModelMessage[], shown: UIMessage[]): Promise<Memory> {
  await memhold.addMessage({ conversation_id: "chat", messages: [...history, ...shown] });
  await memhold.remember({ content: "Hello.", metadata: { a: [1] }, tags: ["a"] });
  // @ts-expect-error
  await memhold.recall({ qeury: "Porto" });
  // @ts-expect-error
  await memhold.recall({ query: "Porto", forms: ["notes"] });
  // @ts-expect-error
  (await memhold.recall({ query: "Porto" })).contxt;
  return memhold.getMemory({ id: "one" });
}

type Stock = components["schemas"];

export const said: Stock["AddMessageRequest"] = {
  conversation_id: "chat",
  messages: [{ role: "user", content: "Hello.", metadata: { a: 1 } }],
};
export const noted: Stock["RememberRequest"] = { content: "Hello.", metadata: { a: [1] } };
export const content = (memory: Stock["GetMemoryResponse"]): string => memory.content;
// @ts-expect-error
export const asked: Stock["RecallRequest"] = {};
