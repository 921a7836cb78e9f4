import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import * as client from "memhold-client";
import { Memhold } from "memhold-client";
import { all, newTenant, serve, turns } from "./site.js";

const user_id = "Zoë #1?";
const LOST = "the server's reply is lost";
const asking = (status: number, seconds: string) => new Response("", { status, headers: { "Retry-After": seconds } });

/** A stand-in for a proxy before the real server. It has the given mishaps, and then passes calls on. */
function proxy(...mishaps: (Response | typeof LOST)[]) {
  const keys: (string | null)[] = [];
  const through: typeof fetch = async (url, request) => {
    keys.push(new Headers(request?.headers).get("idempotency-key"));
    const mishap = mishaps.shift();
    if (mishap instanceof Response) return mishap;
    const response = await fetch(url, request);
    if (mishap === LOST) throw new TypeError("fetch failed");
    return response;
  };
  return { keys, fetch: through };
}

test("null clears a field, and undefined leaves it", async () => {
  const { memhold } = await newTenant();
  const { id } = await memhold.remember({ user_id, content: "I live in Porto.", title: "Home" });
  assert.equal((await memhold.update({ user_id, id, importance: 1, title: undefined })).title, "Home");
  assert.equal((await memhold.update({ user_id, id, title: null })).title, null);
  assert.equal((await memhold.deleteUser({ user_id })).deleted, 1);
});

test("iteration follows every page with its filters", async () => {
  const { memhold } = await newTenant();
  const notes = [0, 1, 2, 3, 4].map((number) => `Bed ${number} has 芋头.`);
  const filters = { user_id, tags: ["garden", "a&b c"], metadata: { wet: true } };
  for (const content of notes) await memhold.remember({ ...filters, content });
  await memhold.remember({ user_id, content: "The shed is red.", tags: ["garden"] });
  const found = await all(memhold.iterate.listMemories({ ...filters, limit: 2, order: "oldest", scope: undefined }));
  assert.deepEqual(
    found.map((memory) => memory.content),
    notes,
  );
});

test("an export streams into an import", async () => {
  const { memhold } = await newTenant();
  await memhold.remember({ user_id, content: "I live in Porto." });
  const imported = await memhold.importMemories(await memhold.exportMemories({ user_id }), { user_id: "ben" });
  assert.equal(imported.added.memory, 1);
});

test("each refusal has its class", async () => {
  const { memhold, operator, options } = await newTenant();
  const { key } = await operator.createKey({ name: "slow", scopes: ["read"], requests_per_minute: 1 });
  const slow = new Memhold({ ...options, apiKey: key, timeoutMs: 10_000 });
  await slow.getStatus();
  await memhold.remember({ user_id, content: "One.", idempotency_key: "k" });
  const calls = [
    [client.InvalidRequestError, 400, () => memhold.recall({ user_id, query: "" })],
    [client.AuthenticationError, 401, () => new Memhold({ ...options, apiKey: "mh_wrong" }).getStatus()],
    [client.PermissionDeniedError, 403, () => memhold.listKeys()],
    [client.NotFoundError, 404, () => memhold.getMemory({ user_id, id: "nothing" })],
    [client.ConflictError, 409, () => memhold.remember({ user_id, content: "Two.", idempotency_key: "k" })],
    [client.RateLimitError, 429, () => slow.getStatus()],
  ] as const;
  for (const [kind, status, call] of calls) {
    await assert.rejects(call, (error) => error instanceof kind && error.status === status && !!error.requestId);
  }
});

test("what a URL would garble is refused before it is sent", async () => {
  const { memhold, operator } = await newTenant();
  const unsent = { name: "InvalidRequestError", status: undefined };
  for (const id of ["", ".", "..", "../keys"]) await assert.rejects(operator.deleteUser({ user_id: id }), unsent);
  await assert.rejects(memhold.listMemories({ user_id, tags: [] }), unsent);
  assert.equal((await operator.getTenant()).state, "active");
});

test("a wrong option is named, and the key is never shown", () => {
  assert.throws(() => new Memhold({ apiKey: "" }), /apiKey/);
  assert.throws(() => new Memhold({ apiKey: "k", url: "localhost" }), /url/);
  assert.doesNotMatch(inspect(new Memhold({ apiKey: "mh_secret" }), { showHidden: true }), /mh_secret/);
});

test("a write whose reply is lost is stored once", async () => {
  const { options } = await newTenant();
  const { keys, fetch } = proxy(LOST, asking(503, "0"));
  const memhold = new Memhold({ ...options, fetch });
  const say = (content: string) =>
    memhold.addMessage({ user_id, conversation_id: "chat", messages: [{ role: "user", content }] });
  assert.equal((await say("Hello.")).memory_ids.length, 1);
  await say("Again.");
  assert.deepEqual(
    keys.map((key) => key === keys[0]),
    [true, true, true, false],
  );
  assert.deepEqual(await turns(memhold, user_id), ["user: Hello.", "user: Again."]);
});

test("Retry-After is waited for, and the tries end", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const settle = () => new Promise((resolve) => setImmediate(resolve));
  const { keys, fetch } = proxy(asking(429, "7"), asking(503, "9"));
  const call = new Memhold({ apiKey: "k", fetch, maxRetries: 1 }).getStatus();
  const refused = assert.rejects(call, { name: "ServerError", retryAfter: 9 });
  for (const [ms, tries] of [
    [0, 1],
    [6999, 1],
    [1, 2],
  ]) {
    t.mock.timers.tick(ms);
    await settle();
    assert.equal(keys.length, tries);
  }
  await refused;
});

test("a call that would make a second key is not repeated", async () => {
  const { operator, options } = await newTenant();
  const { key } = await operator.createKey({ name: "admin", scopes: ["admin", "read"] });
  const admin = new Memhold({ ...options, apiKey: key, fetch: proxy(asking(429, "0"), LOST).fetch });
  await assert.rejects(admin.createKey({ name: "new", scopes: ["read"] }), client.UnreachableError);
  assert.equal((await all(operator.iterate.listKeys())).filter(({ name }) => name === "new").length, 1);
});

test("another server's reply is not taken for Memhold's", async (t) => {
  for (const status of [200, 307, 404]) {
    const url = await serve(t, (_, response) => response.writeHead(status, { Location: "/" }).end("<p>"));
    await assert.rejects(new Memhold({ url, apiKey: "k" }).getStatus(), { name: "MemholdError", status });
  }
});

test("a call ends at its timeout, or when the caller stops it", async (t) => {
  const stop = new AbortController();
  const silent = new Memhold({ url: await serve(t, () => {}), apiKey: "k", maxRetries: 0 });
  await assert.rejects(silent.getStatus({}, { timeoutMs: 20 }), { name: "UnreachableError", code: "timeout" });
  const stopped = new Memhold({ url: await serve(t, () => stop.abort()), apiKey: "k" });
  await assert.rejects(stopped.getStatus({}, { signal: stop.signal }), { name: "AbortError" });
});
