import { Desk } from "./desk.js";
import { ignoreDoubleTaps, listenForKeys } from "./input.js";
import { followMatch } from "./live.js";
import { keepForOffline, opensOffline } from "./offline.js";
import { noteOpened } from "./recent.js";
import { draw, drawScoreboard } from "./screen.js";
import { armSiren, soundSiren } from "./siren.js";
import { termsChanged } from "./terms.js";

const TICK_MS = 200;
const RESUME_MS = 5000;

const match = JSON.parse(document.getElementById("match").textContent);
const { default: makePad } = await import(match.pad);
const desk = new Desk(match, makePad, draw);
const { outbox, clock } = desk;

// Only https and localhost have a wake lock. It is let go whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

ignoreDoubleTaps();
listenForKeys((event) => desk.pad.press?.(event));
armSiren();
addEventListener("online", () => outbox.hear());
addEventListener("storage", () => desk.redraw());
addEventListener("beforeunload", (event) => (outbox.kept && (navigator.onLine || opensOffline())) || event.preventDefault());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  stayAwake();
  desk.redraw();
  outbox.hear();
});

let wasTooLate = false;
const ticking = setInterval(() => {
  if (desk.storage.takenOver) return;
  if (termsChanged(desk)) return clearInterval(ticking), location.reload();
  if (clock.jumped()) outbox.hear();
  if (clock.justRanOut()) soundSiren();
  if (desk.tooLate && !wasTooLate) desk.redraw(), outbox.hear();
  wasTooLate = desk.tooLate;
  drawScoreboard(desk);
}, TICK_MS);

stayAwake();
desk.redraw();
outbox.sync();
setInterval(followMatch(match, outbox), RESUME_MS);
keepForOffline(noteOpened(match));
