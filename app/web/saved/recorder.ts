import type { Level } from "../../../bindings/javascript/src/index.js";
import { type Attempt, type Playtest, randomId } from "./playtest.js";

const KEEP_AFTER_MS = 500;

/** Writes down one attempt as it is played. */
export class Recorder {
  readonly #playtest: Playtest;
  readonly #attempt: Attempt;
  readonly #origin: number;
  #stored: string | undefined;
  #timer: number | undefined;
  #isWon = false;

  /** An `earlier` attempt goes on, and is paused until `resume`. */
  constructor(playtest: Playtest, level: Level, index: number, earlier?: Attempt) {
    this.#playtest = playtest;
    this.#origin = earlier ? Date.parse(earlier.started) : Date.now();
    this.#attempt = earlier ?? {
      id: randomId(),
      level: level.name,
      number: index + 1,
      fingerprint: level.fingerprint,
      seed: level.seed,
      started: new Date(this.#origin).toISOString().replace(/\.\d+/, ""),
      inputs: [],
      duration: 0,
    };
    this.#stored = playtest.stored(this.#attempt);
    if (!earlier) this.#keep();
    else if (!this.#isPaused) earlier.inputs.push([earlier.duration, ":pause"]);
  }

  add(name: string): void {
    if (this.#isWon) return;
    const attempt = this.#attempt;
    // The clock may be set back.
    attempt.duration = Math.max(attempt.duration, Date.now() - this.#origin);
    const last = attempt.inputs.at(-1);
    if (name === ":tick" && last?.[1] === name) last[2] = (last[2] ?? 1) + 1;
    else attempt.inputs.push([attempt.duration, name]);
    this.#timer ??= window.setTimeout(() => this.#keep(), KEEP_AFTER_MS);
  }

  pause(): void {
    if (this.#isPaused || this.#isWon) return;
    this.add(":pause");
    this.#keep();
  }

  resume(): void {
    if (this.#isPaused) this.add(":resume");
  }

  win(): void {
    this.#isWon = true;
    this.#keep();
  }

  get #isPaused(): boolean {
    return this.#attempt.inputs.at(-1)?.[1] === ":pause";
  }

  #keep(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // If another tab has played on from this attempt, both are kept.
    if (this.#playtest.stored(this.#attempt) !== this.#stored) this.#attempt.id = randomId();
    this.#playtest.keep(this.#attempt, this.#isWon);
    this.#stored = this.#playtest.stored(this.#attempt);
  }
}
