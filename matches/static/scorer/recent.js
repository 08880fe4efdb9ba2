// The matches that this browser has opened, newest first.

const KEY = "flickroll-score-recent";
const MOST = 20;
// All that can be fetched again. A queue of unsent events is never thrown away.
const SPARE_PARTS = ["seen", "offset", "clock-setting", "tab", "turned", "server-rolls"];

/** @typedef {{path: string, address: string, title: string, game: string, storage: string}} Opened */

/** @returns {Opened[]} */
export function recentMatches() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** How many of a match's events this browser has yet to send. @param {Opened} opened */
export const waitingIn = ({ storage }) =>
  JSON.parse(localStorage.getItem(`flickroll-score-${storage}-queue`) ?? "null")?.queue.length ?? 0;

/** @param {Opened} opened */
function dropSpareParts({ storage }) {
  for (const part of SPARE_PARTS) localStorage.removeItem(`flickroll-score-${storage}-${part}`);
}

/** Forgets every match but those with events still to send. Throws if storage is forbidden. */
export function forgetOpened() {
  const opened = recentMatches();
  for (const each of opened) if (!waitingIn(each)) dropSpareParts(each);
  localStorage.setItem(KEY, JSON.stringify(opened.filter(waitingIn)));
}

/**
 * Puts this page's match first, and forgets the oldest.
 * @param {{storage: string, game_name: string, opening: {names: {home: string, away: string}}}} match
 * @returns {string[]} The paths of the matches that are remembered.
 */
export function noteOpened({ storage, game_name: game, opening: { names } }) {
  const path = location.pathname;
  const title = `${names.home} v ${names.away}`;
  const opened = [{ path, address: path + location.search, title, game, storage }];
  try {
    for (const other of recentMatches().filter((each) => each.path !== path)) {
      if (opened.length < MOST || waitingIn(other)) opened.push(other);
      else dropSpareParts(other);
    }
    localStorage.setItem(KEY, JSON.stringify(opened));
  } catch {
    // Storage is full or forbidden, and scoring does not depend on this list.
  }
  return opened.map((each) => each.path);
}
