import { MemholdError, refusal, UnreachableError } from "./errors.js";
import { prepare, type Route } from "./requests.js";

interface Patience {
  /** For each try. Default: 60,000. */
  timeoutMs?: number | undefined;
  /** Default: 2. */
  maxRetries?: number | undefined;
}

export interface ClientOptions extends Patience {
  /** The server's own, with no tenant in it. Default: MEMHOLD_URL, else http://127.0.0.1:8420. */
  url?: string | undefined;
  /** Default: MEMHOLD_TENANT, else "default". */
  tenant?: string | undefined;
  /** A key or a token. Default: MEMHOLD_API_KEY. */
  apiKey?: string | undefined;
  fetch?: typeof fetch | undefined;
}

export interface CallOptions extends Patience {
  signal?: AbortSignal | undefined;
}

/** An export. A stream is sent once, with no retry. */
export type Lines = string | Blob | Uint8Array | ReadableStream<Uint8Array>;

type Json = Record<string, unknown>;
type Read<T> = (response: Response) => Promise<T>;

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

export class Transport {
  readonly #url: string;
  readonly #tenant: string;
  readonly #apiKey: string;
  readonly #options: ClientOptions;

  constructor(options: ClientOptions = {}) {
    // An empty option is a mistake, and must not fall back on the environment's key or tenant.
    this.#url = (options.url ?? variable("MEMHOLD_URL", "http://127.0.0.1:8420")).trim().replace(/\/+$/, "");
    this.#tenant = options.tenant ?? variable("MEMHOLD_TENANT", "default");
    this.#apiKey = (options.apiKey ?? variable("MEMHOLD_API_KEY", "")).trim();
    this.#options = options;
    if (!/^https?:\/\/[^\s?#@]+$/.test(this.#url) || this.#url.includes("/v1/tenants")) {
      throw new TypeError("`url` must be the server's own, such as http://127.0.0.1:8420, with no tenant in it.");
    }
    if (!/^[!-~]+$/.test(this.#apiKey)) {
      throw new TypeError("Pass a key or a token as `apiKey`, or set MEMHOLD_API_KEY.");
    }
  }

  protected call<T>(route: Route, args: object, options?: CallOptions, lines?: Lines): Promise<T> {
    const read: Read<T> = async (response) => {
      const result = await objectIn(response);
      if (result === undefined) throw refusal(response, result);
      return result as T;
    };
    return this.#send(route, args, options, read, lines);
  }

  protected download(route: Route, args: object, options?: CallOptions): Promise<ReadableStream<Uint8Array>> {
    return this.#send(route, args, options, async (response) => response.body as ReadableStream<Uint8Array>);
  }

  protected async *items<T>(
    route: Route,
    first: object,
    options: CallOptions | undefined,
    items: string,
    position: string,
  ): AsyncGenerator<T> {
    for (let args: Json = { ...first }; ; ) {
      const page = await this.call<Json>(route, args, options);
      yield* page[items] as T[];
      const following = page[`next_${position}`];
      if (following == null || following === args[position]) return;
      args = { ...args, [position]: following };
    }
  }

  async #send<T>(route: Route, args: object, options: CallOptions | undefined, read: Read<T>, lines?: Lines) {
    const { path, headers, body } = prepare(route, this.#tenant, args);
    const timeoutMs = options?.timeoutMs ?? this.#options.timeoutMs ?? 60_000;
    const maxRetries = lines instanceof ReadableStream ? 0 : (options?.maxRetries ?? this.#options.maxRetries ?? 2);
    const request = {
      method: route.method,
      headers: { ...headers, Authorization: `Bearer ${this.#apiKey}` },
      body: (lines ?? body ?? null) as BodyInit | null,
      redirect: "manual" as const,
      ...(lines instanceof ReadableStream && { duplex: "half" }),
    };
    for (let retries = 0; ; retries++) {
      try {
        return await this.#try(path, request, read, timeoutMs, options?.signal);
      } catch (error) {
        if (!(error instanceof MemholdError) || retries >= maxRetries || !worthARetry(error, route)) throw error;
        const askedMs = error.retryAfter === undefined ? undefined : error.retryAfter * 1000;
        if ((askedMs ?? 0) > timeoutMs) throw error;
        const backoffMs = Math.min(FIRST_PAUSE_MS * 2 ** retries, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);
        await pause(askedMs ?? backoffMs, options?.signal);
      }
    }
  }

  async #try<T>(path: string, request: RequestInit, read: Read<T>, timeoutMs: number, stop?: AbortSignal) {
    // Not AbortSignal.timeout, which would also cut off a download that is under way.
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), timeoutMs);
    const signal = stop ? AbortSignal.any([stop, late.signal]) : late.signal;
    try {
      const response = await (this.#options.fetch ?? fetch)(this.#url + path, { ...request, signal });
      if (!response.ok) throw refusal(response, await objectIn(response));
      return await read(response);
    } catch (cause) {
      stop?.throwIfAborted();
      if (cause instanceof MemholdError) throw cause;
      const [code, what] = late.signal.aborted ? ["timeout", "timed out"] : ["unreachable", "failed"];
      throw new UnreachableError(code, `The call to ${this.#url} ${what}.`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }
}

function variable(name: string, otherwise: string): string {
  return (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name] || otherwise;
}

async function objectIn(response: Response): Promise<Json | undefined> {
  const text = await response.text();
  try {
    return text.trimStart().startsWith("{") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function worthARetry({ status }: MemholdError, route: Route): boolean {
  return status === 429 || (route.repeat !== "unsafe" && [undefined, 502, 503, 504].includes(status));
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", stop);
      resolve();
    }, ms);
    signal?.addEventListener("abort", stop, { once: true });
  });
}
