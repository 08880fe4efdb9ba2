// What is due after each hockey event: games/hockey without its box score.
import { OPPONENT } from "../../words.js";
import { OWN_LINE, in25, inCircle, inHalf, nearerEnd, nearerSideLine, outFromGoal } from "./geometry.js";

export const CORNERS = ["corner", "penalty_corner"];
const ALWAYS_A_FREE_HIT = ["obstruction", "both_hands", "fourth_flick"];
const WORTH = { penalty_stroke: 2, penalty_corner: 1 };

const SETTLED = { beforeFlick: null, ifPlayedOn: null };
const FORGOTTEN = { ...SETTLED, blocks_left: 0, run: null, spot_choice: null, afterCorner: false, pushInTaker: null, onsideFigure: null };
const BULLY = { ...FORGOTTEN, due: "bully", possession: null, ball: [50, 30] };

export const isRestart = (due) => due !== "flick" && due !== "bully";

/** The breach that it would be for `figure` to take the next flick. */
export function breachBy(state, figure) {
  if (state.run?.flicks === 3 && state.run.figure === figure) return "fourth_flick";
  if (state.pushInTaker === figure) return "push_in_taker";
  return state.onsideFigure === figure ? "onside_figure" : null;
}

export function reminders(state, table) {
  const { after_corner, in_circle, when_due } = table.reminders;
  return [...(state.afterCorner ? after_corner : []), ...(state.spot_choice === "circle" ? in_circle : []), ...(when_due[state.due] ?? [])];
}

export function award(state, due, side, spot) {
  const fixed = { penalty_stroke: outFromGoal(OPPONENT[side], 7), penalty_corner: [OWN_LINE[OPPONENT[side]], 15.5] };
  const spot_choice = CORNERS.includes(due) ? due : null;
  return { ...state, ...FORGOTTEN, due, possession: side, ball: fixed[due] ?? spot ?? null, spot_choice };
}

function goal(state, side) {
  const goals = state.score[side].goals + 1;
  return { ...state, ...BULLY, score: { ...state.score, [side]: { points: goals, goals } } };
}

const hitOut = (state, side, to) => award(state, "hit_out", side, outFromGoal(side, 16, to?.[1]));

function overALine(state, event, side, at) {
  const { to } = event;
  const last = event.last_touch ?? side;
  if (event.outcome === "side_line") return award(state, "push_in", OPPONENT[last], [to[0], nearerSideLine(to)]);
  const defender = nearerEnd(to);
  if (last !== defender) return hitOut(state, defender, to);
  if (event.deliberate) return award(state, "penalty_corner", OPPONENT[defender]);
  const touch = event.touch_at ?? (side === defender ? at : null);
  if (touch && !in25(touch, defender)) return hitOut(state, defender, to);
  return award(state, "corner", OPPONENT[defender], [OWN_LINE[defender], nearerSideLine(to)]);
}

function follow(state, event, side, at, key) {
  const { outcome, to, kind } = event;
  const other = OPPONENT[side];
  const stands =
    outcome === "goal" && at && inCircle(at, other) && (!event.figure_at || inHalf(event.figure_at, other)) &&
    !CORNERS.includes(kind) && !(event.rolling && state.afterCorner);
  if (stands) return goal(state, side);
  if (kind === "penalty_stroke") return hitOut(state, other);
  if (outcome === "goal") return hitOut(state, other, to);
  if (outcome === "miss") return award(state, "flick", other, at);
  if (outcome === "intercepted" || outcome === "saved") return award(state, "flick", other, to);
  if (outcome !== "hit") return overALine(state, event, side, at);
  const figure = key || event.touched ? null : (event.figure ?? null);
  return {
    ...award(state, "flick", side, to),
    blocks_left: 1,
    afterCorner: CORNERS.includes(kind),
    run: figure && { figure, flicks: figure === state.run?.figure ? state.run.flicks + 1 : 1 },
    pushInTaker: kind === "push_in" ? figure : null,
  };
}

function atTheBall(state, event, key) {
  const side = event.side ?? state.possession;
  if (!side) return state;
  const due = event.kind ?? "flick";
  const from = state.due === due && state.possession === side ? state : award(state, due, side);
  let at = event.at ?? from.ball;
  if (event.at && CORNERS.includes(due)) at = [OWN_LINE[OPPONENT[side]], event.at[1]];
  else if (event.kind && from.spot_choice !== "circle") at = from.ball ?? at;
  const breach = !key && event.figure && breachBy(from, event.figure);
  const next = breach ? award(from, "free_hit", OPPONENT[side], at) : follow(from, event, side, at, key);
  return { ...next, beforeFlick: { ...state, ...SETTLED } };
}

function earns(event, place) {
  if (!place || ALWAYS_A_FREE_HIT.includes(event.kind)) return "free_hit";
  if (inCircle(place, event.by)) return event.deliberate ? "penalty_stroke" : "penalty_corner";
  return event.deliberate && event.kind !== "handling" && in25(place, event.by) ? "penalty_corner" : "free_hit";
}

