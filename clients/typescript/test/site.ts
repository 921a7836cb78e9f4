/** The server that .ci/clients starts, and stand-ins on loopback. */

import { randomUUID } from "node:crypto";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import { Memhold } from "memhold-client";

const url = process.env.MEMHOLD_TEST_URL ?? "";

/** With a key that is bound to no user. */
export async function newTenant() {
  const tenant = `t${randomUUID().slice(0, 8)}`;
  const operator = new Memhold({ url, tenant, apiKey: process.env.MEMHOLD_TEST_OPERATOR_KEY ?? "" });
  await operator.createTenant({ id: tenant });
  const { key } = await operator.createKey({ name: "test", scopes: ["read", "write", "delete"] });
  const options = { url, tenant, apiKey: key };
  return { operator, options, memhold: new Memhold(options) };
}

export async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

/** A user's saved turns, oldest first. */
export async function turns(memhold: Memhold, user_id = "ana"): Promise<string[]> {
  const found = await all(memhold.iterate.listMemories({ user_id, forms: ["turn"], order: "oldest" }));
  return found.map(({ role, content }) => `${role}: ${content}`);
}

export async function serve(t: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
