// The names that the client's JSDoc uses. Those of the API come from openapi/openapi.json.
import type * as Api from "../../clients/javascript/shapes.d.ts";
import type { Sitting as SittingClass } from "./static/match/sitting.js";
import type { Template, nothing } from "./static/vendor/lit-html.js";

declare global {
  type Schema = Api.Schemas;
  type Pacing = Api.Pacing;
  type Player = Schema["RegisteredPlayer"];
  type View = Schema["View"];
  type Update = Schema["Update"];
  type Entry = Update["entry"];
  type Summary = Schema["Summary"];
  type Receipt = Schema["Receipt"];
  type GameInfo = Schema["GameInfo"];
  type Tournament = Schema["Tournament"];
  type Seat = View["seats"][number];
  type NewMatch = Api.NewMatch;
  type Command = Schema["Command"];

  interface Window {
    showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemFileHandle[]>;
  }

  type Language = "es" | "en";
  type Sitting = SittingClass;
  type Drawing = Template | string | typeof nothing | undefined | Drawing[];

  interface ScreenShown {
    title(): string;
    draw(): Drawing;
    /** Whether the screen itself shows what a call about that would say. */
    hushes?(subject: string): boolean;
  }

  /** Something that has started, has ended or waits for me. */
  interface Call {
    /** The id of a match or a tournament, or a word. */
    subject: string;
    /** The call shows until I have been told of this stage of its subject. */
    stage: string;
    text: string;
    detail?: string;
    /** How long I have, and for what. */
    until?: string | null;
    toDo?: string;
    /** When it happened, if it is over. */
    at?: string | null;
    ways?: Drawing;
  }

  /** Keeps up with something of the player's, until the browser is someone else. */
  type Follower = (player: Player, signal: AbortSignal) => void;

  /** Takes the rest of the address, split at its slashes. */
  type OpenScreen = (...parts: string[]) => ScreenShown | Promise<ScreenShown>;

  /** The same for a screen that asks the server first, and gives nothing if it leads elsewhere. */
  type FetchScreen = (...parts: string[]) => Promise<ScreenShown | void>;

  /** A version of a match. `entry` led to it from `before`; either may be unknown. */
  interface Moment {
    view: View;
    entry: Entry | null;
    before: View | null;
  }

  interface Scene extends Moment {
    /** The moment is lingered on or replayed, so nothing can be played. */
    inRetrospect: boolean;
    /** What has happened since the seat that is shown last moved. */
    recent: Entry[];
    isAway(seat: number): boolean;
    /** The same seat's view of another version. */
    viewAt(version: number): Promise<View>;
    play(move: Command): Promise<void>;
  }

  /** A card on its way from one `data-spot` to another. */
  interface Flight {
    from: string;
    to: string;
    face: Drawing;
  }

  /** What the client needs of a game. */
  interface GameFace {
    /** The class that its style sheet goes by. */
    look: string;
    pitch(): string;
    /** A few cards, for the home screen. */
    lid(): Drawing;
    rules(): Drawing;
    optionFields?(): Drawing;
    /** Makes a match by calling `send` with its options, as JSON. */
    withOptions?(fields: FormData, send: (options: string) => Promise<View>): Promise<View>;
    /** What the server does for a seat whose time runs out. */
    timeoutMove?(): string;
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
    flights?(moment: Moment): Flight[];
    outcome?(moment: Moment): string;
    /** How many of the last sentences of a moment that is lingered on tell of what comes next. */
    sentencesAhead?(moment: Moment): number;
  }

  type Game = GameInfo & GameFace;
}
