import assert from "node:assert/strict";
import { test } from "node:test";
import {
  broughtBack,
  cancellationAt,
  cancelledSince,
} from "../../../matches/static/scorer/cancellations.js";
import { waysToCorrect } from "../../../matches/static/scorer/corrections.js";
import { playOf, rewrite, undoing } from "../../../matches/static/scorer/rewrite.js";
import { played } from "../../../matches/static/scorer/stream.js";
import { amend, bully, FULL, flick, goal, KEY, START, score, seeded, UNDO } from "./table.js";

const rewritten = (stream, play) => [...stream, ...rewrite(stream, play)];

function randomStream(pick, length) {
  const stream = [START];
  for (let t = 1; t < length; t++) {
    const nodes = played(stream).slice(1);
    const node = nodes[pick(nodes.length || 1)];
    const some = [0.1, 0.2].slice(pick(3)).map((part) => goal("away", t + part));
    const move = node ? pick(8) : 7;
    if (move === 0) stream.push(...undoing(stream).events);
    else if (move === 1)
      stream.push(...rewrite(stream, playOf(stream).slice(0, 1 + pick(nodes.length))));
    else stream.push(move < 4 ? amend(node.seq, ...some) : goal("home", t));
  }
  return stream;
}

test("a rewrite makes any stream play as wanted", () => {
  for (let seed = 0; seed < 300; seed++) {
    const pick = seeded(seed);
    const stream = randomStream(pick, 25);
    const wanted = playOf(stream);
    wanted.splice(1 + pick(wanted.length), pick(4), ...[goal("away", 99)].slice(pick(2)));
    assert.deepEqual(playOf(rewritten(stream, wanted)), wanted, `seed ${seed}`);
  }
});

test("whatever one phone saw and another removed is told, and can be brought back", () => {
  let losses = 0;
  for (let seed = 0; seed < 300; seed++) {
    const pick = seeded(seed);
    const stream = randomStream(pick, 20);
    // One append is seen whole or not at all.
    let seen = 1 + pick(stream.length);
    while (stream[seen]?.type === "amend") seen++;
    const told = cancelledSince(stream, seen, new Set()).map((seq) => cancellationAt(stream, seq));
    const stands = new Set(playOf(stream).map(({ t }) => t));
    for (const { t } of playOf(stream.slice(0, seen)).filter((event) => !stands.has(event.t))) {
      const cancellation = told.find(({ gone }) => gone.some((event) => event.t === t));
      assert.ok(cancellation, `seed ${seed}, t ${t}`);
      assert.ok(broughtBack(stream, cancellation, KEY.fits).some((event) => event.t === t));
      losses++;
    }
  }
  assert.ok(losses > 200);
});

test("goals that another phone overruled come back beside its own tap, in order of time", () => {
  const seen = [START, goal("home", 10), goal("home", 60), goal("home", 70)];
  const stream = rewritten(seen, [START, goal("home", 10), goal("away", 50)]);
  const [seq] = cancelledSince(stream, seen.length, new Set());
  const back = broughtBack(stream, cancellationAt(stream, seq), KEY.fits);
  assert.deepEqual(
    back.slice(1).map(({ t }) => t),
    [10, 50, 60, 70],
  );
  assert.equal(cancellationAt(rewritten(stream, back), seq), null);
});

test("a phone is not told of its own undo, nor of one that took nothing it saw", () => {
  assert.deepEqual(
    cancelledSince([START, goal("home", 1), { ...UNDO, id: "a" }], 2, new Set(["a"])),
    [],
  );
  assert.deepEqual(cancelledSince([START, goal("home", 1), UNDO], 1, new Set()), []);
});

test("undoing back to an event keeps an earlier correction, and so does Undo after that", () => {
  const goals = [goal("home", 1), goal("home", 2), goal("home", 3)];
  const corrected = [START, ...goals, amend(2, goal("away", 1))];
  const cut = rewritten(corrected, playOf(corrected).slice(0, -1));
  assert.equal(score(KEY, cut), "1–1");
  assert.equal(score(KEY, [...cut, ...undoing(cut).events]), "0–1");
  assert.equal(score(KEY, broughtBack(cut, cancellationAt(cut, 6), KEY.fits)), "2–1");
});

const MATCH = [START, bully("home", 1), goal("home", 2), bully("away", 3), goal("away", 4)];
const correct = (play, index, ...draft) =>
  waysToCorrect(FULL, FULL.steps(play), { index, count: 1, draft });

test("a goal changed to a save is offered the ruling that makes the rest fit", () => {
  const { ways, harmless } = correct(MATCH, 2, flick("saved", 2));
  assert.deepEqual([harmless, ways.length], [false, 1]);
  assert.deepEqual(ways[0].put, [flick("saved", 2), { type: "ruling", due: "bully", t: 2 }]);
  assert.deepEqual([ways[0].state.score.home.goals, ways[0].state.score.away.goals], [0, 1]);
});

test("a correction that would hand later events to the other side asks, and a harmless one does not", () => {
  const play = [START, bully("home", 1), flick("hit", 2), flick("goal", 3, { at: [90, 30] })];
  const { ways } = correct(play, 2, flick("miss", 2));
  assert.deepEqual(
    ways.map(({ state }) => state.score.home.goals),
    [1, 0],
  );
  assert.ok(correct(play, 2, flick("hit", 2, { figure: 7 })).harmless);
  assert.deepEqual(correct(play, 0).ways, []);
});
