import { Methods } from "./generated/methods.js";

export {
  AuthenticationError,
  ConflictError,
  InvalidRequestError,
  MemholdError,
  NotFoundError,
  PermissionDeniedError,
  RateLimitError,
  ServerError,
  UnreachableError,
} from "./errors.js";
export type * from "./generated/types.js";
export type { CallOptions, ClientOptions, Lines } from "./transport.js";

/** A method for each operation of one tenant. */
export class Memhold extends Methods {}
