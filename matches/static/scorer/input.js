// Fingers and keys.
const BOUNCE_MS = 280;
const BOUNCE_PIXELS = 24;

/** The buttons change under the finger, so a double tap would record something never meant. */
export function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity };
  let byFinger = false;
  addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"), true);
  addEventListener(
    "click",
    (event) => {
      // A click with no `detail` came from the keyboard.
      if (!event.detail || !event.target.closest("button, svg")) return;
      const soon = event.timeStamp - last.timeStamp < BOUNCE_MS;
      const near = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < BOUNCE_PIXELS;
      if (soon && near && (byFinger || event.detail > 1)) {
        event.stopPropagation();
        event.preventDefault();
      } else {
        last = event;
      }
    },
    true,
  );
}

/** A key presses the button that names it. `otherwise` may take any other, by answering true. */
export function listenForKeys(otherwise) {
  addEventListener("keydown", (event) => {
    const undo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (!undo && (event.ctrlKey || event.metaKey || event.altKey)) return;
    const inField = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
    // A closed sheet's field keeps the focus until the next frame.
    if (inField && !event.target.closest("dialog:not([open])")) return;
    const sheet = document.querySelector("dialog[open]");
    const key = undo ? "U" : event.key?.toUpperCase();
    const target = [...(sheet ?? document).querySelectorAll("[aria-keyshortcuts]")].find(
      (element) => element.getAttribute("aria-keyshortcuts") === key,
    );
    if (target && !event.repeat) target.click();
    if (target || (!sheet && otherwise(event))) event.preventDefault();
  });
}
