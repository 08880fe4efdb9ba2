// Play now: a tapped name fills the first empty box, and the second one starts the match.

const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));
const boxes = [...form.querySelectorAll("input")].filter((input) => input.list);
const picks = [...form.querySelectorAll("button")].filter((button) => button.type === "button");

function markPicked() {
  for (const pick of picks) {
    pick.setAttribute("aria-pressed", String(boxes.some((box) => box.value === pick.value)));
  }
}

/** @param {string} name */
function choose(name) {
  const holding = boxes.find((box) => box.value === name);
  const box = holding ?? boxes.find((each) => !each.value.trim()) ?? boxes[1];
  box.value = holding ? "" : name;
  markPicked();
  if (boxes.every((each) => each.value.trim())) form.submit();
}

for (const pick of picks) pick.addEventListener("click", () => choose(pick.value));
form.addEventListener("input", markPicked);
addEventListener("pageshow", markPicked);
