import type { Game, Level, Motion, Play } from "../../bindings/javascript/src/index.js";
import type { Attempt, Playtest } from "./saved/playtest.js";
import { Recorder } from "./saved/recorder.js";

/** How long a step is shown while another waits. */
const STEP_SECONDS = 0.12;
/** Any more than these are played at once, so that the picture never lags far behind the hand. */
const MOST_WAITING = 3;
const SKIP_SECONDS = 60;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The level in hand: passes inputs to the engine in order, keeps its clock, and records both. */
export class Session {
  readonly level: Level;
  readonly play: Play;
  motion: Motion = "still";
  /** After each input that the engine was given. */
  onInput: (name: string) => void = () => {};
  readonly #recorder: Recorder;
  readonly #waiting: string[] = [];
  #isPaused = true;
  #sinceStep = 0;
  #sinceTick = 0;

  constructor(
    game: Game,
    readonly index: number,
    playtest: Playtest,
    earlier?: Attempt,
  ) {
    this.level = game.level(index);
    this.play = game.play(index);
    if (earlier && !this.#replay(earlier)) {
      this.play.close();
      this.play = game.play(index);
      earlier = undefined;
    }
    this.play.advance(SKIP_SECONDS);
    this.#recorder = new Recorder(playtest, this.level, index, earlier);
    if (this.isWon) this.#recorder.win();
  }

  get isWon(): boolean {
    return this.play.view().status === "won";
  }

  /** Every press is played. A held key repeats only as fast as steps are shown, so that it stops when let go. */
  give(name: string, isRepeat = false): void {
    if (this.#isPaused || (isRepeat && (this.#waiting.length > 0 || this.#sinceStep < STEP_SECONDS))) return;
    this.#waiting.push(name);
    this.#playWaiting();
  }

  advance(seconds: number): void {
    this.#sinceStep += seconds;
    this.#playWaiting();
    const interval = this.level.tickSeconds;
    if (interval > 0 && !this.#isPaused && this.play.isTicking()) {
      this.#sinceTick += seconds;
      if (this.#sinceTick >= interval) {
        this.#sinceTick %= interval;
        this.#pass(":tick");
      }
    }
    if (!reducedMotion.matches) this.motion = this.play.advance(seconds * (1 + this.#waiting.length));
    else if (this.motion !== "still") {
      this.play.advance(SKIP_SECONDS);
      this.motion = "still";
    }
  }

  pause(): void {
    for (const name of this.#waiting.splice(0)) this.#pass(name);
    this.#isPaused = true;
    this.#recorder.pause();
  }

  resume(): void {
    this.#isPaused = false;
    this.#recorder.resume();
  }

  close(): void {
    this.pause();
    this.play.close();
  }

  #playWaiting(): void {
    for (let name; (name = this.#waiting[0]);) {
      const isShowing = this.motion === "stepping" && this.#sinceStep < STEP_SECONDS / this.#waiting.length;
      if (isShowing && this.#waiting.length <= MOST_WAITING) return;
      this.#waiting.shift();
      this.#sinceStep = 0;
      this.#pass(name);
    }
  }

  #pass(name: string): void {
    if (this.isWon) return;
    this.#apply(name);
    this.#recorder.add(name);
    if (this.isWon) this.#recorder.win();
    this.motion = "stepping";
    this.onInput(name);
  }

  #apply(name: string): void {
    if (name === ":undo") this.play.undo();
    else if (name === ":restart") this.play.restart();
    else if (name === ":tick") this.play.tick();
    else if (name !== ":pause" && name !== ":resume") this.play.step(name);
  }

  /** Fails if the stored inputs are not this level's. */
  #replay({ inputs }: Attempt): boolean {
    try {
      for (const [, name, count = 1] of inputs) for (let i = 0; i < count; i++) this.#apply(name);
      return true;
    } catch {
      return false;
    }
  }
}
