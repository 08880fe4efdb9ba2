// The pitch in yards, as in games/hockey/pitch.py. Home attacks x = 100.
export const OWN_LINE = { home: 0, away: 100 };
export const POSTS = [28, 32];

const fromOwnLine = ([x], owner) => Math.abs(x - OWN_LINE[owner]);

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const onThePitch = ([x, y]) => [clamp(x, 0, 100), clamp(y, 0, 60)];
export const inCircle = (point, owner) =>
  fromOwnLine(point, owner) ** 2 + Math.max(POSTS[0] - point[1], point[1] - POSTS[1], 0) ** 2 < 16 ** 2 - 1e-9;
export const in25 = (point, owner) => fromOwnLine(point, owner) < 25;
export const inHalf = (point, owner) => fromOwnLine(point, owner) < 50;
export const nearerSideLine = ([, y]) => (y >= 30 ? 60 : 0);
export const nearerEnd = ([x]) => (x >= 50 ? "away" : "home");
export const outFromGoal = (owner, yards, y = 30) => [Math.abs(OWN_LINE[owner] - yards), y];

/** The nearest place to `point` from which the taker may play a corner or a penalty corner. */
export function cornerSpot({ due, ball, possession }, point) {
  const low = nearerSideLine(due === "corner" ? (ball ?? point) : point) === 0;
  const reach = due === "corner" ? 5 : 15.5;
  return [100 - OWN_LINE[possession], low ? clamp(point[1], 0, reach) : clamp(point[1], 60 - reach, 60)];
}

/** The line that a point beyond the pitch has crossed, as a flick's outcome. */
export function lineCrossed([x, y]) {
  const [pastEnd, pastSide] = [Math.max(-x, x - 100), Math.max(-y, y - 60)];
  if (Math.max(pastEnd, pastSide) <= 0) return null;
  return pastEnd > pastSide ? "goal_line" : "side_line";
}
