// Measurements of Tapete that take one request at a time.

import { writeFileSync } from "node:fs";

import { percentile } from "./crowd.js";
import { Connection } from "./http.js";
import { SEATS } from "./table.js";
import { isPlay, TapeteTable } from "./tapete.js";

/** The median milliseconds of a GET, over `reads` of `{path, headers}`. */
export async function timeReads({ port, reads }) {
  const connection = new Connection(port);
  const times = [];
  for (const { path, headers } of reads) {
    const sentAt = performance.now();
    await connection.request("GET", path, headers);
    times.push(performance.now() - sentAt);
  }
  return percentile(times, 0.5);
}

/** The median milliseconds of a move round each of `entries`, in matches that take turns. */
export async function timeMovesAt({ port, entries, moves }) {
  const tables = await Promise.all(entries.map((entry) => dragOn(port, entry - moves / 2)));
  const times = tables.map(() => []);
  for (let move = 0; move < moves; move++) {
    for (const [index, table] of tables.entries()) times[index].push(await table.move());
  }
  for (const table of tables) table.leave();
  return times.map((each) => percentile(each, 0.5));
}

/** Saves the export of a match that ends at exactly this many entries. */
export async function exportMatch({ port, entries, file }) {
  const losers = SEATS.slice(1);
  const table = await dragOn(port, entries - losers.length);
  table.leave();
  for (const seat of losers) await table.command(seat, { type: "resign" });
  writeFileSync(file, await table.connection.request("GET", `${table.path}/export`), "latin1");
}

/** A match at this version, in which nobody can win since everyone only composts. */
async function dragOn(port, version) {
  const table = new TapeteTable(port);
  table.preferred = (move) => !isPlay(move);
  await table.begin();
  while (table.view.version < version) await table.move();
  return table;
}
