// The flick that is being tapped in: a place, perhaps a figure, and then its outcome.
import { lineCrossed, onThePitch } from "./geometry.js";

export class Entry {
  constructor(redraw) {
    this.redraw = redraw;
    this.reset();
  }

  reset() {
    /** The tap on the pitch, which may be beyond its lines. */
    this.mark = null;
    this.figure = undefined;
    /** The flick's optional fields. */
    this.details = {};
    /** A place that is being asked for: {words, done, fits}. */
    this.question = null;
    /** At key detail: the {kind, side} of the restart being taken, or false if it was skipped. */
    this.restart = null;
  }

  get place() {
    return this.mark ? onThePitch(this.mark) : undefined;
  }

  get crossed() {
    return this.mark && lineCrossed(this.mark);
  }

  change(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  add(details) {
    this.change({ details: { ...this.details, ...details } });
  }

  take(kind, side) {
    this.change({ restart: { kind, side }, details: {} });
  }

  askPlace(words, done, fits = () => true) {
    this.change({ question: { words, done, fits, mark: this.mark } });
  }

  answer(point) {
    const { done, fits, mark } = this.question;
    if (!fits(onThePitch(point))) return;
    Object.assign(this, { question: null, mark });
    done(onThePitch(point));
  }
}
