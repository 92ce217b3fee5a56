import type { Store } from "./store.js";

/** Milliseconds since the start, an action's name or a word with a colon, and for ticks how many. */
export type Input = [time: number, name: string, count?: number];

/** One visit to a level, as a playtest file has it. */
export interface Attempt {
  id: string;
  level: string;
  number: number;
  fingerprint: string;
  seed: number;
  started: string;
  inputs: Input[];
  duration: number;
}

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function isInput(input: unknown, duration: number): boolean {
  if (!Array.isArray(input) || !Number.isInteger(input[0]) || typeof input[1] !== "string") return false;
  // There is at most a tick a frame, and a damaged count would take for ever to replay.
  return input.length === 2 || (input.length === 3 && Number.isInteger(input[2]) && input[2] <= duration + 1000);
}

function isAttempt(value: Partial<Record<keyof Attempt, unknown>>): value is Attempt {
  return (
    [value.id, value.level, value.fingerprint, value.started].every((text) => typeof text === "string") &&
    [value.number, value.seed, value.duration, Date.parse(String(value.started))].every(Number.isInteger) &&
    Array.isArray(value.inputs) &&
    value.inputs.every((input) => isInput(input, Number(value.duration)))
  );
}

/** The record of a player's attempts. Each has a key of its own, so that two tabs never write over each other. */
export class Playtest {
  constructor(
    readonly store: Store,
    readonly title: string,
  ) {
    this.rename(this.player().name ?? "");
  }

  player(): { id: string; name?: string } {
    const { id, name } = this.store.read("player");
    return { id: typeof id === "string" ? id : randomId(), ...(typeof name === "string" && name ? { name } : {}) };
  }

  rename(name: string): void {
    // Half of a surrogate pair is not text that a file can hold.
    this.store.write("player", { id: this.player().id, name: name.replace(/\p{Surrogate}/gu, "").trim() });
  }

  attempts(): Attempt[] {
    return this.store
      .keys("attempt:")
      .flatMap((key) => this.#attempt(key) ?? [])
      .sort((a, b) => a.started.localeCompare(b.started) || a.number - b.number);
  }

  /** The attempt that was neither won nor left for another level. */
  inHand(): Attempt | undefined {
    return this.#attempt(`attempt:${String(this.store.read("hand").id)}`);
  }

  keep(attempt: Attempt, isWon: boolean): void {
    this.store.write(`attempt:${attempt.id}`, attempt);
    if (!isWon) this.store.write("hand", { id: attempt.id });
    else if (this.store.read("hand").id === attempt.id) this.store.remove("hand");
  }

  stored(attempt: Attempt): string | undefined {
    return this.store.text(`attempt:${attempt.id}`);
  }

  text(): string {
    const [player, attempts] = [this.player(), this.attempts()];
    return JSON.stringify({ format: "gridwright-playtest", version: 1, game: this.title, player, attempts });
  }

  erase(): void {
    for (const key of [...this.store.keys("attempt:"), "hand", "player"]) this.store.remove(key);
    this.rename("");
  }

  #attempt(key: string): Attempt | undefined {
    const value = this.store.read(key);
    return isAttempt(value) ? value : undefined;
  }
}