function penalty(state, event, place) {
  const fouled = OPPONENT[event.by];
  if (event.kind === "hand_save") return award(state, "penalty_stroke", fouled);
  if (!isRestart(state.due)) return award(state, earns(event, place), fouled, place);
  if (state.possession !== fouled) return award(state, "free_hit", fouled, place);
  const earned = earns(event, event.at);
  return (WORTH[earned] ?? 0) > (WORTH[state.due] ?? 0) ? award(state, earned, fouled) : state;
}

function foul(state, event, key) {
  const from = (event.voids && state.beforeFlick) || state;
  if (event.kind === "hand_save" && event.deliberate) return goal(from, OPPONENT[event.by]);
  const ball = key ? null : from.ball;
  const place = event.kind === "obstruction" ? (ball ?? event.at) : (event.at ?? ball);
  const lostBall = state.due === "flick" && state.possession === event.by;
  const ifPlayedOn = lostBall ? award(state, "flick", OPPONENT[event.by], state.ball) : { ...state, ...SETTLED };
  return { ...penalty(from, event, place), beforeFlick: null, ifPlayedOn };
}

function mayTakeFrom(state, { kind, at }) {
  if (!at) return true;
  if (kind === "corner") return Math.abs(at[1] - nearerSideLine(state.ball ?? at)) <= 5;
  if (kind === "penalty_corner") return at[1] <= 15.5 || at[1] >= 44.5;
  return state.spot_choice !== "circle" || inCircle(at, state.possession);
}

function mayFoul(state, event, key) {
  const from = event.voids ? state.beforeFlick : state;
  if (!from || (!event.voids && !key && state.due === "bully" && event.kind !== "encroachment")) return false;
  const keepsRestart = isRestart(from.due) && from.possession !== event.by;
  return Boolean(event.kind === "hand_save" || keepsRestart || event.at || (!key && from.ball));
}

function allows(state, event, rules) {
  if (event.type === "toss") return state.status === "scheduled";
  if (!state.due || state.due === "period_start") return false;
  const key = rules.detail === "key";
  const side = event.side ?? state.possession;
  const onTheBall = (due) => (key ? Boolean(event.side) : state.due === due && side === state.possession);
  switch (event.type) {
    case "bully":
      return state.due === "bully";
    case "flick":
    case "restart": {
      const due = event.kind ?? "flick";
      if (!onTheBall(due)) return false;
      const carriesOn = state.due === due && state.possession === side && !(key && due === "flick");
      const from = carriesOn ? state : award(state, due, side);
      return (!event.kind || mayTakeFrom(from, event)) && Boolean(event.outcome !== "goal" || event.at || from.ball);
    }
    case "block":
      return state.blocks_left > 0;
    case "onside":
      return state.due !== "bully";
    case "clear":
      return state.due === "push_in" || CORNERS.includes(state.due);
    case "offside":
      return rules.offside && onTheBall("flick") && inHalf(event.at, OPPONENT[side]) && event.defenders_back !== 0;
    case "foul":
      return mayFoul(state, event, key);
    case "play_on":
      return Boolean(state.ifPlayedOn);
    case "keeper_own_goal":
      return key || state.due === "flick";
    default:
      return true;
  }
}

const rulingFor = ({ due, possession, ball }) =>
  due === "bully" ? { type: "ruling", due } : { type: "ruling", due, side: possession, at: ball ?? undefined };

export default function hockeyForecast(table, rules) {
  const key = rules.detail === "key";

  function apply(given, event) {
    // At key detail, flicks that nobody recorded may have moved the ball.
    const state = key && given.due === "flick" ? { ...given, ball: null } : given;
    switch (event.type) {
      case "bully":
        return award(state, "flick", event.half, event.to);
      case "flick":
      case "restart":
        return atTheBall(state, event, key);
      case "block":
        return { ...state, ...SETTLED, blocks_left: Math.max(0, state.blocks_left - 1) };
      case "onside":
        return { ...state, ...SETTLED, blocks_left: state.blocks_left + 1, onsideFigure: key ? null : (event.figure ?? null) };
      case "clear":
        return { ...state, ...SETTLED };
      case "offside": {
        const other = OPPONENT[event.side ?? state.possession];
        return other ? { ...award(state, "free_hit", other, event.at), spot_choice: inCircle(event.at, other) ? "circle" : null } : state;
      }
      case "foul":
        return foul(state, event, key);
      case "play_on":
        return state.ifPlayedOn ?? state;
      case "keeper_own_goal":
        return goal(state, OPPONENT[event.by]);
      case "ruling":
        return event.due === "bully" ? { ...state, ...BULLY } : award(state, event.due, event.side, event.at);
      default:
        return state;
    }
  }

  return { nil: { points: 0, goals: 0 }, points: ({ goals }) => goals, started: BULLY, stopped: { ...FORGOTTEN, ball: null }, apply, rulingFor, allows: (state, event) => allows(state, event, rules) };
}
