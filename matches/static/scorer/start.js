// The installed app's first page: the matches that this phone has opened.
import { h } from "./dom.js";
import { keepForOffline } from "./offline.js";
import { recentMatches, waitingIn } from "./recent.js";

const matches = recentMatches();
const rows = matches.map((match) => {
  const waiting = waitingIn(match);
  const note = waiting
    ? h("span", { class: "badge warn" }, `${waiting} waiting to be sent`)
    : h("span", { class: "muted small" }, match.game);
  return h("li", {}, h("a", { href: match.address }, match.title), note);
});
if (rows.length) document.getElementById("recent")?.replaceChildren(...rows);
keepForOffline(matches.map(({ path }) => path));
