// The events that are tapped but not yet stored, and getting them to the server once and in order.
import { LockedOut, Unreachable } from "./api.js";
import { newId } from "./storage.js";
import { leadTo, looksBack, standing } from "./stream.js";

const BATCH = 500;
const PAUSE_MS = 2000;

export class Outbox {
  /** The server's last refusal of the first event in the queue. */
  refusal = null;
  /** Why the last request came to nothing: an `Unreachable` or a `LockedOut`. */
  trouble = null;
  /** Whether the queue would outlive a reload. */
  kept = true;
  /** Dice that the server is asked to roll, once the queue is empty. */
  throwing = null;
  #batch = BATCH;
  #busy = false;
  #timer;

  /** `log` is what the server holds. `queue` was tapped after the first `base` events of it. */
  constructor({ api, storage, log, state, onChange }) {
    Object.assign(this, { api, storage, log, state, onChange });
    const saved = storage.read("queue");
    this.queue = Array.isArray(saved?.queue) ? saved.queue : [];
    this.base = saved?.base ?? log.length;
    this.#settle();
  }

  /** The match as this phone believes it to be. */
  get events() {
    return [...this.log.slice(0, this.base), ...this.queue];
  }

  get inConflict() {
    return this.base !== this.log.length;
  }

  get stuck() {
    return this.inConflict || this.refusal !== null;
  }

  /** All that waits is one correction, and the rules do not allow it. */
  get correctionRefused() {
    return this.refusal?.code === "illegal" && this.queue.length === 1 && this.queue[0].type === "amend";
  }

  add(event) {
    this.#requeue([...this.queue, { ...event, id: newId() }], this.base);
  }

  throwDice(wanted) {
    this.throwing ??= { ...wanted, id: newId(), expected_version: this.base + this.queue.length };
    this.onChange();
    this.sync();
  }

  discard() {
    this.#resolve([]);
  }

  /** Send the queue as it is, behind whatever the server now holds. */
  sendAnyway() {
    this.#resolve(this.queue);
  }

  /** Cancel what others wrote, and make the match what this phone believes it to be. */
  overrule() {
    this.#resolve(leadTo(standing(this.events), this.log));
  }

  skipRefused() {
    this.#resolve(leadTo(standing(this.events).filter(({ event }) => event !== this.queue[0]), this.log));
  }

  async sync() {
    if (this.#busy || this.storage.takenOver) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    if (this.stuck) this.throwing = null;
    try {
      if (this.queue.length && !this.stuck) await this.#push();
      else if (this.throwing) await this.#throw();
      else if (!document.hidden) await this.#pull();
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof LockedOut)) throw error;
      this.trouble = error;
      this.throwing = null;
    } finally {
      this.#busy = false;
      const more = !this.trouble && !this.stuck && (this.queue.length || this.throwing);
      this.#timer = setTimeout(() => this.sync(), more ? 0 : PAUSE_MS);
      this.onChange();
    }
  }

  async #push() {
    const { base } = this;
    const events = this.queue.slice(0, this.#batch);
    const answer = await this.api("events/", { expected_version: base, events });
    const { error } = answer;
    this.#batch = BATCH;
    if (!error && answer.version === base + events.length) {
      this.#absorb([...this.log, ...events], answer);
    } else if (!error || error.code === "conflict") {
      await this.#pull();
      if (error && this.log.length === base) this.refusal = error;
    } else if (error.seq > base + 1) {
      // A batch is refused whole, so first send those that came before the culprit.
      this.#batch = error.seq - base - 1;
    } else {
      this.refusal = error;
      const [culprit] = this.queue;
      const stands = standing(this.events).some(({ event }) => event === culprit);
      if (!stands && culprit.type !== "undo") this.skipRefused();
    }
  }

  async #throw() {
    const { error } = await this.api("throws/", this.throwing);
    // After a conflict, the scorer should see what is due now before any die is rolled.
    if (error && error.code !== "conflict") throw new Unreachable(error.message);
    await this.#pull();
    this.throwing = null;
  }

  async #pull() {
    const state = await this.#read("state/");
    // A server that was put back from a backup holds fewer events than this phone has seen.
    const log = state.version < this.log.length ? [] : [...this.log];
    while (log.length < state.version) {
      const { results } = await this.#read(`events/?after=${log.length}`);
      if (!results.length) break;
      log.push(...results.map((row) => row.event));
    }
    this.#absorb(log, state);
  }

  async #read(path) {
    const answer = await this.api(path);
    if (answer.error) throw new Unreachable(answer.error.message);
    return answer;
  }

  #absorb(log, state) {
    Object.assign(this, { log, state });
    this.#settle();
  }

  /** Take off the queue whatever has arrived, though its answer may have been lost. */
  #settle() {
    while (this.queue.length && this.log[this.base]?.id === this.queue[0].id) {
      this.queue = this.queue.slice(1);
      this.base++;
    }
    const onlyNotes = this.base < this.log.length && this.log.slice(this.base).every(({ type }) => type === "note");
    if (!this.queue.length || (onlyNotes && !this.queue.some(looksBack))) this.base = this.log.length;
    if (!this.queue.length || this.inConflict) this.refusal = null;
    this.kept = this.storage.write("queue", this.queue.length ? { base: this.base, queue: this.queue } : null);
  }

  #resolve(events) {
    this.refusal = null;
    // Fresh ids, because an event that is put back has been stored once already.
    this.#requeue(events.map((event) => ({ ...event, id: newId() })), this.log.length);
  }

  #requeue(queue, base) {
    Object.assign(this, { queue, base });
    this.#settle();
    this.onChange();
    this.sync();
  }
}
