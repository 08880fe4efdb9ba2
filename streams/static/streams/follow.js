// Follows one of the server's event streams, and asks each second where a stream cannot be held.
// It reads with fetch, as EventSource can send no `Authorization` and hides the heartbeat.

// A proxy that buffers lets no first word through.
const FIRST_WORD_MS = 3000;
// The server speaks at least every 20 seconds, so a longer silence is a connection that has died unseen.
const SILENCE_MS = 35_000;
const POLL_MS = 1000;
const POLL_PATIENCE_MS = 10_000;
const RETRY_MS = 2000;
const STREAM_AGAIN_MS = 60_000;
const REFUSALS = [401, 403, 404, 410];

/**
 * @typedef {object} Follower
 * @property {(name: string, data: any) => void} onMessage One with no name is called "message".
 * @property {(online: boolean) => void} [onConnection] Told of the first state and of each change.
 * @property {(status: number) => void} [onRefused] Access has ended, and so has the following.
 * @property {Record<string, string>} [headers]
 * @property {string} [lastId] The id of the last message whose news the caller holds.
 */

/** @typedef {{name: string, id?: string, data?: string, time?: number}} Block */

/** @type {{offset: number, doubt: number} | null} */
let serverTime = null;

/** The server's time in milliseconds since 1970, or null until a stream has been heard. */
export const serverNow = () => (serverTime ? Date.now() + serverTime.offset : null);

/**
 * Keeps the surer of two readings, unless they disagree: then one of the clocks has been set.
 * @param {number} time
 * @param {number} roundTrip
 */
function noteTime(time, roundTrip) {
  const doubt = roundTrip / 2;
  const offset = time + doubt - Date.now();
  const stands =
    serverTime &&
    serverTime.doubt < doubt &&
    Math.abs(serverTime.offset - offset) <= serverTime.doubt + doubt;
  if (!stands) serverTime = { offset, doubt };
}

/** @param {string} text One message, without the blank line that ends it. */
function readBlock(text) {
  /** @type {Block} */
  const block = { name: "message" };
  for (const line of text.split("\n")) {
    if (line.startsWith("event: ")) block.name = line.slice(7);
    else if (line.startsWith("id: ")) block.id = line.slice(4);
    else if (line.startsWith("data: ")) block.data = line.slice(6);
    else if (line.startsWith(": time ")) block.time = Number(line.slice(7));
  }
  return block;
}

/** @param {ReadableStream<Uint8Array>} body */
async function* blocksOf(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const texts = (rest + decoder.decode(read.value, { stream: true })).split("\n\n");
    rest = texts.pop() ?? "";
    yield* texts.map(readBlock);
  }
}

/**
 * Follows the stream at `url` while the tab is visible, and catches up after every gap.
 * @param {string} url
 * @param {Follower} follower
 * @returns {() => void} Stops following.
 */
export function follow(url, { onMessage, onConnection, onRefused, headers = {}, lastId = "" }) {
  /** @type {AbortController | null} */
  let current = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {boolean | null} */
  let online = null;
  let pollUntil = 0;
  /** @type {Map<string, string>} */
  const latest = new Map();

  /** @param {number} milliseconds @param {() => void} then */
  function after(milliseconds, then) {
    clearTimeout(timer);
    timer = setTimeout(then, milliseconds);
  }

  /** @param {boolean} now */
  function report(now) {
    if (online === now) return;
    online = now;
    onConnection?.(now);
  }

  /** @param {Block} block */
  function deliver({ name, id, data }) {
    lastId = id ?? lastId;
    // Each new connection repeats what has no id.
    if (data === undefined || (id === undefined && latest.get(name) === data)) return;
    if (id === undefined) latest.set(name, data);
    try {
      onMessage(name, JSON.parse(data));
    } catch (error) {
      console.error(error); // the follower's fault, which must not pass for a lost connection
    }
  }

  function hangUp() {
    clearTimeout(timer);
    current?.abort();
    current = null;
  }

  async function connect() {
    hangUp();
    if (document.hidden) return;
    const attempt = new AbortController();
    current = attempt;
    const began = performance.now();
    const once = began < pollUntil;
    let heard = false;
    after(once ? POLL_PATIENCE_MS : FIRST_WORD_MS, () => {
      if (once) report(false);
      pollUntil = performance.now() + STREAM_AGAIN_MS;
      connect();
    });
    try {
      const response = await fetch(once ? `${url}${url.includes("?") ? "&" : "?"}once=true` : url, {
        headers: lastId ? { ...headers, "Last-Event-ID": lastId } : headers,
        cache: "no-store",
        signal: attempt.signal,
      });
      if (REFUSALS.includes(response.status)) {
        stop();
        onRefused?.(response.status);
      }
      // A network's own welcome page is no stream.
      if (response.body && response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
        for await (const block of blocksOf(response.body)) {
          if (current !== attempt) return;
          if (!heard && block.time) noteTime(block.time, performance.now() - began);
          heard = true;
          after(SILENCE_MS, connect);
          report(true);
          deliver(block);
        }
      }
    } catch {
      // Whether the server is gone, the next attempt shows.
    }
    if (current !== attempt) return;
    // Spread out, so that a room does not come back to a restarted server all at once.
    after(heard ? POLL_MS : RETRY_MS * (0.5 + Math.random()), connect);
    if (!heard) report(false);
  }

  function stop() {
    hangUp();
    document.removeEventListener("visibilitychange", connect);
    removeEventListener("online", connect);
    removeEventListener("offline", connect);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  connect();
  return stop;
}
