import { expectWhole, GridwrightError, type Module } from "./module.js";

const STATUSES = ["playing", "won", "lost"] as const;
const EVENT_KINDS = [
  "moved",
  "created",
  "removed",
  "changed",
  "blocked",
  "hurt",
  "teleported",
  "picked_up",
  "other",
] as const;
const SHAPES = ["sprite", "triangles", "line"] as const;
const MOTIONS = ["still", "stepping", "looping"] as const;
const TICK = -1;

export type Status = (typeof STATUSES)[number];
export type EventKind = (typeof EVENT_KINDS)[number];
export type Shape = (typeof SHAPES)[number];
/** Whether the picture will change: "stepping" while the latest step is shown, "looping" if only sprites animate. */
export type Motion = (typeof MOTIONS)[number];

/** In cells, from the board's top left corner. */
export interface Point {
  x: number;
  y: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

export interface Action {
  name: string;
  /** The key that the rules give it, or empty. */
  key: string;
}

export interface View {
  status: Status;
  actionsUsed: number;
  turn: number;
  score: number;
  /** Of a win that can be held against the thresholds. Else 0. */
  stars: number;
  canUndo: boolean;
  /** The cells that a player should see. */
  screen: Rectangle;
}

export interface Reading {
  name: string;
  value: string;
}

/** `x` and `y` are -1 if it is not on the board. */
export interface Entity extends Point {
  /** It keeps this number while it lives. */
  entity: number;
  /** Its appearance, such as "box". */
  kind: string;
  /** The designer's, or empty. */
  id: string;
}

export interface TurnEvent {
  kind: EventKind;
  entity: number;
  /** What blocked it, hurt it or was picked up. */
  other: number | undefined;
  from: Point;
  to: Point;
  /** The entity's kind; for "changed" the component and field; for "other" a verb. */
  text: string;
}

export interface Item {
  shape: Shape;
  /** For `Game.sprite`, or -1. */
  sprite: number;
  /** Where a sprite's unit square goes, as a canvas's `transform` takes it. */
  transform: [number, number, number, number, number, number];
  /** Three for each triangle, or those that a line goes through. */
  points: Point[];
  lineWidth: number;
  /** 0xRRGGBBAA. A sprite is multiplied by it. */
  colour: number;
  entity: number | undefined;
}

/** One level being played. `Game.play` starts one. */
export class Play {
  /** Those on offer to a player. */
  readonly actions: readonly Action[];
  readonly #module: Module;
  readonly #play: number;

  /** @internal */
  constructor(module: Module, play: number) {
    this.#module = module;
    this.#play = play;
    this.actions = Array.from({ length: module.number((c) => c.gridwright_action_count(play)) }, (_, action) => ({
      name: module.text((c) => c.gridwright_action_text(play, action, 0)),
      key: module.text((c) => c.gridwright_action_text(play, action, 1)),
    }));
  }

  /** This and the next three say whether the play changed. */
  step(action: string): boolean {
    const index = this.#indexOf(action);
    return this.#module.number((c) => c.gridwright_step(this.#play, index)) === 1;
  }
  /** Time passes in a real-time game. */
  tick(): boolean {
    return this.#module.number((c) => c.gridwright_step(this.#play, TICK)) === 1;
  }
  undo(): boolean {
    return this.#module.number((c) => c.gridwright_undo(this.#play)) === 1;
  }
  restart(): boolean {
    return this.#module.number((c) => c.gridwright_restart(this.#play)) === 1;
  }

  /** Whether a real-time game's clock should run. */
  isTicking(): boolean {
    return this.#module.number((c) => c.gridwright_is_ticking(this.#play)) === 1;
  }

  /** Whether the action is "wait", or would do something that waiting would not. */
  isUseful(action: string): boolean {
    const index = this.#indexOf(action);
    return this.#module.number((c) => c.gridwright_action_is_useful(this.#play, index)) === 1;
  }

  save(): string {
    return this.#module.text((c) => c.gridwright_save(this.#play));
  }
  /** Throws, and changes nothing, if it was saved from another level or another version of this one. */
  restore(saved: string): void {
    this.#module.withText(saved, (text) => this.#module.number((c) => c.gridwright_restore(this.#play, text)));
  }

