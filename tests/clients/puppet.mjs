// Makes the calls that come on standard input, a line of JSON each. puppet.py does the same.
import { createInterface } from "node:readline";
import { FolderStore } from "../../clients/javascript/src/folder-store.js";
import { Client, Match, Problem, connect, fill } from "../../clients/javascript/src/index.js";

const objects = [{ connect }];
const running = new Map();

async function perform({ on, call, args, options }, cancel) {
  const target = objects[on];
  if (call === "next") {
    cancel.signal.addEventListener("abort", () => target.cancel.abort());
    return (await target.next()).value ?? null;
  }
  if (call === "fill") return fill(...args, options);
  if (options.store) options.store = new FolderStore(options.store);
  if (options.longest_wait) options.longestWait = options.longest_wait;
  const { signal } = cancel;
  const given = ["create", "seek"].includes(call) ? [options, { signal }] : [...args, { ...options, signal }];
  const value = await target[call](...given);
  if (value?.[Symbol.asyncIterator]) value.cancel = cancel;
  return value ?? null;
}

function described(value) {
  if (!(value instanceof Client || value instanceof Match || value?.[Symbol.asyncIterator])) return { value };
  const { id, code, token, name } = value;
  return { handle: objects.push(value) - 1, fields: { id, code, token, name } };
}

function failure(error) {
  if (error.name === "AbortError") return { problem: { code: "cancelled" } };
  if (!(error instanceof Problem)) return { problem: { code: "error", detail: error.stack } };
  return { problem: { ...error, detail: error.message, retry_after: error.retryAfter } };
}

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  if (order.cancel) {
    running.get(order.cancel).abort();
    continue;
  }
  running.set(order.number, new AbortController());
  perform(order, running.get(order.number))
    .then(described, failure)
    .then((answer) => console.log(JSON.stringify({ number: order.number, ...answer })));
}
