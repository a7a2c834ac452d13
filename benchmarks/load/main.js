// The load generator. It reads `[name, arguments]` calls, one JSON line each, and answers each with
// a line. Any failure ends it, so no figure comes from a load that went wrong.

import { createInterface } from "node:readline";

import { Crowd } from "./crowd.js";
import { IdleMatches } from "./idle.js";
import { PeerTable } from "./peer.js";
import { exportMatch, timeMovesAt, timeReads } from "./probes.js";
import { Receivers } from "./receivers.js";
import { SignedTable } from "./signed.js";
import { TapeteTable } from "./tapete.js";

const crowd = new Crowd();
const idle = new IdleMatches();
const receivers = new Receivers();
let tables = [];

function seat({ port, peer, signed, matches, lengths }) {
  const OurTable = signed ? SignedTable : TapeteTable;
  const newTable = () => (peer ? new PeerTable(port, lengths) : new OurTable(port));
  tables = Array.from({ length: matches }, newTable);
  return crowd.seat(tables, lengths.reduce((sum, length) => sum + length) / lengths.length);
}

const CALLS = {
  seat,
  pace: ({ rate }) => crowd.pace(rate),
  lap: ({ seconds }) => crowd.lap(seconds),
  followPlayers: () => void tables.forEach((table) => (table.followsPlayers = true)),
  players: () => tables.flatMap((table) => table.players),
  dealIdle: ({ port, matches }) => idle.deal(port, matches),
  watchIdle: () => idle.watch(),
  countIdle: () => idle.openStreams,
  openReceivers: ({ live, dead }) => receivers.open(live, dead),
  fewestReceived: () => receivers.fewest,
  timeReads,
  timeMovesAt,
  exportMatch,
};

const input = createInterface({ input: process.stdin }).on("close", () => process.exit());
for await (const line of input) {
  const [name, parameters] = JSON.parse(line);
  console.log(JSON.stringify((await CALLS[name](parameters)) ?? null));
}
