// The two ways in which a seat hears of moves. Each hands over whole messages, unparsed.

import { randomBytes } from "node:crypto";

import { follow } from "./http.js";

/** Server-sent events. Returns the socket. */
export function openStream(port, path, headers, onMessage) {
  let unread = "";
  return follow(port, path, headers, (bytes) => {
    unread += bytes;
    for (let end; (end = unread.indexOf("\n\n")) >= 0; unread = unread.slice(end + 2)) {
      const data = unread.indexOf("data:");
      if (data >= 0 && data < end) onMessage(unread.slice(data + "data:".length, end));
    }
  });
}

const FINAL_TEXT_FRAME = "\x81";
const MASKED = 0x80;
const TWO_BYTE_LENGTH = 126;
// A client must mask its frames, and a key of zeros leaves the text as it is.
const MASK = "\0\0\0\0";

/** A WebSocket for text messages under 64 KiB, each in one frame. */
export function openWebSocket(port, path, onMessage) {
  const headers = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": randomBytes(16).toString("base64"),
  };
  let unread = "";
  const socket = follow(port, path, headers, (bytes) => {
    unread += bytes;
    for (let frame; (frame = firstFrame(unread)); unread = unread.slice(frame.end)) {
      onMessage(unread.slice(frame.start, frame.end));
    }
  });
  return {
    send: (text) => socket.write(frameHead(text.length) + text, "latin1"),
    destroy: () => socket.destroy(),
  };
}

function firstFrame(bytes) {
  if (bytes.length < 2) return null;
  const length = bytes.charCodeAt(1);
  if (bytes[0] !== FINAL_TEXT_FRAME || length > TWO_BYTE_LENGTH) {
    throw new Error("The WebSocket closed, or sent something other than a short text.");
  }
  const [start, size] =
    length < TWO_BYTE_LENGTH ? [2, length] : [4, bytes.charCodeAt(2) * 256 + bytes.charCodeAt(3)];
  return bytes.length >= start + size ? { start, end: start + size } : null;
}

function frameHead(length) {
  const size =
    length < TWO_BYTE_LENGTH
      ? String.fromCharCode(MASKED | length)
      : String.fromCharCode(MASKED | TWO_BYTE_LENGTH, length >> 8, length & 0xff);
  return FINAL_TEXT_FRAME + size + MASK;
}
