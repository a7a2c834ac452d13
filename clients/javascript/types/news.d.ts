/** @import {Following, News, Summary, View} from "../shapes.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{version: number, hash: string}} Seen */
/** @param {Session} session @param {Following & {messages?: boolean}} following @returns {AsyncGenerator<News, void, undefined>} */
export function news(session: Session, { messages, ...following }: Following & {
    messages?: boolean;
}): AsyncGenerator<News, void, undefined>;
export type Seen = {
    version: number;
    hash: string;
};
import type { Session } from "./session.js";
import type { Following } from "../shapes.js";
import type { News } from "../shapes.js";
