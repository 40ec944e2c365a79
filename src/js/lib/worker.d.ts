import type { Commands, Result } from "./commands.js";

/**
 * Runs a command in a worker, so that a long search freezes nothing. Aborting the `signal` ends the
 * search, and rejects the promise with the signal's reason.
 */
export function inWorker<Name extends keyof Commands, const Options extends Commands[Name]["options"]>(
  name: Name,
  input?: Commands[Name]["input"],
  options?: Options & { signal?: AbortSignal },
): Promise<Result<Name, Options>>;
