// The period clock. It counts from the wall clock, so a reload or a sleeping screen loses no time.
import { isRunning } from "./forecast.js";

const LONGEST_T = 86_400;

export class Clock {
  #audio;

  constructor(storage, rules) {
    this.storage = storage;
    this.length = rules.period_minutes * 60;
    // For each period: seconds `banked`, the time `since` which more are running, and flags.
    this.periods = storage.read("clock") ?? {};
    this.period = 0;
    // A browser lets sound start only from a tap, so get ready at each one.
    document.addEventListener("click", () => {
      this.#audio ??= window.AudioContext && new AudioContext();
      this.#audio?.resume().catch(() => {});
    });
  }

  get #now() {
    return this.periods[this.period] ?? { banked: 0, since: null };
  }

  get elapsed() {
    const { banked, since } = this.#now;
    return Math.min(LONGEST_T, banked + (since === null ? 0 : Math.max(0, Date.now() - since) / 1000));
  }

  get paused() {
    return this.#now.since === null;
  }

  get timeUp() {
    return this.elapsed >= this.length;
  }

  /** Keep in step with the match. `lastT` starts a clock that another phone has been keeping. */
  follow(state, lastT) {
    if (state.period < this.period) {
      for (let undone = this.period; undone > state.period; undone--) delete this.periods[undone];
      this.storage.write("clock", this.periods);
    }
    this.period = state.period;
    if (isRunning(state)) {
      if (!this.periods[this.period]) this.set(lastT, true);
      else if (this.#now.whistled) this.set(this.elapsed, true);
    } else if (!this.paused) {
      this.#store({ ...this.#now, banked: this.elapsed, since: null, whistled: true });
    }
  }

  set(elapsed, running = !this.paused) {
    this.#store({ banked: elapsed, since: running ? Date.now() : null, signalled: elapsed >= this.length });
  }

  toggle() {
    this.set(this.elapsed, this.paused);
  }

  /** Sounds the siren, once, when time has run out. */
  tick() {
    if (!this.timeUp || this.#now.signalled) return;
    this.#store({ ...this.#now, signalled: true });
    if (!this.#audio) return;
    navigator.vibrate?.([400, 150, 400, 150, 800]);
    const siren = new OscillatorNode(this.#audio, { type: "sawtooth", frequency: 440 });
    siren.connect(new GainNode(this.#audio, { gain: 0.3 })).connect(this.#audio.destination);
    siren.start();
    siren.stop(this.#audio.currentTime + 1.5);
  }

  #store(clock) {
    this.periods[this.period] = clock;
    this.storage.write("clock", this.periods);
  }
}
