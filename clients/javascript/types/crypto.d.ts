/** @param {Receipt} receipt */
export function isSigned({ signature, ...rest }: Receipt): boolean;
export function randomHex(bytes?: number): string;
export function freshEntropy(): string;
export function digest(text: string): string;
export class Key {
    /** @param {string} secret in hex */
    constructor(secret: string);
    public: string;
    /** @param {object} command @param {number} seat @param {AnyView} seen */
    sign(command: object, seat: number, { id, version, hash }: AnyView): string;
    #private;
}
import type { Receipt } from "../shapes.js";
import type { AnyView } from "../shapes.js";
