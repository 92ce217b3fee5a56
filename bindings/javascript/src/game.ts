import { expectWhole, type Module } from "./module.js";
import { Play } from "./play.js";

export interface Level {
  name: string;
  /** Several messages have a line each. */
  message: string;
  chapter: string;
  /** What wins it and what loses it, in words. */
  goal: string;
  /** Changes with the board and the rules. */
  fingerprint: string;
  /** Names of actions. Empty if the export has none. */
  solution: string[];
  width: number;
  height: number;
  minimum: number | undefined;
  /** The most actions that earn three stars, and two. */
  threeStars: number | undefined;
  twoStars: number | undefined;
  turnLimit: number | undefined;
  seed: number;
  /** 0xRRGGBBAA, or 0 if the art names none. */
  background: number;
  /** In a real-time game, the time from one `tick` to the next. Else 0. */
  tickSeconds: number;
}

export interface Sprite {
  width: number;
  height: number;
  /** If not, scale it without filtering. */
  isSmooth: boolean;
  /** As `ImageData` takes them. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** An exported pack or level. `Runtime.open` loads one. */
export class Game {
  readonly name: string;
  readonly author: string;
  /** The messages after the last level. */
  readonly ending: readonly string[];
  readonly levelCount: number;
  readonly #module: Module;
  readonly #game: number;

  /** @internal */
  constructor(module: Module, game: number) {
    this.#module = module;
    this.#game = game;
    this.name = module.text((c) => c.gridwright_game_text(game, 0));
    this.author = module.text((c) => c.gridwright_game_text(game, 1));
    this.ending = module.lines((c) => c.gridwright_game_text(game, 2));
    this.levelCount = module.number((c) => c.gridwright_level_count(game));
  }

  /** Levels are counted from 0. */
  level(index: number): Level {
    expectWhole("level", index);
    const from = this.#module.struct(9, (c, out) => c.gridwright_level(this.#game, index, out));
    const text = (which: number): string => this.#module.text((c) => c.gridwright_level_text(this.#game, index, which));
    return {
      name: text(0),
      message: text(1),
      chapter: text(2),
      solution: text(3).split(",").filter(Boolean),
      fingerprint: text(4),
      goal: text(5),
      width: from.int(),
      height: from.int(),
      minimum: from.optional(),
      threeStars: from.optional(),
      twoStars: from.optional(),
      turnLimit: from.optional(),
      seed: from.unsigned(),
      background: from.unsigned(),
      tickSeconds: from.float(),
    };
  }

  play(index: number): Play {
    expectWhole("level", index);
    return new Play(
      this.#module,
      this.#module.number((c) => c.gridwright_play_open(this.#game, index)),
    );
  }

  /** A number stands for the same pixels as long as the game is open, so make a texture of each once. */
  sprite(sprite: number): Sprite {
    expectWhole("sprite", sprite);
    const from = this.#module.struct(3, (c, out) => c.gridwright_sprite(this.#game, sprite, out));
    const [width, height, isSmooth] = [from.int(), from.int(), from.int() !== 0];
    const size = 4 * width * height;
    const bytes = this.#module.bytes(size, (c, out) => c.gridwright_sprite_pixels(this.#game, sprite, out, size));
    return { width, height, isSmooth, pixels: new Uint8ClampedArray(bytes.buffer) };
  }

  /** Closes its plays too. */
  close(): void {
    this.#module.number((c) => c.gridwright_game_close(this.#game));
  }
}
