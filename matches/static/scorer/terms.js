// A match's rules and players can change under an open page, which is then opened afresh.
import { button } from "./dom.js";
import { openSheet } from "./sheets.js";

export function termsChanged({ match: { opening }, outbox }) {
  const differs = (name) => JSON.stringify(opening[name]) !== JSON.stringify(outbox.news[name]);
  // With no network, opening the page afresh would only bring the same copy.
  return outbox.news.now > opening.now && outbox.inTouch && (differs("rules") || (differs("names") && outbox.kept));
}

export function detailButton(desk) {
  const [detail, label, hint] =
    desk.rules.detail === "key"
      ? ["full", "Record everything", "For the full statistics"]
      : ["key", "Nobody free to score?", "Record key moments only"];

  async function change() {
    const { error } = await desk.api("detail/", { detail }).catch(() => ({ error: { message: "The server is out of reach." } }));
    if (error) openSheet("Nothing has changed", error.message);
    else location.reload();
  }

  return button(label, change, { hint });
}
