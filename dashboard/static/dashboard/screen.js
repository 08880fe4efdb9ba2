// Shows each of the big screen's slides in turn, and keeps the display awake.

const SLIDE_MS = 12_000;

let turn = 0;
let keptAwake = false;

function show() {
  const decks = document.querySelectorAll(".screen .deck");
  for (const { children } of decks) {
    for (const [index, slide] of [...children].entries()) {
      slide.toggleAttribute("data-resting", index !== turn % children.length);
    }
  }
  if (decks.length && !keptAwake && !document.hidden) keepAwake();
}

async function keepAwake() {
  keptAwake = true;
  // Browsers offer this only over https or on localhost, and refuse it on a low battery.
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  lock?.addEventListener("release", () => {
    keptAwake = false;
  });
}

setInterval(() => {
  turn += 1;
  show();
}, SLIDE_MS);
// A new drawing has every slide showing. This runs before it is painted.
new MutationObserver(show).observe(document.body, { subtree: true, childList: true });
show();
