import { Game } from "./game.js";
import { Module } from "./module.js";

export type { Game, Level, Sprite } from "./game.js";
export { type ErrorCode, GridwrightError } from "./module.js";
export type {
  Action,
  Entity,
  EventKind,
  Item,
  Motion,
  Play,
  Point,
  Reading,
  Rectangle,
  Shape,
  Status,
  TurnEvent,
  View,
} from "./play.js";

/** Gives one of an export's files by its name, such as "pack.json" or "atlas/atlas.png". */
export type ReadFile = (name: string) => Promise<ArrayBuffer | Uint8Array> | ArrayBuffer | Uint8Array;

/** Gridwright's runtime, in WebAssembly. */
export class Runtime {
  readonly #module: Module;

  private constructor(module: Module) {
    this.#module = module;
  }

  /** Takes the bytes of gridwright.wasm. */
  static async load(wasm: ArrayBuffer | Uint8Array): Promise<Runtime> {
    return new Runtime(await Module.load(wasm));
  }

  /** Loads an export. `entry` is a pack's index, or the file of one level. */
  async open(read: ReadFile, entry = "pack.json"): Promise<Game> {
    const module = this.#module;
    const first = new Uint8Array(await read(entry));
    const game = module.withText(entry, (name) =>
      module.withBytes(first, (bytes) => module.number((c) => c.gridwright_game_open(name, bytes, first.length))),
    );
    const folder = entry.slice(0, entry.lastIndexOf("/") + 1);
    try {
      for (let name; (name = module.text((c) => c.gridwright_game_next_file(game)));) {
        const file = new Uint8Array(await read(folder + name));
        module.withBytes(file, (bytes) => module.number((c) => c.gridwright_game_add_file(game, bytes, file.length)));
      }
      return new Game(module, game);
    } catch (error) {
      module.number((c) => c.gridwright_game_close(game));
      throw error;
    }
  }
}
