// The names that the client's JSDoc uses. Those of the API come from openapi/openapi.json.
import type { components, paths } from "../../build/api.d.ts";
import type { Sitting as SittingClass } from "./static/match/sitting.js";
import type { Template, nothing } from "./static/vendor/lit-html.js";

type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Success<Operation> = Operation extends { responses: infer Responses }
  ? Json<Responses[keyof Responses & (200 | 201)]>
  : never;
type Sent<Path extends keyof paths> = paths[Path]["post"] extends { requestBody?: infer Body }
  ? Json<NonNullable<Body>>
  : never;

declare global {
  type Schema = components["schemas"];
  type Answer<Path extends keyof paths, Method extends "get" | "post"> = Success<paths[Path][Method]>;

  type Player = Answer<"/v1/players", "post">;
  type View = Answer<"/v1/matches/{id}", "get">;
  type Update = Answer<"/v1/matches/{id}/commands", "post">;
  type Seat = View["seats"][number];
  type NewMatch = Sent<"/v1/matches">;
  type CommandRequest = Sent<"/v1/matches/{id}/commands">;
  type Command = CommandRequest["command"];

  type Language = "es" | "en";
  type Sitting = SittingClass;
  type Drawing = Template | string | typeof nothing | undefined | Drawing[];

  interface ScreenShown {
    title(): string;
    draw(): Drawing;
  }

  /** Takes the rest of the address, split at its slashes. */
  type OpenScreen = (...parts: string[]) => ScreenShown | Promise<ScreenShown>;

  /** A version of a match. `entry` led to it from `before`; either may be unknown. */
  interface Moment {
    view: View;
    entry: Update["entry"] | null;
    before: View | null;
  }

  interface Scene extends Moment {
    /** The moment is lingered on or replayed, so nothing can be played. */
    inRetrospect: boolean;
    play(move: Command): Promise<void>;
  }

  /** What the client needs of a game. */
  interface GameFace {
    pitch(): string;
    /** A few cards, for the home screen. */
    lid(): Drawing;
    rules(): Drawing;
    optionFields?(): Drawing;
    readOptions?(fields: FormData): Promise<NewMatch["options"]>;
    /** Whether a moment must stay up to be read. The table's `outcome` then heads it. */
    lingersOn?(moment: Moment): boolean;
    /** Whether to offer a shared device to a seat that is not awaited. */
    mayInterrupt?(view: View, seat: number): boolean;
    layTable(view: View): Promise<TableFace>;
  }

  /** What draws one match. */
  interface TableFace {
    rules(): Drawing;
    board(scene: Scene): Drawing;
    hand(scene: Scene): Drawing;
    warnings?(scene: Scene): Drawing;
    outcome?(moment: Moment): string;
  }

  type Game = Answer<"/v1/games", "get">["items"][number] & GameFace;
}
