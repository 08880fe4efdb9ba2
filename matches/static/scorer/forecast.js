// A guess at the state that the server will answer with, so that a tap need not wait for it.
// The server is the only judge: `fits` just keeps the page from offering what it would refuse.
// States have the API's keys, and some more.
import { played } from "./stream.js";
import { OPPONENT } from "./words.js";

export const isRunning = (state) => state.due !== null && state.due !== "period_start";

function leader({ home, away }) {
  if (home.points === away.points) return "draw";
  return home.points > away.points ? "home" : "away";
}

/** `game` is a pad's own part: `nil` (a score), `points`, `started`, `stopped` and `apply`,
 * and perhaps `allows` and `rulingFor`. */
export function forecaster(game, rules) {
  const stop = (state, changes) => ({ ...state, possession: null, due: null, ...game.stopped, ...changes });
  const finish = (state, score) => stop(state, { status: "finished", score, winner: leader(score), forfeit: null, shootout: null });
  const settled = (score) => ({ ...score, points: score.points ?? game.points(score) });
  const opening = stop(
    { status: "scheduled", period: 0, winner: null, forfeit: null, shootout: null, score: { home: game.nil, away: game.nil } },
    { due: "period_start" },
  );

  function advance(state, event) {
    switch (event.type) {
      case "note":
        return state;
      case "period_start":
        return { ...state, status: "live", period: state.period + 1, ...game.started };
      case "period_end": {
        const more = state.period < rules.periods || (rules.extra_time && leader(state.score) === "draw");
        return more ? stop(state, { due: "period_start" }) : finish(state, state.score);
      }
      case "result":
        return finish(state, { home: settled(event.score.home), away: settled(event.score.away) });
      case "forfeit":
        return stop(state, { status: "finished", forfeit: event.by, winner: OPPONENT[event.by] ?? null, shootout: null });
      case "shootout":
        return { ...state, shootout: event.score };
      case "abandon":
        return stop(state, { status: "abandoned" });
      default:
        return isRunning(state) ? game.apply(state, event) : state;
    }
  }

  /** Each event as it was played, with the state around it. `known` is a state from the server. */
  function steps(events, known) {
    const nodes = played(events);
    const upToKnown = known && known.version <= events.length ? played(events.slice(0, known.version)) : [];
    const stillHolds = upToKnown.every(({ event }, index) => event === nodes[index]?.event);
    let after = opening;
    return nodes.map(({ seq, event }, index) => {
      const before = after;
      after = advance(before, event);
      if (stillHolds && index === upToKnown.length - 1) after = { ...after, ...known };
      return { seq, event, before, after };
    });
  }

  function allows(state, event) {
    switch (event.type) {
      case "note":
      case "result":
      case "forfeit":
        return true;
      case "period_start":
        return state.due === "period_start";
      case "period_end":
        return isRunning(state);
      case "abandon":
        return state.status === "live";
      case "shootout":
        return state.status === "finished" && !state.forfeit && Boolean(event.aggregate || state.winner === "draw");
      default:
        return game.allows?.(state, event) ?? true;
    }
  }

  /** Whether each event of a play, which has no undo or amend, could follow those before it. */
  function fits(play) {
    let state = opening;
    return play.every((event) => allows(state, event) && (state = advance(state, event)));
  }

  /** The ruling that would bring about the position in `state`, if the game has one. */
  const rulingFor = (state) => isRunning(state) && game.rulingFor?.(state);

  return { opening, advance, allows, fits, rulingFor, steps, state: (events, known) => steps(events, known).at(-1)?.after ?? opening };
}
