// Must pass `tsc --strict` in a project that has nothing but the package.
import { Problem, connect, rebuild, type Evidence, type Pacing, type View } from "tapete-client";
import { FolderStore } from "tapete-client/folder-store";

const me = await connect("http://127.0.0.1:8000", { name: "Ana", store: new FolderStore("ana") });
const match = await me.create({ game: "plaga", bots: ["easy"] });
for await (const { view } of match.updates()) {
  if (view.awaiting.includes(view.you)) await match.play(view.legal_moves[0], view);
}
await me.join(match.code);
export const paced = (pacing: Pacing) => me.updates({ pacing });
export const evidence: Evidence = await match.evidence();

export function narrow(view: View): unknown {
  if (view.game === "plaga") return view.table?.compost;
  // @ts-expect-error: the field of another game
  return view.table?.phase ?? view.table?.compost;
}
const { table } = rebuild(await match.log(), me.id);
export const deck: number | undefined = table?.game === "plaga" ? table.deck : table?.rompepelotas_deck;

export const rating: number = (await me.request("GET", "/v1/players/{id}", { id: me.id })).ratings[0].rating;
export const story: string = await me.request("GET", "/v1/matches/{id}/transcript", { id: match.id, after: 1 });
export const games: string[] = (await me.request("GET", "/v1/games")).items.map(({ id }) => id);
for await (const each of me.list("/v1/players/me/matches", { status: "lobby" })) each.my_seats.at(0);
for await (const news of me.updates()) if (news.type === "invitation") await me.accept(news.match.id);
export const code = (error: unknown) => error instanceof Problem && error.code.length;

// @ts-expect-error: no such route
await me.request("GET", "/v1/player");
// @ts-expect-error: no such method there
await me.request("DELETE", "/v1/games");
// @ts-expect-error: it needs an id
await me.request("GET", "/v1/players/{id}");
// @ts-expect-error: it needs a body
await me.request("PATCH", "/v1/players/me", {});
// @ts-expect-error: no such status
await me.request("GET", "/v1/matches", { status: "asleep" });
// @ts-expect-error: no such level
await me.create({ game: "plaga", bots: ["clever"] });
