interface Details {
  status?: number;
  requestId?: string | undefined;
  retryAfter?: number | undefined;
  cause?: unknown;
}

export class MemholdError extends Error {
  override readonly name: string = "MemholdError";
  /** Stable, and for programs. */
  readonly code: string;
  /** Names the cause and the fix. */
  readonly detail: string;
  /** Undefined if there was no reply. */
  readonly status: number | undefined;
  readonly requestId: string | undefined;
  /** The seconds that the server asked to wait. */
  readonly retryAfter: number | undefined;

  constructor(code: string, detail: string, details: Details = {}) {
    super(`${code}: ${detail}`, details);
    this.code = code;
    this.detail = detail;
    this.status = details.status;
    this.requestId = details.requestId;
    this.retryAfter = details.retryAfter;
  }
}

/** 400 or 413, or an argument that the client cannot send. */
export class InvalidRequestError extends MemholdError {
  override readonly name = "InvalidRequestError";
}

/** 401: the key is wrong, expired or another tenant's. */
export class AuthenticationError extends MemholdError {
  override readonly name = "AuthenticationError";
}

/** 403: the key may not do this, or a quota is used up. */
export class PermissionDeniedError extends MemholdError {
  override readonly name = "PermissionDeniedError";
}

/** 404: there is no such id within the key's reach. */
export class NotFoundError extends MemholdError {
  override readonly name = "NotFoundError";
}

/** 409: the call conflicts with what is stored. */
export class ConflictError extends MemholdError {
  override readonly name = "ConflictError";
}

/** 429: `retryAfter` is the seconds to wait. */
export class RateLimitError extends MemholdError {
  override readonly name = "RateLimitError";
}

/** 5xx. */
export class ServerError extends MemholdError {
  override readonly name = "ServerError";
}

/** The connection failed, broke or timed out. A write may still have been stored. */
export class UnreachableError extends MemholdError {
  override readonly name = "UnreachableError";
}

const BY_STATUS: Record<number, typeof MemholdError> = {
  400: InvalidRequestError,
  401: AuthenticationError,
  403: PermissionDeniedError,
  404: NotFoundError,
  409: ConflictError,
  413: InvalidRequestError,
  429: RateLimitError,
};

export function refusal({ status, headers }: Response, body: Record<string, unknown> | undefined): MemholdError {
  const kind = status >= 500 ? ServerError : (BY_STATUS[status] ?? MemholdError);
  const requestId = headers.get("x-request-id") ?? undefined;
  const details = { status, requestId, retryAfter: seconds(headers.get("retry-after") ?? "") };
  if (typeof body?.code === "string" && typeof body.detail === "string") {
    return new kind(body.code, body.detail, details);
  }
  const detail = `HTTP ${status}, and not as Memhold answers. Check the URL, and any proxy.`;
  // A proxy's 404 does not say that a memory is gone.
  return new (kind === NotFoundError ? MemholdError : kind)("unexpected_reply", detail, details);
}

function seconds(retryAfter: string): number | undefined {
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter);
  const left = (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(left) ? undefined : Math.max(0, left);
}
