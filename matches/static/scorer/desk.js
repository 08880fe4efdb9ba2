// The scorer's desk: the match as this phone knows it, and the one way that a tap changes it.
import { matchApi } from "./api.js";
import { Clock } from "./clock.js";
import { forecaster, isRunning } from "./forecast.js";
import { Outbox } from "./outbox.js";
import { openStorage } from "./storage.js";

export class Desk {
  /** While an earlier event is being corrected, taps go into its `draft` instead of the outbox. */
  correction = null;
  #position;

  constructor(match, makePad, draw) {
    Object.assign(this, { match, names: match.names, rules: match.rules, draw });
    this.storage = openStorage(match.storage);
    this.api = matchApi(match);
    this.pad = makePad(this, match.table);
    this.forecast = forecaster(this.pad.game, match.rules);
    this.clock = new Clock(this.storage, match.rules);
    const { api, storage } = this;
    this.outbox = new Outbox({ api, storage, log: match.events, state: match.state, onChange: () => this.redraw() });
  }

  record(event) {
    if (this.storage.takenOver) return this.redraw();
    if (this.correction) {
      const timed = { ...event, t: this.correction.step.event.t };
      this.correction.draft.push({ event: timed, before: this.state, after: this.forecast.advance(this.state, timed) });
      return this.redraw();
    }
    navigator.vibrate?.(10);
    this.outbox.add(this.#timed(event));
  }

  throwDice(type) {
    this.outbox.throwDice(this.#timed({ type }));
  }

  beginCorrection(correction) {
    this.correction = correction;
    this.redraw();
  }

  endCorrection() {
    this.beginCorrection(null);
  }

  redraw() {
    const { outbox, correction } = this;
    const events = outbox.correctionRefused ? outbox.log : outbox.events;
    this.steps = this.forecast.steps(events, outbox.state.version <= outbox.base ? outbox.state : null);
    this.latest = this.steps.at(-1)?.after ?? this.forecast.opening;
    this.state = correction ? (correction.draft.at(-1)?.after ?? correction.step.before) : this.latest;
    this.clock.follow(this.latest, this.#lastTime(events.length));
    // A half-made entry belongs to the position that it was begun in.
    const position = `${events.length} ${correction?.step.seq} ${correction?.draft.length}`;
    if (position !== this.#position) this.pad.reset();
    this.#position = position;
    this.draw(this);
  }

  #timed(event) {
    return isRunning(this.state) ? { ...event, t: Math.round(this.clock.elapsed * 10) / 10 } : event;
  }

  /** How far the period has run, going by the log alone. */
  #lastTime(version) {
    const timed = this.steps.findLast(({ event }) => event.t !== undefined || event.type === "period_start");
    const t = timed?.event.t ?? 0;
    const now = t + (version === this.match.state.version ? this.match.idle : 0);
    // A match that was left for longer than the period had to run was paused, not played on.
    return now < this.clock.length ? now : t;
  }
}
