// Until its first event, a match's rules and players can still change under an open page.
import { button } from "./dom.js";
import { openSheet } from "./sheets.js";

const CHECK_MS = 3000;

/** Opens the page afresh when they do. */
export async function watchTerms(desk) {
  const { rules, names, outbox } = desk;
  const started = outbox.log.length > 0;
  const now = await desk.api("").catch(() => null);
  if (now?.rules) {
    const same = JSON.stringify([now.rules, now.home_name, now.away_name]) === JSON.stringify([rules, names.home, names.away]);
    if (!same) return location.reload();
    if (started) return;
  }
  setTimeout(() => watchTerms(desk), CHECK_MS);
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
