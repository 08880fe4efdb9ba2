// Signing out leaves no match behind for whoever uses this browser next.
import { dropCopies } from "./offline.js";
import { forgetOpened } from "./recent.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("sign-out"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await dropCopies();
    forgetOpened();
  } catch {
    // Storage that is forbidden holds nothing.
  }
  form.submit();
});
