const PASSING = [408, 429];

/** What the server refused, or what the library found wrong with it. Go by `code`. */
export class Problem extends Error {
  name = "Problem";

  /** @param {Partial<import("../shapes.js").Schemas["Problem"]> & {code: string, retryAfter?: number}} problem */
  constructor({ code, detail = code, status, rule, field, version, retryAfter }) {
    super(detail);
    this.code = code;
    this.status = status ?? null;
    this.rule = rule ?? null;
    this.field = field ?? null;
    this.version = version ?? null;
    /** In seconds. */
    this.retryAfter = retryAfter ?? null;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    if (this.status === null) return this.code === "unreachable";
    // A proxy may answer 404 while the server behind it restarts, and a captive portal 200.
    const inItsPlace = this.code === "not_tapete" && [200, 404].includes(this.status);
    return inItsPlace || this.status >= 500 || PASSING.includes(this.status);
  }
}

/** @param {unknown} error @param {string[]} codes */
export const hasCode = (error, ...codes) => error instanceof Problem && codes.includes(error.code);

/**
 * For `catch`: turns these problems into `null`.
 * @param {string[]} codes @returns {(error: unknown) => null}
 */
export const nullIf =
  (...codes) =>
  (error) => {
    if (hasCode(error, ...codes)) return null;
    throw error;
  };

/** For `catch`: a match that was seen, and is not there, was lost in a restore. @param {unknown} error @returns {never} */
export function ofASeenMatch(error) {
  if (!hasCode(error, "match_not_found")) throw error;
  throw new Problem({ code: "history_changed", detail: "The server no longer has this match." });
}
