// Keeps a page's `data-live` parts current. The one that names a stream says when to fetch the page
// again, and `data-pause` is the least time between two fetches. Each child of a part has an id.

import { follow } from "../streams/follow.js";

// Estimated times move on even when nothing happens.
const EVERY_MS = 30_000;
const PATIENCE_MS = 15_000;

/**
 * Whether replacing it would take away what someone is typing or choosing.
 * @param {Element} part
 */
function isInUse(part) {
  const typing = [...part.querySelectorAll("input:not([type=hidden]), select")];
  return typing.some(
    (field) => field === document.activeElement || /** @type {HTMLInputElement} */ (field).value,
  );
}

/**
 * What a reader or a form would notice. The markup differs every time, by its form tokens.
 * @param {Element} part
 */
function contentOf(part) {
  const versions = [...part.querySelectorAll("[name=version]")];
  return [part.textContent, ...versions.map((field) => field.getAttribute("value"))].join();
}

/**
 * Children that stay are never moved, as that would take the focus from them.
 * @param {Element} part
 * @param {Element} fresh
 */
function update(part, fresh) {
  const open = [...part.querySelectorAll("details[open]")].map((each) => each.id);
  const coming = new Map([...fresh.children].map((child) => [child.id, child]));
  for (const child of [...part.children]) {
    const twin = coming.get(child.id);
    if (twin && (isInUse(child) || contentOf(child) === contentOf(twin)))
      coming.set(child.id, child);
    else child.remove();
  }
  [...coming.values()].forEach((child, index) => {
    if (child.parentElement !== part) part.insertBefore(child, part.children[index] ?? null);
  });
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
}

/** @param {HTMLElement} lead The part that names the stream. */
function keepCurrent(lead) {
  const warning = Object.assign(document.createElement("p"), {
    className: "notice error day-offline",
    role: "status",
    textContent: "This page cannot reach the server, so it may be out of date.",
  });
  let busy = false;
  let again = false;

  async function refresh() {
    again = busy;
    if (busy || document.hidden) return;
    busy = true;
    try {
      const options = { signal: AbortSignal.timeout(PATIENCE_MS), headers: { "X-Refresh": "1" } };
      const response = await fetch(location.href, { cache: "no-store", ...options });
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (!page.getElementById(lead.id)) location.assign(location.pathname + location.search);
      for (const part of document.querySelectorAll("[data-live]")) {
        const fresh = page.getElementById(part.id);
        if (fresh) update(part, fresh);
      }
      warning.remove();
    } catch {
      lead.before(warning);
    }
    setTimeout(() => {
      busy = false;
      if (again) refresh();
    }, Number(lead.dataset.pause));
  }

  follow(lead.dataset.live ?? "", {
    onMessage: refresh,
    onConnection: (online) => (online ? warning.isConnected && refresh() : lead.before(warning)),
  });
  setInterval(refresh, EVERY_MS);
}

const lead = document.querySelector("[data-live^='/']");
if (lead instanceof HTMLElement) keepCurrent(lead);
