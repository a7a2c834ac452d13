// Just enough HTTP/1.1 on bare sockets: the generator shares its cores with what it measures.
// Bytes are kept as latin1 strings, so a length in characters is a length in bytes.

import net from "node:net";

const READ_BUFFER = Buffer.allocUnsafe(64 * 1024);
// Both servers close a connection that idles for 5 s, which must not race with a request.
const REUSE_WITHIN_MS = 3000;

function connect(port, onBytes) {
  const callback = (length) => void onBytes(READ_BUFFER.latin1Slice(0, length));
  const onread = { buffer: READ_BUFFER, callback };
  return net.connect({ host: "127.0.0.1", port, noDelay: true, onread });
}

function requestText(method, path, headers, body = "") {
  let text = `${method} ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n`;
  for (const name in headers) text += `${name}: ${headers[name]}\r\n`;
  if (body) text += `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n`;
  return `${text}\r\n${body}`;
}

/** Reads one response, and hands over its body as it arrives. */
class Response {
  status = 0;
  complete = false;
  #unread = "";
  #chunked = false;
  #bytesLeft = Infinity;

  constructor(onBody) {
    this.onBody = onBody;
  }

  feed(bytes) {
    this.#unread += bytes;
    if (!this.status && !this.#readHead()) return;
    if (this.#chunked) this.#readChunks();
    else this.#readPlain();
  }

  #readHead() {
    const end = this.#unread.indexOf("\r\n\r\n");
    if (end < 0) return false;
    const head = this.#unread.slice(0, end);
    this.#unread = this.#unread.slice(end + 4);
    this.status = Number(head.slice(9, 12));
    this.#chunked = /^transfer-encoding: chunked/im.test(head);
    this.#bytesLeft = Number(/^content-length: (\d+)/im.exec(head)?.[1] ?? Infinity);
    return true;
  }

  #readPlain() {
    const bytes = this.#unread;
    this.#unread = "";
    this.#bytesLeft -= bytes.length;
    this.complete = this.#bytesLeft === 0;
    this.onBody(bytes);
  }

  #readChunks() {
    while (this.#unread) {
      const start = this.#unread.indexOf("\r\n") + 2;
      const end = start + parseInt(this.#unread, 16);
      if (start < 2 || this.#unread.length < end + 2) return;
      const bytes = this.#unread.slice(start, end);
      this.#unread = this.#unread.slice(end + 2);
      this.complete = bytes === "";
      this.onBody(bytes);
    }
  }
}

/** A kept-alive connection, for one request at a time. */
export class Connection {
  #socket;
  #onBytes;
  #lastUsed = -Infinity;

  constructor(port) {
    this.port = port;
  }

  /** Gives the body unparsed, and fails on any status but a success. */
  request(method, path, headers, json) {
    if (performance.now() - this.#lastUsed > REUSE_WITHIN_MS) {
      this.#socket?.destroy();
      this.#socket = connect(this.port, (bytes) => this.#onBytes(bytes));
    }
    this.#socket.write(requestText(method, path, headers, json && JSON.stringify(json)), "latin1");
    return new Promise((resolve, reject) => {
      let body = "";
      const response = new Response((bytes) => (body += bytes));
      this.#onBytes = (bytes) => {
        response.feed(bytes);
        if (!response.complete) return;
        this.#lastUsed = performance.now();
        if (response.status < 300) resolve(body);
        else reject(new Error(`${method} ${path} answered ${response.status}: ${body}`));
      };
    });
  }

  async post(path, headers, json) {
    return JSON.parse(await this.request("POST", path, headers, json));
  }
}

/** Opens a connection of its own for a response that goes on: a stream, or a WebSocket. */
export function follow(port, path, headers, onBody) {
  const response = new Response((bytes) => {
    if (response.status >= 300) throw new Error(`${path} answered ${response.status}: ${bytes}`);
    onBody(bytes);
  });
  const socket = connect(port, (bytes) => response.feed(bytes));
  socket.write(requestText("GET", path, headers), "latin1");
  return socket;
}
