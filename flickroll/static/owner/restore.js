// Sends a backup in pieces that each fit in one request, and then the form without it.
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-piece-bytes]"));
const progress = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const pieceBytes = Number(form.dataset.pieceBytes);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * Throws with the server's reason if it does not take the piece.
 * @param {File} file
 * @param {number} offset
 */
async function sendPiece(file, offset) {
  const body = new FormData();
  body.set("backup", file.slice(offset, offset + pieceBytes), "piece");
  body.set("offset", String(offset));
  body.set("more", "true");
  const headers = { "X-CSRFToken": field("csrfmiddlewaretoken").value };
  const answer = await fetch(form.action, { method: "POST", headers, body });
  if (answer.status === 204) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const reason = page.querySelector("main [role=alert]") ?? page.querySelector("main .lede");
  throw new Error(reason?.textContent ?? "");
}

form.addEventListener("submit", async (event) => {
  const file = field("backup").files?.[0];
  if (!file?.size) return;
  event.preventDefault();
  button.disabled = true;
  try {
    for (let offset = 0; offset < file.size; offset += pieceBytes) {
      progress.textContent = `Sending: ${Math.round((100 * offset) / file.size)}%`;
      await sendPiece(file, offset);
    }
  } catch (error) {
    progress.textContent = `The file was not sent. ${/** @type {Error} */ (error).message}`;
    button.disabled = false;
    return;
  }
  progress.textContent = "Checking and restoring. A large backup takes a minute or two.";
  field("offset").value = String(file.size);
  field("backup").disabled = true;
  form.submit();
});
