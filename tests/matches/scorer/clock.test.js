import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../../../matches/static/scorer/clock.js";
import { clockText } from "../../../matches/static/scorer/time.js";

const RUNNING = { period: 1, due: "flick" };
const SERVER = 1_800_000_000;
const kept = (changes) => ({
  period: 1,
  elapsed: 0,
  since: SERVER - 60,
  in_play: true,
  set_at: SERVER - 60,
  ...changes,
});

/** A phone whose own date is years out. `pass` lets seconds go by. */
function phone(context, stored = {}) {
  let now = 1_000_000;
  context.mock.method(Date, "now", () => now);
  const storage = {
    read: (part) => stored[part] ?? null,
    write: (part, value) => Object.assign(stored, { [part]: value }),
  };
  const open = (pageTime = SERVER) => new Clock(storage, { period_minutes: 5 }, pageTime, () => {});
  const pass = (seconds) => {
    now += seconds * 1000;
  };
  return { open, pass };
}

function showing(clock, server) {
  clock.hear(server);
  clock.follow(RUNNING, 0, false);
  return clockText(clock.elapsed, clock.length);
}

test("a phone with the wrong date shows the server's clock, and runs on from an old copy of the page", (context) => {
  const { open, pass } = phone(context);
  assert.equal(showing(open(), kept()), "4:00");
  pass(30);
  assert.equal(showing(open(), kept()), "3:30");
});

test("a pause made offline holds until a later setting is heard", (context) => {
  const { open, pass } = phone(context);
  const clock = open();
  showing(clock, kept());
  clock.toggle();
  pass(20);
  assert.equal(showing(open(), kept()), "4:00");
  assert.equal(
    showing(clock, kept({ elapsed: 100, since: SERVER + 10, set_at: SERVER + 10 })),
    "3:10",
  );
});

test("starting a period that another phone has started does not put its clock back", (context) => {
  const clock = phone(context).open();
  clock.start(1);
  assert.equal(showing(clock, null), "5:00");
  assert.equal(showing(clock, kept()), "4:00");
});

test("a phone whose time is put back keeps the match's time", (context) => {
  const { open, pass } = phone(context);
  context.mock.method(performance, "now", () => 0);
  const clock = open();
  pass(-3600);
  assert.ok(clock.jumped());
  assert.equal(showing(clock, kept()), "4:00");
});

test("the siren is due once as time runs out, and not on opening a page after that", (context) => {
  const { open, pass } = phone(context);
  const clock = open();
  showing(clock, kept());
  assert.equal(clock.justRanOut(), false);
  pass(242);
  assert.deepEqual([clock.justRanOut(), clock.justRanOut()], [true, false]);
  const late = open();
  assert.deepEqual([showing(late, kept()), late.justRanOut()], ["+0:02", false]);
});
