import type { Play, Point } from "../../../bindings/javascript/src/index.js";

/** The share of the way that is left after a second. */
const LAG = 0.0005;

/** Follows the player over a board that is too large to show whole. */
export class Camera {
  #centre: Point | undefined;
  #target: Point = { x: 0, y: 0 };
  #player: number | undefined;
  #isStale = true;

  constructor(private readonly play: Play) {}

  lookAgain(): void {
    this.#isStale = true;
  }

  /** While the whole board is shown. */
  rest(): void {
    this.#centre = undefined;
  }

  get isMoving(): boolean {
    return this.#centre !== undefined && this.#centre !== this.#target;
  }

  /** Glides for so long, and gives the point to show in the middle. */
  follow(seconds: number): Point {
    if (this.#isStale) {
      const cell = this.#playersCell();
      if (cell) this.#target = { x: cell.x + 0.5, y: cell.y + 0.5 };
      this.#isStale = false;
    }
    const [from, to, left] = [this.#centre ?? this.#target, this.#target, LAG ** seconds];
    const [x, y] = [(from.x - to.x) * left, (from.y - to.y) * left];
    return (this.#centre = Math.hypot(x, y) < 0.01 ? to : { x: to.x + x, y: to.y + y });
  }

  /** Of several players, the one that moved. */
  #playersCell(): Point | undefined {
    const { play } = this;
    const moves = play.events().filter(({ kind }) => kind === "moved" || kind === "teleported");
    const entities = moves.length > 0 && this.#player !== undefined ? [] : play.entities().filter(({ x }) => x >= 0);
    const isPlayer = (entity: number): boolean => {
      try {
        return entity === this.#player || play.components(entity).includes("agent");
      } catch {
        return false; // It moved, and was then removed.
      }
    };
    const moved = moves.reverse().find(({ entity }) => isPlayer(entity));
    const standing =
      entities.find(({ entity }) => entity === this.#player) ??
      entities.find(({ entity }) => isPlayer(entity)) ??
      entities.find(({ kind }) => /player/i.test(kind));
    this.#player = moved?.entity ?? standing?.entity ?? this.#player;
    return moved?.to ?? standing;
  }
}
