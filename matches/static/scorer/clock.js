// This phone's view of the match's one clock: the server's, or a setting that is yet to be sent.
import { isRunning } from "./forecast.js";
import { elapsedAt } from "./time.js";

const JUMP_MS = 1000;

export class Clock {
  period = 0;
  /** The server's clock, as last heard. */
  #kept = null;
  /** Where the events put a period that nobody has kept a clock for. */
  #lastT = 0;
  #drift = Date.now() - performance.now();
  #wasUp = true;

  /** `serverSeconds` is the time on the page, which may be an old copy. */
  constructor(storage, rules, serverSeconds, onSet) {
    Object.assign(this, { storage, onSet, length: rules.period_minutes * 60 });
    /** How far the server's time is ahead of this phone's, in milliseconds. */
    this.offset = storage.read("offset") ?? serverSeconds * 1000 - Date.now();
    this.unsent = storage.read("clock-setting");
    storage.write("offset", this.offset);
  }

  get serverMs() {
    return Date.now() + this.offset;
  }

  get #current() {
    return [this.unsent, this.#kept].find((clock) => clock?.period === this.period && clock.in_play);
  }

  get elapsed() {
    return this.#current ? elapsedAt(this.#current, this.serverMs) : this.#lastT;
  }

  get paused() {
    return (this.#current?.since ?? null) === null;
  }

  get timeUp() {
    return this.elapsed >= this.length;
  }

  /** An answer that took `roundTrip` gave the server's time. It counts if it proves ours wrong. */
  hearTime(serverSeconds, roundTrip) {
    const offset = serverSeconds * 1000 + roundTrip / 2 - Date.now();
    if (Math.abs(offset - this.offset) > roundTrip / 2) this.#setOffset(offset);
  }

  /** `sent` is the setting that `clock` is the answer to, if any. */
  hear(clock, sent) {
    const { unsent } = this;
    this.#kept = clock;
    if (!unsent) return;
    const set = clock?.period === unsent.period && clock.in_play && clock.set_at !== null;
    // A period that another phone has started is not started again from nothing.
    const overtaken = set && (unsent.starts ? clock.set_at !== unsent.over : clock.set_at >= unsent.set_at);
    if (unsent === sent || overtaken) this.#keep(null);
  }

  /** Keep in step with the match. `ownDoing` if events are waiting that the server knows nothing of. */
  follow(state, lastT, ownDoing) {
    const running = isRunning(state);
    this.period = running ? state.period : 0;
    this.#lastT = lastT;
    if (this.unsent && this.unsent.period !== this.period) this.#keep(null);
    if (running && !this.#current && ownDoing) {
      this.start(this.period, this.#kept?.period === this.period ? this.#kept.elapsed : lastT);
    }
  }

  start(period, elapsed = 0) {
    this.#keep({ ...this.#setting(period, elapsed, true), starts: true, over: this.#kept?.set_at ?? null });
  }

  set(elapsed, running = !this.paused) {
    this.#keep(this.#setting(this.period, elapsed, running));
    this.onSet();
  }

  toggle() {
    this.set(this.elapsed, this.paused);
  }

  /** Whether time has run out since this was last asked. */
  justRanOut() {
    const wasUp = this.#wasUp;
    this.#wasUp = !this.period || this.timeUp;
    return Boolean(this.period) && this.timeUp && !wasUp;
  }

  /** Whether the phone has slept or had its time changed since this was last asked. */
  jumped() {
    const jump = Date.now() - performance.now() - this.#drift;
    this.#drift += jump;
    // A jump forward may be sleep, in which the match went on. A jump back cannot be.
    if (jump < -JUMP_MS) this.#setOffset(this.offset - jump);
    return Math.abs(jump) > JUMP_MS;
  }

  #setting(period, elapsed, running) {
    // Later than the setting that it replaces, even if this phone's idea of the time is a little behind.
    const at = Math.max(this.serverMs / 1000, (this.#kept?.set_at ?? 0) + 0.001);
    return { period, elapsed, since: running ? at : null, in_play: true, set_at: at };
  }

  #setOffset(offset) {
    this.offset = offset;
    this.storage.write("offset", offset);
  }

  #keep(setting) {
    this.unsent = setting;
    this.storage.write("clock-setting", setting);
  }
}
