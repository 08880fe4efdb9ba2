// The scorer's service worker. It serves the copies that offline.js makes, and stores nothing itself.

// A club's network can be joined and still lead nowhere.
const PATIENCE_MS = 4000;

/** @param {string} address */
const copyOf = (address) => caches.match(address, { ignoreVary: true });

/**
 * The server's page, or the copy if the server does not answer.
 * @param {Request} request
 */
async function page(request) {
  const { pathname } = new URL(request.url);
  const fresh = fetch(request);
  const copy = await copyOf(pathname);
  if (!copy) return fresh;
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  if (!answer || answer.status >= 500 || answer.status === 429) return copy;
  // Whoever is no longer let in keeps no way round that.
  if (!answer.ok) await caches.delete(pathname);
  return answer;
}

/** @param {Request} request */
const file = async (request) => (await copyOf(request.url)) ?? fetch(request);

// The project's checks know a window's globals, not a worker's.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) event.respondWith(file(request));
});
