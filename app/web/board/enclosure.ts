import type { Play, Point, Rectangle } from "../../../bindings/javascript/src/index.js";

/** Every entity is read after each step, which a larger board cannot afford. */
const MOST_CELLS = 1600;

interface Cell extends Point {
  kinds: string;
}

/** The cells that hold something else than the board's corner does, row by row. */
function unlikeCorner(play: Play, { width, height }: Rectangle): Cell[] {
  const lists = Array.from({ length: width * height }, (): string[] => []);
  for (const { x, y, kind } of play.entities()) if (x >= 0) lists[y * width + x]?.push(kind);
  const cells = lists.map((list, i) => ({ x: i % width, y: Math.floor(i / width), kinds: list.sort().join() }));
  return cells.filter(({ kinds }) => kinds !== cells[0]?.kinds);
}

/** Whether the first and the last cell of every row and column are all alike, as in a hedge. */
function isFenced(cells: readonly Cell[]): boolean {
  const outermost = (["x", "y"] as const).flatMap((axis) =>
    [cells, [...cells].reverse()].flatMap((order) => [...new Map(order.map((c) => [c[axis], c.kinds])).values()]),
  );
  return new Set(outermost).size === 1;
}

/** The part of a board that is fenced off from a bare margin. It goes by what cells hold, and knows no rule. */
export class Enclosure {
  #cells: Rectangle | undefined;
  #isStale = false;

  constructor(
    private readonly play: Play,
    private readonly board: Rectangle,
  ) {
    if (board.width * board.height > MOST_CELLS) return;
    const cells = unlikeCorner(play, board);
    if (!isFenced(cells)) return;
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    this.#cells = { x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y };
  }

  lookAgain(): void {
    this.#isStale = true;
  }

  /** There is none for good once anything has been outside it. */
  cells(): Rectangle | undefined {
    if (this.#cells && this.#isStale) {
      const { x, y, width, height } = this.#cells;
      const isOutside = (cell: Point): boolean =>
        cell.x < x || cell.y < y || cell.x >= x + width || cell.y >= y + height;
      if (unlikeCorner(this.play, this.board).some(isOutside)) this.#cells = undefined;
    }
    this.#isStale = false;
    return this.#cells;
  }
}
