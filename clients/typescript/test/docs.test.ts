import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { newTenant, serve, turns } from "./site.js";

async function run(page: string, site: { url: string; tenant: string; apiKey: string }, others = {}) {
  const env = { MEMHOLD_URL: site.url, MEMHOLD_TENANT: site.tenant, MEMHOLD_API_KEY: site.apiKey, ...others };
  const program = fileURLToPath(new URL(`written/${page}.js`, import.meta.url));
  return (await promisify(execFile)(process.execPath, [program], { env })).stdout;
}

test("the client's example", async () => {
  assert.match(await run("libraries", (await newTenant()).options), /Porto.*Porto.*not_found/s);
});

test("the AI SDK's example", async (t) => {
  const { memhold, options } = await newTenant();
  await memhold.remember({ user_id: "ana", content: "I live in Porto." });
  const standInModel = await serve(t, async (request, response) => {
    const message = { role: "assistant", content: /Porto/.test(await text(request)) ? "In Porto." : "Who knows?" };
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
  });
  const printed = await run("frameworks", options, { OPENAI_BASE_URL: standInModel, OPENAI_API_KEY: "unused" });
  assert.equal(printed, "In Porto.\n");
  assert.deepEqual(await turns(memhold), ["user: Where do I live?", "assistant: In Porto."]);
});
