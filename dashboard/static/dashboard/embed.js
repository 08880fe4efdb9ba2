// Keeps an embed up to date. Its stream carries the new HTML, so it needs no Dash.
import { follow } from "../streams/follow.js";
import { takeClocks } from "./clocks.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const address = location.pathname + location.search;

follow(`/_dash/live/?${new URLSearchParams({ address })}`, {
  lastId: `${page.dataset.stamp}:`,
  onConnection: (online) => document.getElementById("offline")?.toggleAttribute("hidden", online),
  // Deleted or made private: the server's own answer says so.
  onRefused: () => location.reload(),
  onMessage(name, data) {
    if (name === "clocks") takeClocks(data);
    if (name === "page") page.innerHTML = data.content[0];
  },
});
