// Hockey's events and awards in a player's words.
import { OPPONENT, SIDES, capital } from "../../words.js";
import { breachBy, isRestart } from "./forecast.js";
import { in25, inCircle, inHalf } from "./geometry.js";

const OUTCOMES = {
  hit: "hit", miss: "miss", intercepted: "intercepted", saved: "saved",
  side_line: "over the side line", goal_line: "over the goal line", goal: "goal",
};

export function wording({ names }, table) {
  const scorer = (before, after) => SIDES.find((side) => after.score[side].goals > before.score[side].goals);

  /** What an event leads to, such as "Corner to Ada". */
  function upshot(before, after) {
    const side = scorer(before, after);
    if (side) return `Goal to ${names[side]}`;
    if (!after.possession) return "Bully";
    return isRestart(after.due) ? `${capital(table.restarts[after.due])} to ${names[after.possession]}` : `${names[after.possession]}’s ball`;
  }

  function where({ ball, possession: side }) {
    if (!ball) return "";
    const other = OPPONENT[side];
    if (inCircle(ball, other)) return "in the circle";
    if (in25(ball, other)) return "in the attacking 25";
    if (inCircle(ball, side)) return "in their own circle";
    if (in25(ball, side)) return "in their own 25";
    return inHalf(ball, side) ? "in their own half" : inHalf(ball, other) ? "in the attacking half" : "on the centre line";
  }

  function flick({ event, before, after }) {
    const breach = event.figure && breachBy(before, event.figure);
    const disallowed = event.outcome === "goal" && !scorer(before, after);
    const what = breach ? table.fouls[breach].toLowerCase() : disallowed ? "goal disallowed" : OUTCOMES[event.outcome];
    return `${event.kind ? `${table.restarts[event.kind]}, ` : ""}${what}`;
  }

  function describe(step) {
    const { event, before, after } = step;
    const by = (side, what) => `${names[side] ?? "Nobody"}${event.figure ? ` (${event.figure})` : ""}: ${what}`;
    const side = event.side ?? before.possession;
    switch (event.type) {
      case "toss": return by(event.winner, "wins the toss");
      case "bully": return by(event.half, "wins the bully");
      case "block": return by(OPPONENT[side], "blocking flick");
      case "onside": return by(side, "on-side flick");
      case "clear": return by(side, "figure flicked clear");
      case "offside": return by(side, "off-side");
      case "foul": return by(event.by, `foul, ${table.fouls[event.kind].toLowerCase()}`);
      case "play_on": return "Play on";
      case "keeper_own_goal": return by(event.by, "keeper’s own goal");
      case "ruling": return `Ruling: ${upshot(before, after)}`;
      default: return by(side, flick(step));
    }
  }

  function warnings(state) {
    const { run, pushInTaker, onsideFigure } = state;
    return [
      run?.flicks === 2 && `Figure ${run.figure} has had two flicks, and has one left.`,
      run?.flicks === 3 && `Figure ${run.figure}’s third flick: another must play next.`,
      pushInTaker && `Figure ${pushInTaker} took the push-in, and may not play next.`,
      onsideFigure && `Figure ${onsideFigure} was flicked on-side, and may not play next.`,
    ].filter(Boolean);
  }

  return { upshot, where, describe, warnings };
}
