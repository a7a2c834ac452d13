// boardgame.io at its best settings. Takes a database URL and a pool size, or runs in memory.

import { PostgresStore } from "bgio-postgres";
import { Server, SocketIO } from "boardgame.io/dist/cjs/server.js";
import { createRequire } from "node:module";

import { allotment } from "./game.js";

// Freezing each new state only guards against a careless game. `require` gives boardgame.io's copy.
createRequire(import.meta.url)("immer").setAutoFreeze(false);

const [databaseUrl, poolSize] = process.argv.slice(2);
const pool = { min: Number(poolSize), max: Number(poolSize) };

const server = Server({
  games: [allotment],
  origins: false,
  db: databaseUrl && new PostgresStore(databaseUrl, { logging: false, pool }),
  transport: new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } }),
});

// `port` goes to Node's `listen` as it is, which is the only way to bind loopback alone.
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
console.log(`boardgame.io is serving at http://127.0.0.1:${appServer.address().port}`);
