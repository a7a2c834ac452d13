// The library's types. Those of the API come from openapi.d.ts, which `make openapi` writes.
import type { components, paths } from "./openapi.js";

export type Schemas = components["schemas"];
export type Entry = Schemas["Entry"];
export type Move = Schemas["Move"];
export type Summary = Schemas["Summary"];
export type Receipt = Schemas["Receipt"];

/** A view as any route gives it. */
export type AnyView = Schemas["View"];

type ViewWith<Table> = Table extends { game: infer Game }
  ? Omit<AnyView, "game" | "table" | "awaiting"> & {
      game: Game;
      table: Table | null;
      awaiting: number[] & { includes(seat: number | null): boolean };
    }
  : never;

/** Testing its `game`, or its table's, narrows its `table`. */
export type View = ViewWith<Schemas["Table"]>;

export interface Update {
  version: number;
  entry: Entry;
  view: View;
}

type Rebuilt<Each> = Each extends View ? Omit<Each, "code" | "legal_moves" | "forms" | "words"> : never;

/** A view without what the log does not hold. */
export type RebuiltView = Rebuilt<View>;

/** What `me.updates()` gives. */
export type News =
  | { type: "match"; view: View }
  | { type: "invitation"; match: Summary; open: boolean }
  | { type: "message"; match_id: string; message: Schemas["Message"] }
  | { type: "history_changed"; match_id: string };

/** `options` may be JSON text, such as a deck's file, so that an error names its line. */
export type NewMatch = Omit<Schemas["NewMatch"], "key" | "options"> & { options?: object | string };

export interface Evidence {
  format: "tapete-evidence/1";
  export: Schemas["Export"];
  receipts: Receipt[];
  public_key: string;
  player_key: string | null;
}

/** What the store holds of a match. */
export interface Kept {
  receipts: Receipt[];
  /** Each attempt to start it, with the version that it asked for. */
  starts: { version: number; entropy: string }[];
  /** The version of the last `join` that was checked, or 0. */
  seated: number;
}

/** A `Map` is one. Either method may give a promise. */
export interface Store {
  get(name: string): string | null | undefined | Promise<string | null | undefined>;
  set(name: string, text: string): unknown;
}

export interface Cancellable {
  signal?: AbortSignal;
}

/** Decides when a stream is connected, for a page that has few connections to share. */
export interface Pacing {
  /** Called for each connection. Gives what to call whenever something arrives on it. */
  during(connection: { signal: AbortSignal; hangUp(): void }): () => void;
  /** Is awaited before the next connection. */
  between(): Promise<void>;
}

export interface Following extends Cancellable {
  pacing?: Pacing;
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Operation<M extends Method, R extends keyof paths> = NonNullable<paths[R][Lowercase<M>]>;
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Content<T> = T extends { content: infer Kinds } ? Kinds[keyof Kinds] : null;
type OrNull<Fields> = { [Name in keyof Fields]: Fields[Name] | null };

/** The routes that take this method, but for the streams. */
export type Route<M extends Method> = Exclude<
  { [R in keyof paths]: [Operation<M, R>] extends [never] ? never : R }[keyof paths],
  `${string}/stream`
>;

export type Answer<M extends Method, R extends keyof paths> =
  Operation<M, R> extends { responses: infer Responses }
    ? Content<Responses[keyof Responses & (200 | 201 | 204)]>
    : never;

/** The parameters of the path and of the query, each by its name, and the `body`. */
export type Asking<M extends Method, R extends keyof paths> = Cancellable &
  (Operation<M, R> extends { parameters: { path: infer Path } } ? Path : unknown) &
  (Operation<M, R> extends { parameters: { query?: infer Query } } ? OrNull<NonNullable<Query>> : never) &
  (Operation<M, R> extends { requestBody: infer Body }
    ? { body: Json<Body> }
    : Operation<M, R> extends { requestBody?: infer Body }
      ? { body?: Json<Body> }
      : never);

/** The last argument of a call, which may be left out if the route needs nothing. */
export type Rest<M extends Method, R extends keyof paths> =
  Cancellable extends Asking<M, R> ? [asking?: Asking<M, R>] : [asking: Asking<M, R>];

export type Item<R extends keyof paths> =
  Answer<"GET", R> extends { items: (infer Each)[]; next: string | number | null } ? Each : never;

/** The routes that give pages. */
export type Listing = { [R in Route<"GET">]: [Item<R>] extends [never] ? never : R }[Route<"GET">];
