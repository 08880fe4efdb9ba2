// Line numbers beside a typed log, and buttons that jump to a line of it.

const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("id_text"));
const numbers = document.createElement("pre");
const frame = document.createElement("div");
numbers.setAttribute("aria-hidden", "true");
frame.className = "numbered";
box.replaceWith(frame);
frame.append(box, numbers);

function number() {
  const lines = box.value.split("\n").map((_, index) => index + 1);
  // The blank lines leave room for the box's scroll bar.
  numbers.textContent = `${lines.join("\n")}\n\n\n`;
  numbers.scrollTop = box.scrollTop;
}

/** Selects the word at `column`, or without one the whole line. @param {DOMStringMap} place */
function jump({ line, column }) {
  const lines = box.value.split("\n");
  const index = Math.min(Number(line), lines.length) - 1;
  const before = [...lines[index]].slice(0, Number(column ?? 1) - 1).join("").length;
  const start = lines.slice(0, index).reduce((sum, each) => sum + each.length + 1, before);
  const rest = lines[index].slice(before);
  box.focus();
  box.setSelectionRange(start, start + (column ? rest.split(/\s/)[0] : rest).length);
  const lineHeight = Number.parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTop = (index + 1) * lineHeight - box.clientHeight / 2;
}

box.addEventListener("input", number);
box.addEventListener("scroll", () => numbers.scrollTo(0, box.scrollTop));
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.line) button.addEventListener("click", () => jump(button.dataset));
}
number();
