// Keeping a copy of a page and its files, which the service worker serves when there is no network.
// Browsers allow that only on https and localhost. Elsewhere this does nothing.

const START = "/score/";
let copied = false;

/** Whether this page could be opened again with no network. */
export const opensOffline = () => copied;

/**
 * Each page has a cache of its own, so its files stay with it when the server is upgraded.
 * @param {string} address
 * @param {string[]} loaded Files that it uses without naming them.
 */
async function copyPage(address, loaded) {
  const page = await fetch(address, { redirect: "error" });
  if (!page.ok) return;
  const text = await page.clone().text();
  // A page from a newer server needs other files than this one loaded.
  const folder = new URL("..", import.meta.url).pathname;
  if (!text.includes(folder)) return;
  const named = [...text.matchAll(/"(\/static\/[^"]+)"/g)].map(([, path]) => path);
  const files = new Set([...named, ...loaded].map((path) => new URL(path, location.href).href));
  const [path] = address.split("?");
  const cache = await caches.open(path);
  await cache.addAll([...files]);
  await cache.put(path, page);
  for (const old of await cache.keys()) {
    if (old.url.includes("/static/") && !files.has(old.url)) await cache.delete(old);
  }
}

/**
 * Copies this page and the installed app's first page, and drops the copies of all but `paths`.
 * @param {string[]} paths
 */
export async function keepForOffline(paths) {
  if (!navigator.serviceWorker) return;
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  try {
    await navigator.serviceWorker.register(`${START}worker.js`);
    await copyPage(
      location.pathname + location.search,
      files.filter((name) => name.includes("/static/")),
    );
    await copyPage(START, []);
    for (const name of await caches.keys()) {
      if (name !== START && name.startsWith(START) && !paths.includes(name))
        await caches.delete(name);
    }
  } catch {
    // With no network or no room, the copy that was made before stays.
  }
  await navigator.serviceWorker.ready;
  copied = Boolean(await caches.match(location.pathname, { ignoreVary: true }));
}

/** Drops the copy of every page. */
export async function dropCopies() {
  for (const name of (await window.caches?.keys()) ?? []) {
    if (name.startsWith(START)) await caches.delete(name);
  }
}
