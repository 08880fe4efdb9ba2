// Sides, periods and the events that every game has, in a player's words.
export const SIDES = ["home", "away"];
export const OPPONENT = { home: "away", away: "home" };

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spoken = (name) => String(name).replaceAll("_", " ");
/** The API writes its own names as `period_end`, which a player reads as “period end”. */
export const unmarked = (message) => spoken(message).replace(/`([^`]*)`/g, "“$1”");
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const scoreline = ({ score }) => `${score.home.points}–${score.away.points}`;
export const sideChoices = (names) => SIDES.map((side) => [side, names[side]]);

const LONG_NAME = 12;

/** For buttons and lines, where two long names are told apart by the first words that differ. */
export function shortNames(names) {
  const [home, away] = SIDES.map((side) => names[side].toLowerCase().split(" "));
  const shared = home.findIndex((word, at) => word !== away[at] || at + 1 === Math.min(home.length, away.length));
  const first = (name) => name.split(" ").slice(shared).join(" ").match(/^(the\s+)?(\S{1,2}\s+)?\S+/i)?.[0] ?? name;
  const apart = first(names.home).toLowerCase() !== first(names.away).toLowerCase();
  const long = SIDES.some((side) => names[side].length > LONG_NAME);
  return apart && long ? { home: first(names.home), away: first(names.away) } : names;
}

export function minutes(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const periodWord = (rules) => ({ 2: "half", 4: "quarter" })[rules.periods] ?? "period";

export function periodName(period, rules) {
  if (period > rules.periods) return "extra time";
  return `${["1st", "2nd", "3rd"][period - 1] ?? `${period}th`} ${periodWord(rules)}`;
}

/** One line about a step of the match: its `event`, and the state `before` and `after` it. */
export function describe(step, { names, rules, pad }) {
  const { event, before, after } = step;
  switch (event.type) {
    case "period_start": return `Start of ${periodName(after.period, rules)}`;
    case "period_end": return `End of ${periodName(before.period, rules)}`;
    case "result": return `Result: ${scoreline(after)}`;
    case "forfeit": return `Forfeit by ${names[event.by] ?? "both"}`;
    case "shootout": return `Shoot-out: ${event.score.home}–${event.score.away}`;
    case "abandon": return "Match abandoned";
    case "note": return `“${event.text}”`;
    case "undo": return event.back_to === undefined ? "Undo" : `Undo back to event ${event.back_to}`;
    case "amend": return `Correction of #${event.target}`;
    default: return pad.describe(step);
  }
}
