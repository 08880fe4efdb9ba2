import { Desk } from "./desk.js";
import { ignoreDoubleTaps, listenForKeys } from "./input.js";
import { draw, drawScoreboard } from "./screen.js";
import { watchTerms } from "./terms.js";

const TICK_MS = 200;

const match = JSON.parse(document.getElementById("match").textContent);
const { default: makePad } = await import(match.pad);
const desk = new Desk(match, makePad, draw);

// Only https and localhost have a wake lock. It is let go whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

ignoreDoubleTaps();
listenForKeys((event) => desk.pad.press?.(event));
addEventListener("online", () => desk.outbox.sync());
addEventListener("storage", () => desk.redraw());
// Without a service worker, a page that is left while offline cannot be opened again until later.
addEventListener("beforeunload", (event) => (desk.outbox.kept && navigator.onLine) || event.preventDefault());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  stayAwake();
  desk.redraw();
  desk.outbox.sync();
});
setInterval(() => {
  if (!desk.storage.takenOver) desk.clock.tick();
  drawScoreboard(desk);
}, TICK_MS);

stayAwake();
desk.redraw();
desk.outbox.sync();
if (!match.events.length) watchTerms(desk);
