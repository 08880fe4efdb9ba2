// The scorer's desk: the match as this phone knows it, and the one way that a tap changes it.
import { matchApi } from "./api.js";
import { Clock } from "./clock.js";
import { forecaster, isRunning } from "./forecast.js";
import { Outbox } from "./outbox.js";
import { eventsOf, lastTime, rewrite } from "./rewrite.js";
import { openStorage } from "./storage.js";
import { shortNames } from "./words.js";

const KINDS = { undo: "undo", amend: "amend", note: "note", shootout: "shootout" };

export class Desk {
  /** While an earlier event is being corrected, taps go into its `draft` instead of the outbox. */
  correction = null;
  /** This phone's own last cancellation of several events, as {seq, length of the stream after it}. */
  justCancelled = null;
  #position;

  constructor(match, makePad, draw) {
    const { opening } = match;
    Object.assign(this, { match, names: shortNames(opening.names), rules: opening.rules, draw });
    this.storage = openStorage(match.storage);
    this.api = matchApi(match);
    this.pad = makePad(this, match.table);
    this.forecast = forecaster(this.pad.game, this.rules);
    this.clock = new Clock(this.storage, this.rules, opening.now, () => (this.redraw(), this.outbox.sync()));
    const { api, storage, clock, forecast } = this;
    this.outbox = new Outbox({ api, storage, clock, forecast, opening, onChange: () => this.redraw() });
  }

  record(event) {
    if (this.correction) {
      const timed = { ...event, t: this.correction.step.event.t };
      this.correction.draft.push({ event: timed, before: this.state, after: this.forecast.advance(this.state, timed) });
      return this.redraw();
    }
    if (event.type === "period_start" && !this.storage.takenOver) this.clock.start(this.state.period + 1);
    this.append([this.#timed(event)]);
  }

  /** Queue events as they are, with the times that they have. */
  append(events) {
    if (this.storage.takenOver) return this.redraw();
    navigator.vibrate?.(10);
    this.outbox.add(...events);
  }

  /** Make the match read as `play`. */
  rewriteTo(play) {
    const { events } = this.outbox;
    const added = rewrite(events, play);
    this.justCancelled = { seq: events.length + 1, length: events.length + added.length };
    this.append(added);
  }

  /** Whether the server would let this scorer send `event` now, as far as it has said. */
  may(event) {
    const { news, log } = this.outbox;
    const { status } = this.latest;
    if (!event) return true;
    if (status !== "finished") {
      const next = event.type in KINDS ? status : this.forecast.advance(this.latest, event).status;
      return next === status || next === "abandoned" || !news.cannot_finish;
    }
    // Until the server has heard of the finish, only taking it back is sure to be allowed.
    const heard = news.version === log.length && !this.outbox.queue.length;
    if (!heard) return news.organiser || event.type === "undo";
    return this.#mayChange(event);
  }

  /** The same, of the server's match, for settling a disagreement with it. */
  mayOnServer(event) {
    return !event || this.outbox.state.status !== "finished" || this.#mayChange(event);
  }

  /** Whether the minutes for second thoughts have passed since the server last spoke. */
  get tooLate() {
    const { may_until } = this.outbox.news;
    return may_until !== null && this.clock.serverMs / 1000 >= may_until;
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
    this.clock.follow(this.latest, lastTime(eventsOf(this.steps)), outbox.queue.length > 0);
    // A half-made entry belongs to the position that it was begun in.
    const position = `${events.length} ${correction?.step.seq} ${correction?.draft.length}`;
    if (position !== this.#position) this.pad.reset();
    this.#position = position;
    this.draw(this);
  }

  #mayChange({ type }) {
    return !this.tooLate && this.outbox.news.may.includes(KINDS[type] ?? "result");
  }

  #timed(event) {
    if (!isRunning(this.state)) return event;
    // Times never run backwards, even after the clock has been set back.
    return { ...event, t: Math.max(Math.round(this.clock.elapsed * 10) / 10, lastTime(eventsOf(this.steps))) };
  }
}
