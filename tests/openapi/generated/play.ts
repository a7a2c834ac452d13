// Plays every game against the server's bot, with types generated from the OpenAPI document.
//
//   npx openapi-typescript http://127.0.0.1:8000/openapi.json -o tapete.d.ts
//   npm install openapi-fetch && npx tsx play.ts http://127.0.0.1:8000
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./tapete.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

// In each case, `event` has the fields of that type and no others.
function tell(event: Schemas["Event"]): string | undefined {
  switch (event.type) {
    case "plaga.card_played":
      return `Seat ${event.seat} plays ${event.card}.`;
    case "cazador.dice_rolled":
      return `Seat ${event.seat} rolls ${event.rolled.join(", ")}.`;
    case "match_ended":
      return `Seat ${event.result.winner} wins by ${event.result.reason}.`;
    default:
      return undefined;
  }
}

async function play(game: string): Promise<void> {
  const { id } = ok(await api.POST("/v1/matches", { body: { game } }));
  const path = { id };
  const send = (body: Schemas["CommandRequest"]) =>
    api.POST("/v1/matches/{id}/commands", { params: { path }, body });

  const { version } = ok(await send({ command: { type: "add_bot" } }));
  // With fresh random text of ours in it, the server cannot choose the deal.
  const start = { type: "start", entropy: randomUUID() } as const;
  let { view } = ok(await send({ command: start, expected_version: version }));
  while (view.result === null) {
    const query = { after: view.version, wait: 30 };
    const move = view.legal_moves[Math.floor(Math.random() * view.legal_moves.length)];
    if (move && view.awaiting.some((seat) => seat === view.you)) {
      const answer = await send({ command: move, expected_version: view.version });
      if (answer.error?.code !== "version_conflict") {
        view = ok(answer).view;
        continue;
      }
    }
    view = ok(await api.GET("/v1/matches/{id}", { params: { path, query } }));
  }

  const { entries } = ok(await api.GET("/v1/matches/{id}/export", { params: { path } }));
  for (const line of entries.flatMap((entry) => entry.events.map(tell))) {
    if (line) console.log(line);
  }
  console.log(`Match ${id} is over.`);
}

const { token } = ok(await api.POST("/v1/players", { body: { name: "Tess" } }));
api.use({
  onRequest: ({ request }) => request.headers.set("Authorization", `Bearer ${token}`),
});
for (const game of ok(await api.GET("/v1/games")).items) await play(game.id);
