// Prints each entry of a match once and in order, however often the server restarts.
//
//   npm install eventsource
//   node examples/watch.mjs http://127.0.0.1:8000 MATCH_ID
//
// With a player's token in TAPETE_TOKEN it shows that seat's secrets too.
// A browser has EventSource built in, and needs no package.
import { EventSource } from "eventsource";

const [server, matchId] = process.argv.slice(2);
const token = process.env.TAPETE_TOKEN;
if (!server || !matchId) fail("Usage: node watch.mjs URL MATCH_ID");

const match = `${server.replace(/\/$/, "")}/v1/matches/${encodeURIComponent(matchId)}`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function ask(url, options) {
  const response = await fetch(url, options).catch(() => fail(`${server} does not answer.`));
  const answer = await response.json();
  return response.ok ? answer : fail(answer.detail);
}

// An EventSource sends no headers, so a ticket in the address stands in for the token.
async function credentials() {
  if (!token) return {};
  const headers = { Authorization: `Bearer ${token}` };
  return ask(`${match}/tickets`, { method: "POST", headers });
}

function follow(ticket, after) {
  const stream = new EventSource(`${match}/stream?${new URLSearchParams({ ...ticket, after })}`);

  stream.onmessage = (message) => {
    const { version, entry, view } = JSON.parse(message.data);
    after = version;
    console.log(JSON.stringify(entry));
    if (view.result) stream.close();
  };

  // After a lost connection it comes back by itself, and Last-Event-ID tells the server where it
  // was. It gives up only on an HTTP error, which from a proxy may just mean a restart.
  stream.onerror = (error) => {
    if (stream.readyState !== EventSource.CLOSED) return;
    if (error.code < 500) fail(`The stream was refused with ${error.code}.`);
    setTimeout(() => follow(ticket, after), 1000);
  };
}

await ask(match); // A refused stream does not say why, and this does.
follow(await credentials(), 0);