  view(): View {
    const from = this.#module.struct(10, (c, out) => c.gridwright_view(this.#play, out));
    return {
      status: STATUSES[from.int()] ?? "playing",
      actionsUsed: from.int(),
      turn: from.int(),
      score: from.int(),
      stars: from.int(),
      canUndo: from.int() !== 0,
      screen: { x: from.int(), y: from.int(), width: from.int(), height: from.int() },
    };
  }

  /** Of the latest step. */
  messages(): string[] {
    return this.#module.lines((c) => c.gridwright_play_text(this.#play, 0));
  }
  /** Health, counters, what is carried and so on. */
  readout(): Reading[] {
    return this.#module
      .lines((c) => c.gridwright_play_text(this.#play, 1))
      .map((line) => {
        const [name = "", ...rest] = line.split("\t");
        return { name, value: rest.join("\t") };
      });
  }
  /** The state, as a level file. */
  state(): string {
    return this.#module.text((c) => c.gridwright_play_text(this.#play, 2));
  }
  /** The actions that stand, as a transcript file. */
  transcript(): string {
    return this.#module.text((c) => c.gridwright_play_text(this.#play, 3));
  }

  entities(): Entity[] {
    return this.#module.list(
      3,
      (c, out, capacity) => c.gridwright_entities(this.#play, out, capacity),
      (from) => {
        const entity = from.int();
        const text = (which: number): string =>
          this.#module.text((c) => c.gridwright_entity_text(this.#play, entity, which));
        return { entity, x: from.int(), y: from.int(), kind: text(0), id: text(1) };
      },
    );
  }
  components(entity: number): string[] {
    expectWhole("entity", entity);
    return this.#module.lines((c) => c.gridwright_entity_text(this.#play, entity, 2));
  }
  /** By the names in level files. Text comes as it is, and any other value as JSON. */
  field(entity: number, component: string, field: string): string {
    expectWhole("entity", entity);
    const module = this.#module;
    return module.withText(component, (componentText) =>
      module.withText(field, (fieldText) =>
        module.text((c) => c.gridwright_field(this.#play, entity, componentText, fieldText)),
      ),
    );
  }

  /** What the latest step did, in order. */
  events(): TurnEvent[] {
    return this.#module.list(
      7,
      (c, out, capacity) => c.gridwright_events(this.#play, out, capacity),
      (from, index) => ({
        kind: EVENT_KINDS[from.int()] ?? "other",
        entity: from.int(),
        other: from.optional(),
        from: { x: from.int(), y: from.int() },
        to: { x: from.int(), y: from.int() },
        text: this.#module.text((c) => c.gridwright_event_text(this.#play, index)),
      }),
    );
  }

  /** Lets time pass for the picture alone. A step's start is shown until this is called. */
  advance(seconds: number): Motion {
    return MOTIONS[this.#module.number((c) => c.gridwright_advance(this.#play, seconds))] ?? "still";
  }

  /** What to draw of these cells, back to front. Clip it to them. */
  draw({ x, y, width, height }: Rectangle = this.view().screen): Item[] {
    this.#module.number((c) => c.gridwright_draw(this.#play, x, y, width, height));
    const points = this.#module.list(
      2,
      (c, out, capacity) => c.gridwright_draw_points(this.#play, out, capacity),
      (from) => ({ x: from.float(), y: from.float() }),
    );
    const slice = (first: number, count: number): Point[] => points.slice(first, first + count);
    const items = this.#module.list(
      13,
      (c, out, capacity) => c.gridwright_draw_items(this.#play, out, capacity),
      (from): Omit<Item, "shape"> & { shape: Shape | undefined } => ({
        shape: SHAPES[from.int()],
        sprite: from.int(),
        transform: [from.float(), from.float(), from.float(), from.float(), from.float(), from.float()],
        points: slice(from.int(), from.int()),
        lineWidth: from.float(),
        colour: from.unsigned(),
        entity: from.optional(),
      }),
    );
    // A later runtime may have more shapes.
    return items.filter((item): item is Item => item.shape !== undefined);
  }

  close(): void {
    this.#module.number((c) => c.gridwright_play_close(this.#play));
  }

  #indexOf(action: string): number {
    const index = this.actions.findIndex(({ name }) => name === action);
    if (index < 0) throw new GridwrightError("bad_argument", `the level has no action "${action}"`);
    return index;
  }
}
