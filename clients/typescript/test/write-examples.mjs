// Copies the docs' TypeScript into written/, where it is type-checked and then run by docs.test.ts.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const shown = { "http://127.0.0.1:8420": "MEMHOLD_URL", default: "MEMHOLD_TENANT", "mh_...": "MEMHOLD_API_KEY" };

mkdirSync("written", { recursive: true });
for (const page of ["libraries", "frameworks"]) {
  let [, program] = readFileSync(`../../../docs/${page}.md`, "utf8").match(/```ts\n(.*?)```/s);
  for (const [text, name] of Object.entries(shown)) program = program.replace(`"${text}"`, `process.env.${name}`);
  writeFileSync(`written/${page}.ts`, program);
}
