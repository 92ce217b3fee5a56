/** One game's part of the browser's storage. What the browser refuses is kept until the page closes. */
export class Store {
  readonly #prefix: string;
  readonly #refused = new Map<string, string>();

  constructor(game: string) {
    // All files on a disk may share one storage, and so may all the games of a site.
    this.#prefix = `gridwright:${JSON.stringify(game)}:`;
  }

  /** Whether all that was written will outlast the page. */
  get isLasting(): boolean {
    return this.#refused.size === 0;
  }

  text(key: string): string | undefined {
    return this.#refused.get(key) ?? orNothing(() => localStorage.getItem(this.#prefix + key)) ?? undefined;
  }

  /** Has no fields if it is missing or damaged. */
  read(key: string): Record<string, unknown> {
    return { ...orNothing(() => JSON.parse(this.text(key) ?? "") as object) };
  }

  write(key: string, value: object): void {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#prefix + key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
  }

  remove(key: string): void {
    this.#refused.delete(key);
    orNothing(() => localStorage.removeItem(this.#prefix + key));
  }

  keys(start: string): string[] {
    const stored = (orNothing(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#refused.keys()])].filter((key) => key.startsWith(start));
  }
}

function orNothing<Value>(get: () => Value): Value | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}
