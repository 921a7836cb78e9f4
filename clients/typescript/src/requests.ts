import { InvalidRequestError } from "./errors.js";

export interface Route {
  method: string;
  path: string;
  /** Where the arguments go. "lines" is the query, with JSON Lines as the body. */
  sends: "json" | "query" | "lines";
  /** Whether the call may be sent twice. "keyed" may, with an idempotency key. */
  repeat: "keyed" | "safe" | "unsafe";
}

interface Prepared {
  path: string;
  headers: Record<string, string>;
  body?: string;
}

export function prepare(route: Route, tenant: string, args: object): Prepared {
  const rest: Record<string, unknown> = { ...args };
  const path = route.path.replace(/{(\w+)}/g, (_, name: string) => {
    if (name === "tenant") return segment(name, tenant);
    const value = rest[name];
    delete rest[name];
    return segment(name, value);
  });
  const headers: Record<string, string> = {};
  if (route.repeat === "keyed" && rest.idempotency_key == null) headers["Idempotency-Key"] = randomId();
  if (route.sends !== "query") {
    headers["Content-Type"] = route.sends === "json" ? "application/json" : "application/x-ndjson";
  }
  return route.sends === "json" ? { path, headers, body: JSON.stringify(rest) } : { path: path + query(rest), headers };
}

/** `crypto.randomUUID` is missing on pages that are served over plain HTTP. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function segment(name: string, value: unknown): string {
  const text = String(value ?? "");
  // These would name another route: deleting the user ".." would delete the tenant.
  if (["", ".", ".."].includes(text) || text.includes("/")) {
    const detail = `\`${name}\` is needed, and cannot be \`.\` or \`..\`, or hold \`/\`.`;
    throw new InvalidRequestError("invalid_request", detail);
  }
  return encodeURIComponent(text);
}

function query(args: Record<string, unknown>): string {
  const pairs = new URLSearchParams();
  for (const [name, value] of Object.entries(args)) {
    if (value == null) continue;
    const values: unknown[] = Array.isArray(value) ? value : [value];
    // A URL cannot hold an empty list, and to leave a filter out would widen the call.
    if (values.length === 0) {
      throw new InvalidRequestError("invalid_request", `\`${name}\` is empty. Give it a value, or leave it out.`);
    }
    for (const one of values) {
      pairs.append(name, typeof one === "string" ? one : one instanceof Date ? one.toISOString() : JSON.stringify(one));
    }
  }
  const text = pairs.toString();
  return text && `?${text}`;
}
