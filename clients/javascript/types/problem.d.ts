/** For `catch`: a match that was seen, and is not there, was lost in a restore. @param {unknown} error @returns {never} */
export function ofASeenMatch(error: unknown): never;
/** What the server refused, or what the library found wrong with it. Go by `code`. */
export class Problem extends Error {
    /** @param {Partial<import("../shapes.js").Schemas["Problem"]> & {code: string, retryAfter?: number}} problem */
    constructor({ code, detail, status, rule, field, version, retryAfter }: Partial<import("../shapes.js").Schemas["Problem"]> & {
        code: string;
        retryAfter?: number;
    });
    code: string;
    status: number | null;
    rule: string | null;
    field: string | null;
    version: number | null;
    /** In seconds. */
    retryAfter: number | null;
    /** Whether the same request may succeed later. */
    get passing(): boolean;
}
export function hasCode(error: unknown, ...codes: string[]): boolean;
export function nullIf(...codes: string[]): (error: unknown) => null;
