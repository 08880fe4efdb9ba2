// What is due after each footy event, looked up in the table that the server hands the page.
import { OPPONENT } from "../../words.js";

const NO_STARS = { stars: 0, nominated: null, rerollable: null };
const CENTRE = { due: "contest", zone: "centre", possession: null };

export default function footyForecast(table, rules) {
  const points = ({ goals, behinds }) => goals * table.goal_points + behinds;

  function scored(score, side, kind) {
    if (kind !== "goal" && kind !== "behind") return score;
    const tally = { ...score[side], [`${kind}s`]: score[side][`${kind}s`] + 1 };
    return { ...score, [side]: { ...tally, points: points(tally) } };
  }

  function roll(state, event) {
    const side = state.possession ?? event.side;
    const face = event.face === state.nominated && !event.twin ? "goal" : event.face;
    const to = table.landings[state.zone]?.[state.due]?.[face];
    if (!to || !side) return state;
    const possession = { kept: side, lost: OPPONENT[side], centre: null }[to.ball];
    const fit = rules.advanced && !state.injured[side].includes(to.zone);
    return {
      ...state,
      due: to.due,
      zone: to.zone,
      possession,
      stars: possession === side ? state.stars + (fit && to.effect === "bounce") : 0,
      nominated: null,
      injured: fit && to.effect === "injury" ? { ...state.injured, [side]: [...state.injured[side], to.zone].sort() } : state.injured,
      score: scored(state.score, side, to.effect),
      // The state that a star would take the play back to.
      rerollable: state.stars && state.due !== "forward" ? { ...state, stars: state.stars - 1, rerollable: null } : null,
    };
  }

  function apply(state, event) {
    switch (event.type) {
      case "roll":
        return roll(state, event);
      case "reroll":
        return state.rerollable ? roll(state.rerollable, event) : state;
      case "nominate":
        return { ...state, ...NO_STARS, stars: Math.max(0, state.stars - table.nomination_cost), nominated: event.face };
      case "ruling":
        return { ...state, ...NO_STARS, ...(event.side ? { due: event.zone, zone: event.zone, possession: event.side } : CENTRE) };
      case "score":
        return { ...state, score: scored(state.score, event.side, event.kind) };
      default:
        return state;
    }
  }

  const canNominate = (state) => state.due === "forward" && state.stars >= table.nomination_cost && !state.nominated;

  function mayRoll(state, { side, die, face, twin }) {
    const rightSide = state.possession ? !side || side === state.possession : Boolean(side);
    const onTheDie = Boolean(table.landings[state.zone]?.[state.due]?.[face]);
    return rightSide && onTheDie && (!die || die === state.due) && (!twin || face === state.nominated);
  }

  function allows(state, event) {
    if (event.type === "score") return state.due === "score";
    if (event.type === "roll") return mayRoll(state, event);
    if (event.type === "reroll") return Boolean(state.rerollable) && mayRoll(state.rerollable, event);
    return event.type === "nominate" ? canNominate(state) : Boolean(state.zone);
  }

  return {
    nil: { points: 0, goals: 0, behinds: 0 },
    points,
    started: rules.detail === "key" ? { due: "score" } : CENTRE,
    stopped: { ...NO_STARS, zone: null, injured: { home: [], away: [] } },
    apply,
    allows,
    canNominate,
    rulingFor: ({ zone, possession }) => zone && { type: "ruling", zone, side: possession ?? undefined },
  };
}
