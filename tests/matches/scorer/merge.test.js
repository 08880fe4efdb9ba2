import assert from "node:assert/strict";
import { test } from "node:test";
import { reconcile } from "../../../matches/static/scorer/merge.js";
import { amend, bully, FULL, flick, goal, KEY, note, START, score, UNDO } from "./table.js";

const OPEN = [START, bully("home", 1)];
const meet = (forecast, start, theirs, queue) =>
  reconcile({ log: [...start, ...theirs], base: start.length, queue }, forecast, forecast === KEY);

test("a tap that both made is one, so what follows it keeps its side", () => {
  const { agreed } = meet(FULL, OPEN, [flick("miss", 5)], [flick("miss", 6), goal("away", 9)]);
  assert.deepEqual(agreed, [...OPEN, flick("miss", 5), goal("away", 9)]);
  assert.equal(score(FULL, agreed), "0–1");
});

test("nothing is asked when the other phone is only further on, or both undid the same", () => {
  const further = [flick("miss", 5), goal("away", 9)];
  assert.deepEqual(meet(FULL, OPEN, further, [flick("miss", 4)]).agreed, [...OPEN, ...further]);
  assert.deepEqual(meet(FULL, OPEN, [UNDO], [UNDO, bully("away", 3)]).agreed, [
    START,
    bully("away", 3),
  ]);
});

test("notes from both are kept, and are no disagreement", () => {
  const { agreed } = meet(FULL, OPEN, [note("a")], [note("b"), flick("miss", 4)]);
  assert.deepEqual(agreed, [...OPEN, note("a"), note("b"), flick("miss", 4)]);
});

test("two fingers near one point made one tap, unless the difference changes the score", () => {
  const hit = (x) => flick("hit", 5, { to: [x, 30] });
  const shot = flick("goal", 7);
  assert.deepEqual(meet(FULL, OPEN, [hit(90)], [hit(93), shot]).agreed, [...OPEN, hit(90), shot]);
  const acrossTheLine = meet(FULL, OPEN, [hit(82)], [hit(86), shot]);
  assert.equal(acrossTheLine.agreed, null);
  assert.equal(score(FULL, acrossTheLine.mine), "1–0");
});

test("different taps are a question, and each answer has its own score", () => {
  const { agreed, theirs, mine, both } = meet(
    KEY,
    [START],
    [goal("home", 60), goal("home", 70)],
    [goal("away", 50)],
  );
  assert.equal(agreed, null);
  assert.deepEqual(
    [theirs, mine, both].map((play) => score(KEY, play)),
    ["2–0", "0–1", "2–1"],
  );
  assert.deepEqual(
    both.slice(1).map(({ t }) => t),
    [60, 70, 70],
  );
});

test("at key moments the same goal is one, and a like goal minutes later is a question", () => {
  const theirs = [goal("away", 20), goal("home", 60)];
  assert.equal(score(KEY, meet(KEY, [START], theirs, [goal("home", 64)]).agreed), "1–1");
  const later = meet(KEY, [START], theirs, [goal("home", 300)]);
  assert.deepEqual([later.agreed, score(KEY, later.both)], [null, "2–1"]);
});

test("playing on from an event that the other undid is a question", () => {
  const { agreed, mine } = meet(KEY, [START, goal("home", 5)], [UNDO], [goal("away", 9)]);
  assert.deepEqual([agreed, score(KEY, mine)], [null, "1–1"]);
});

test("both is not offered where the rules would refuse it, or two corrections clash", () => {
  assert.equal(meet(FULL, OPEN, [goal("home", 5)], [flick("miss", 6)]).both, null);
  const start = [START, goal("home", 5)];
  assert.equal(meet(KEY, start, [amend(2)], [amend(2, goal("away", 5))]).both, null);
});
