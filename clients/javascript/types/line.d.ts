/** @param {number} seconds @param {(AbortSignal | undefined)[]} signals */
export function pause(seconds: number, ...signals: (AbortSignal | undefined)[]): Promise<void>;
/** One use of the network, which ends when it goes silent or one of its signals is aborted. */
export class Line {
    /** @param {(AbortSignal | undefined)[]} signals */
    constructor(...signals: (AbortSignal | undefined)[]);
    signal: AbortSignal;
    hangUp(): void;
    throwIfCancelled(): void;
    /**
     * Awaits something that ends with `this.signal`. Any failure of it is `unreachable`.
     * @template T @param {number} seconds @param {Promise<T>} arrival
     */
    within<T>(seconds: number, arrival: Promise<T>): Promise<T>;
    /** A body's text as it comes. Only waiting counts as silence. @param {Response} response @param {number} seconds */
    read({ body }: Response, seconds: number): AsyncGenerator<string, void, unknown>;
    #private;
}
