/** A copy of cards that only the view's own seat may see. @param {string[] | null} cards */
export function own(cards: string[] | null): string[];
export function pick(source: Fields, ...names: string[]): Fields;
export function remove(items: unknown[], item: unknown): unknown[];
export type Fields = Record<string, any>;
