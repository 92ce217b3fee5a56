// The WebAssembly module's functions and memory. engine/c/gridwright.h says what each function does.

const INTERFACE_VERSION = 1;

export interface Functions {
  gridwright_interface_version(): number;
  gridwright_error(): number;
  gridwright_error_code(): number;
  gridwright_game_open(name: number, bytes: number, size: number): number;
  gridwright_game_next_file(game: number): number;
  gridwright_game_add_file(game: number, bytes: number, size: number): number;
  gridwright_game_close(game: number): number;
  gridwright_game_text(game: number, which: number): number;
  gridwright_level_count(game: number): number;
  gridwright_level(game: number, level: number, out: number): number;
  gridwright_level_text(game: number, level: number, which: number): number;
  gridwright_play_open(game: number, level: number): number;
  gridwright_play_close(play: number): number;
  gridwright_action_count(play: number): number;
  gridwright_action_text(play: number, action: number, which: number): number;
  gridwright_action_is_useful(play: number, action: number): number;
  gridwright_step(play: number, action: number): number;
  gridwright_undo(play: number): number;
  gridwright_restart(play: number): number;
  gridwright_is_ticking(play: number): number;
  gridwright_save(play: number): number;
  gridwright_restore(play: number, saved: number): number;
  gridwright_view(play: number, out: number): number;
  gridwright_play_text(play: number, which: number): number;
  gridwright_entities(play: number, out: number, capacity: number): number;
  gridwright_entity_text(play: number, entity: number, which: number): number;
  gridwright_field(play: number, entity: number, component: number, field: number): number;
  gridwright_events(play: number, out: number, capacity: number): number;
  gridwright_event_text(play: number, event: number): number;
  gridwright_advance(play: number, seconds: number): number;
  gridwright_draw(play: number, x: number, y: number, width: number, height: number): number;
  gridwright_draw_items(play: number, out: number, capacity: number): number;
  gridwright_draw_points(play: number, out: number, capacity: number): number;
  gridwright_sprite(game: number, sprite: number, out: number): number;
  gridwright_sprite_pixels(game: number, sprite: number, out: number, capacity: number): number;
}

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
}

const CODES = ["bad_handle", "bad_argument", "bad_file", "not_loaded", "no_memory", "failed"] as const;
export type ErrorCode = (typeof CODES)[number];

export class GridwrightError extends Error {
  override readonly name = "GridwrightError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** WebAssembly would take undefined or 0.5 for 0. */
export function expectWhole(kind: string, value: number): void {
  if (value !== (value | 0)) throw new GridwrightError("bad_argument", `there is no ${kind} ${value}`);
}

/** Reads the fields of structs, which all have four bytes, one after another. */
export class Fields {
  #offset = -4;

  constructor(private readonly view: DataView) {}

  int(): number {
    return this.view.getInt32((this.#offset += 4), true);
  }
  unsigned(): number {
    return this.int() >>> 0;
  }
  float(): number {
    return this.view.getFloat32((this.#offset += 4), true);
  }
  /** A number for which -1 means none. */
  optional(): number | undefined {
    const value = this.int();
    return value === -1 ? undefined : value;
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Module {
  #hasStopped = false;

  private constructor(private readonly exports: Exports) {}

  static async load(wasm: ArrayBuffer | Uint8Array): Promise<Module> {
    const { instance } = await WebAssembly.instantiate(wasm as BufferSource);
    const exports = instance.exports as unknown as Exports;
    exports._initialize();
    if (exports.gridwright_interface_version() < INTERFACE_VERSION)
      throw new GridwrightError("failed", "gridwright.wasm is older than this package");
    return new Module(exports);
  }

  /** Calls a function that gives a number. */
  number(call: (c: Functions) => number): number {
    const result = this.#run(call);
    if (result < 0) throw this.#error();
    return result;
  }

  /** Calls a function that gives text. */
  text(call: (c: Functions) => number): string {
    const address = this.#run(call);
    if (address === 0) throw this.#error();
    return this.#textAt(address);
  }

  lines(call: (c: Functions) => number): string[] {
    const text = this.text(call);
    return text === "" ? [] : text.split("\n");
  }

  /** Calls a function that fills `size` bytes, and gives a copy of them. */
  bytes(size: number, call: (c: Functions, out: number) => number): Uint8Array<ArrayBuffer> {
    return this.#withMemory(size, (out) => {
      this.number((c) => call(c, out));
      return this.#memory().slice(out, out + size);
    });
  }

  /** Calls a function that fills a struct of so many fields. */
  struct(fields: number, call: (c: Functions, out: number) => number): Fields {
    return new Fields(new DataView(this.bytes(4 * fields, call).buffer));
  }

  /** Calls a function that fills an array of structs. */
  list<T>(
    fields: number,
    call: (c: Functions, out: number, capacity: number) => number,
    read: (from: Fields, index: number) => T,
  ): T[] {
    const length = this.number((c) => call(c, 0, 0));
    const from = this.struct(fields * length, (c, out) => call(c, out, length));
    return Array.from({ length }, (_, index) => read(from, index));
  }

  /** Lends `use` a copy of the bytes in the module's memory. */
  withBytes<T>(bytes: Uint8Array, use: (address: number) => T): T {
    return this.#withMemory(bytes.length, (address) => {
      this.#memory().set(bytes, address);
      return use(address);
    });
  }

  withText<T>(text: string, use: (address: number) => T): T {
    return this.withBytes(encoder.encode(`${text}\0`), use);
  }

  #run(call: (exports: Exports) => number): number {
    if (!this.#hasStopped) {
      try {
        return call(this.exports);
      } catch (error) {
        // Without exceptions, the runtime traps when it cannot allocate. Its state is then half changed.
        if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
        this.#hasStopped = true;
      }
    }
    throw new GridwrightError("no_memory", "the runtime ran out of memory, and has to be loaded again");
  }

  #withMemory<T>(size: number, use: (address: number) => T): T {
    const address = size < 2 ** 31 ? this.#run((c) => c.malloc(size + 1)) : 0;
    if (address === 0) throw new GridwrightError("no_memory", "there is not enough memory");
    try {
      return use(address);
    } finally {
      if (!this.#hasStopped) this.exports.free(address);
    }
  }

  /** A new view each time, since growing the memory detaches the old one. */
  #memory(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer);
  }

  #textAt(address: number): string {
    const memory = this.#memory();
    return decoder.decode(memory.subarray(address, memory.indexOf(0, address)));
  }

  #error(): GridwrightError {
    const code = CODES[-this.exports.gridwright_error_code() - 1] ?? "failed";
    return new GridwrightError(code, this.#textAt(this.exports.gridwright_error()));
  }
}
