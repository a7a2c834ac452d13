/** Reads server-sent events whose data is one line of JSON. */
export class EventParser {
    /** That of the last whole event. */
    lastId: string;
    /** @type {number | null} */
    retrySeconds: number | null;
    /** Drops what the last connection left half said. */
    begin(): void;
    /** @param {string} text */
    take(text: string): Generator<any, void, unknown>;
    #private;
}
