/** mem0's own npm client, pointed at Memhold. */

import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { newTenant, turns } from "./site.js";

// It reads this as it loads.
process.env.MEM0_TELEMETRY = "false";
const { MemoryClient } = await import("mem0ai");
const real = globalThis.fetch;
const elsewhere: string[] = [];
mock.method(globalThis, "fetch", (url: string, request: RequestInit) => {
  if (url.startsWith(`${process.env.MEMHOLD_TEST_URL}/`)) return real(url, request);
  elsewhere.push(url);
  return Promise.reject(new Error("Only the test's server may be called."));
});

test("mem0's client adds, finds, changes and deletes, and calls no other host", async () => {
  const { memhold, options } = await newTenant();
  const client = new MemoryClient({ apiKey: options.apiKey, host: `${options.url}/mem0` });
  const filters = { user_id: "ana" };
  const held = async () => (await client.getAll({ filters })).results.map(({ memory }) => memory);
  for (const content of ["I play the cello.", "I live in Porto.", "I keep bees.", "I drive a van."]) {
    await client.add([{ role: "user", content }], { userId: "ana", metadata: { from: "chat" } });
  }
  await client.add([{ role: "user", content: "I play the drums." }], { userId: "ben" });

  const { results } = await client.search("Which instrument do I play?", { filters, topK: 1 });
  assert.deepEqual(
    results.map(({ memory, metadata }) => [memory, metadata]),
    [["I play the cello.", { from: "chat" }]],
  );
  const [{ id }] = results;
  await client.update(id, { text: "I play the viola." });
  assert.equal((await client.get(id)).memory, "I play the viola.");
  assert.deepEqual(
    (await client.history(id)).map(({ event }) => event),
    ["ADD", "UPDATE"],
  );
  await client.delete(id);
  await assert.rejects(client.get(id), { name: "MemoryNotFoundError" });

  const [van, bees] = (await client.getAll({ filters, page: 1, pageSize: 2 })).results;
  await client.batchUpdate([{ memoryId: bees.id, text: "I keep hens." }]);
  await client.batchDelete([van.id]);
  assert.deepEqual(await held(), ["I keep hens.", "I live in Porto."]);
  assert.deepEqual((await client.users()).results.map(({ name }) => name).sort(), ["ana", "ben"]);
  await client.deleteAll({ userId: "ana" });
  assert.deepEqual([await held(), await turns(memhold, "ben")], [[], ["user: I play the drums."]]);
  await client.deleteUsers({ userId: "ben" });
  assert.deepEqual(await turns(memhold, "ben"), []);
  assert.deepEqual(elsewhere, []);
});
