// The events that are tapped but not yet stored, and getting them to the server once and in order.
import { LockedOut, Unreachable } from "./api.js";
import { cancelledSince } from "./cancellations.js";
import { sharedStart } from "./compare.js";
import { reconcile } from "./merge.js";
import { playOf, rewrite } from "./rewrite.js";
import { newId } from "./storage.js";
import { looksBack, standing } from "./stream.js";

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
  /** While the server and this phone disagree, the plays to choose from. */
  choices = null;
  /** Whether the server has answered since the page opened, and the last time it was asked. */
  inTouch = false;
  #batch = BATCH;
  #busy = false;
  #timer;
  /** Flags for the next batch, by which an organiser agrees to what the server asked about. */
  #agreed = {};
  /** Whether something but the events may have changed, and the version that the stream last named. */
  #stale = true;
  #announced = null;

  /**
   * `log` is what the server holds. `queue` was tapped after the first `base` events of it.
   * `news` is the rest of the server's last answer to `scoring/`; `opening` is the page's own.
   * `untold` has the `seq` of each cancellation by someone else that the scorer is yet to dismiss.
   */
  constructor({ api, storage, clock, forecast, opening, onChange }) {
    Object.assign(this, { api, storage, clock, forecast, onChange });
    const { events, state, ...news } = opening;
    const seen = storage.read("seen");
    const known = seen?.state.game === state.game ? seen : { log: events, state, news, untold: [] };
    const saved = storage.read("queue");
    Object.assign(this, known, { queue: Array.isArray(saved?.queue) ? saved.queue : [], forgotten: Boolean(saved?.forgotten) });
    this.base = saved?.base ?? this.log.length;
    // The page may be a copy that is older than what this phone has seen since.
    if (news.now > this.news.now && sharedStart(this.log, events) === this.log.length) this.#absorb(events, state, news);
    else this.#absorb(this.log, this.state, this.news);
  }

  /** The match as this phone believes it to be. */
  get events() {
    return [...this.log.slice(0, this.base), ...this.queue];
  }

  get inConflict() {
    return this.base !== this.log.length || this.forgotten;
  }

  get stuck() {
    return this.inConflict || this.refusal !== null;
  }

  /** All that waits is one correction, and the rules do not allow it. */
  get correctionRefused() {
    return this.refusal?.code === "illegal" && this.queue.length === 1 && this.queue[0].type === "amend";
  }

  add(...events) {
    this.#requeue([...this.queue, ...withNewIds(events)], this.base);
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

  /** Send the queue again, agreeing to what it was refused for. */
  agree() {
    const agreed = { ...this.#agreed, ...(this.refusal.would_void ? { void_finals: true } : { keep_champion: false }) };
    this.#resolve(this.queue, agreed);
  }

  /** In the place of the queue, send whatever makes the server's match read as `play`. */
  settleOn(play) {
    this.#resolve(rewrite(this.log, play));
  }

  skipRefused() {
    // A stand-in keeps the numbers that later events refer to.
    const gap = { type: "note" };
    const events = this.events.map((event) => (event === this.queue[0] ? gap : event));
    this.settleOn(playOf(events).filter((event) => event !== gap));
  }

  dismiss(seqs) {
    this.untold = this.untold.filter((seq) => !seqs.includes(seq));
    this.#remember();
    this.onChange();
  }

  /** The stream says that the match is at `version` or, without one, that anything may have changed. */
  hear(version) {
    if (version === undefined) this.#stale = true;
    else this.#announced = version;
    this.sync();
  }

  async sync() {
    if (this.#busy || this.storage.takenOver) return;
    clearTimeout(this.#timer);
    if (this.stuck) this.throwing = null;
    const task = this.#nextTask();
    if (!task) return;
    this.#busy = true;
    try {
      await task();
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof LockedOut)) throw error;
      this.trouble = error;
      this.throwing = null;
      this.#stale = true;
    } finally {
      this.#busy = false;
      this.inTouch = !this.trouble;
      this.#timer = setTimeout(() => this.sync(), this.trouble ? PAUSE_MS : 0);
      this.onChange();
    }
  }

  #nextTask() {
    if (this.queue.length && !this.stuck) return () => this.#push();
    if (this.throwing) return () => this.#throw();
    if (this.#stale || (this.#announced ?? this.log.length) !== this.log.length) return () => this.#pull();
    this.#announced = null;
    return this.clock.unsent && !this.stuck ? () => this.#setClock() : null;
  }

  async #push() {
    const { base } = this;
    const events = this.queue.slice(0, this.#batch);
    // An organiser is asked before a change takes a title away.
    const flags = { keep_champion: this.news.organiser, ...this.#agreed };
    const query = Object.keys(flags).filter((name) => flags[name]).map((name) => `${name}=true`).join("&");
    const answer = await this.api(`events/${query && `?${query}`}`, { expected_version: base, events });
    const { error } = answer;
    this.#batch = BATCH;
    if (!error && answer.version === base + events.length) {
      this.#agreed = {};
      // What may be recorded, and whether the result counts, change with the status.
      this.#stale ||= answer.status !== this.state.status || answer.status === "finished";
      this.#absorb([...this.log, ...events], answer, this.news);
    } else if (!error || error.code === "conflict") {
      await this.#pull();
      if (error && this.log.length === base && this.queue[0] === events[0]) this.refusal = error;
    } else if (error.seq > base + 1) {
      // A batch is refused whole, so first send those that came before the culprit.
      this.#batch = error.seq - base - 1;
    } else {
      this.refusal = error;
      this.#stale = true;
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

  async #setClock() {
    const sent = this.clock.unsent;
    const { period, elapsed, since, set_at } = sent;
    const answer = await this.api("clock/", { period, elapsed, running: since !== null, at: set_at });
    this.#stale ||= Boolean(answer.error);
    this.news = { ...this.news, clock: answer.clock ?? this.news.clock };
    this.clock.hear(this.news.clock, sent);
    this.#remember();
  }

  async #pull() {
    this.#stale = false;
    this.#announced = null;
    // One event that is known already shows whether this is still the same stream.
    let after = Math.max(0, this.log.length - 1);
    let answer = await this.#read(after);
    const [known, given] = [this.log[after], answer.events[0]];
    if (after && !(given && given.id === known.id && sharedStart([given], [known]))) answer = await this.#read((after = 0));
    const { events, state, ...news } = answer;
    this.#absorb([...this.log.slice(0, after), ...events], state, news);
  }

  async #read(after) {
    const asked = performance.now();
    const answer = await this.api(`scoring/?after=${after}`);
    if (answer.error) throw new Unreachable(answer.error.message);
    this.clock.hearTime(answer.now, performance.now() - asked);
    return answer;
  }

  #absorb(log, state, news) {
    const shared = sharedStart(this.log, log);
    if (shared < this.base) {
      // A server that was put back from a backup no longer has events that this phone saw saved.
      Object.assign(this, { queue: [...this.log.slice(shared, this.base), ...this.queue], base: shared, forgotten: true });
    }
    const cancelled = cancelledSince(log, shared, new Set(this.queue.map(({ id }) => id)));
    const known = Object.entries(this.news.cancelled_by).filter(([seq]) => seq <= shared);
    news = { ...news, cancelled_by: { ...news.cancelled_by, ...Object.fromEntries(known) } };
    Object.assign(this, { log, state, news, untold: [...this.untold.filter((seq) => seq <= shared), ...cancelled] });
    this.clock.hear(news.clock);
    this.#settle();
    this.#remember();
  }

  /** Take off the queue whatever has arrived, though its answer may have been lost, and whatever is agreed. */
  #settle() {
    while (this.queue[0]?.id && this.log[this.base]?.id === this.queue[0].id) {
      this.base++;
      // The server cannot tell two phones with one link apart.
      if (looksBack(this.queue[0])) this.news.cancelled_by[this.base] = "This phone";
      this.queue = this.queue.slice(1);
    }
    if (!this.queue.length) Object.assign(this, { base: this.log.length, forgotten: false });
    if (!this.queue.length || this.inConflict) this.refusal = null;
    this.choices = this.inConflict ? reconcile(this, this.forecast, this.news.rules.detail === "key") : null;
    if (this.choices?.agreed && !this.forgotten) {
      Object.assign(this, { queue: withNewIds(rewrite(this.log, this.choices.agreed)), base: this.log.length, choices: null });
    }
    const { base, queue, forgotten } = this;
    this.kept = this.storage.write("queue", queue.length ? { base, queue, forgotten } : null);
  }

  #remember() {
    const { log, state, news, untold } = this;
    this.storage.write("seen", { log, state, news, untold });
  }

  #resolve(events, agreed = {}) {
    this.#agreed = agreed;
    Object.assign(this, { refusal: null, forgotten: false });
    this.#requeue(withNewIds(events), this.log.length);
  }

  #requeue(queue, base) {
    Object.assign(this, { queue, base });
    this.#settle();
    this.onChange();
    this.sync();
  }
}

// Always fresh, because an event that is put back has been stored once already.
const withNewIds = (events) => events.map((event) => ({ ...event, id: newId() }));
