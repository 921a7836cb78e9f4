/** Makes the calls of clients/tests/test_every_operation.py, which come one a line. */

import { createInterface } from "node:readline";
import { Memhold } from "memhold-client";

for await (const line of createInterface(process.stdin)) {
  const [{ url, tenant, api_key }, name, args, lines] = JSON.parse(line);
  const memhold = new Memhold({ url, tenant, apiKey: api_key });
  const method = name.replace(/_(.)/g, (_: string, letter: string) => letter.toUpperCase());
  const result = await Reflect.get(memhold, method).call(memhold, ...lines, args);
  console.log(
    JSON.stringify({ result: result instanceof ReadableStream ? await new Response(result).text() : result }),
  );
}
