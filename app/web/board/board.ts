import type { Rectangle } from "../../../bindings/javascript/src/index.js";
import { element, named } from "../dom.js";
import { reducedMotion, type Session } from "../session.js";
import { Camera } from "./camera.js";
import { Enclosure } from "./enclosure.js";
import { cssColour, type Painter } from "./painter.js";

// Widths of a cell, in CSS pixels.
const LEAST_READABLE = 16;
const WHEN_FOLLOWING = 32;
const COMFORTABLE = 40;
const LARGEST = 112;
/** Sprites that only loop have few frames, and need not drain a battery. */
const LOOP_SECONDS = 1 / 20;

/** The canvas of the level in hand. It has one pixel for each of the device's. */
export class Board {
  readonly canvas = named(element("canvas", "board"), "The board", "img");
  readonly #camera: Camera;
  readonly #enclosure: Enclosure | undefined;
  readonly #pixelsInCell: number;
  #room = "";
  #isStale = true;
  #sincePaint = 0;

  constructor(
    private readonly session: Session,
    private readonly painter: Painter,
  ) {
    this.#camera = new Camera(session.play);
    const { screen } = session.play.view();
    if (screen.width === session.level.width && screen.height === session.level.height)
      this.#enclosure = new Enclosure(session.play, screen);
    const corner = { ...screen, width: Math.min(screen.width, 16), height: Math.min(screen.height, 16) };
    this.#pixelsInCell = painter.pixelsInCell(session.play.draw(corner));
    if (session.level.background) this.canvas.style.background = cssColour(session.level.background);
  }

  lookAgain(): void {
    this.#isStale = true;
    this.#camera.lookAgain();
    this.#enclosure?.lookAgain();
  }

  /** Paints, if anything has changed. */
  show(stage: HTMLElement, seconds: number): void {
    const { motion } = this.session;
    const [width, height] = [stage.clientWidth, stage.clientHeight];
    const room = [width, height, devicePixelRatio].join();
    this.#sincePaint += seconds;
    const isLoopDue = motion === "looping" && this.#sincePaint >= LOOP_SECONDS;
    if (!this.#isStale && room === this.#room && !isLoopDue && !this.#camera.isMoving) return;
    [this.#isStale, this.#room, this.#sincePaint] = [motion === "stepping", room, 0];
    this.#paint(Math.floor(width * devicePixelRatio), Math.floor(height * devicePixelRatio), seconds);
  }

  /** The cells to make room for: all, unless they would be small and some are only a margin. */
  #framed(screen: Rectangle, width: number, height: number): Rectangle {
    const isSmall = Math.min(width / screen.width, height / screen.height) < COMFORTABLE * devicePixelRatio;
    const inner = isSmall ? this.#enclosure?.cells() : undefined;
    if (!inner) return screen;
    // Half a cell is spared on each side, for art that stands taller or wider than its cell.
    const [x, y] = [Math.max(0, inner.x - 0.5), Math.max(0, inner.y - 0.5)];
    const right = Math.min(screen.width, inner.x + inner.width + 0.5);
    const bottom = Math.min(screen.height, inner.y + inner.height + 0.5);
    return { x, y, width: right - x, height: bottom - y };
  }

  #cellSize(framed: Rectangle, width: number, height: number): number {
    const fitting = Math.min(width / framed.width, height / framed.height, LARGEST * devicePixelRatio);
    const cell = fitting >= LEAST_READABLE * devicePixelRatio ? fitting : WHEN_FOLLOWING * devicePixelRatio;
    // Each pixel of the art gets as many of the device's, unless that would waste much of the room.
    const even = cell - (cell % this.#pixelsInCell);
    return Math.floor(even >= 0.7 * cell ? even : cell);
  }

  #paint(roomWidth: number, roomHeight: number, seconds: number): void {
    const { canvas } = this;
    const { play } = this.session;
    const { screen } = play.view();
    const framed = this.#framed(screen, roomWidth, roomHeight);
    const cell = this.#cellSize(framed, roomWidth, roomHeight);
    const width = Math.min(roomWidth, screen.width * cell);
    const height = Math.min(roomHeight, screen.height * cell);
    const context = canvas.getContext("2d");
    if (!context || width < 1 || height < 1) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;

    const isWhole = width >= framed.width * cell && height >= framed.height * cell;
    if (isWhole) this.#camera.rest();
    const centre = isWhole
      ? { x: framed.x + framed.width / 2, y: framed.y + framed.height / 2 }
      : this.#camera.follow(reducedMotion.matches ? Infinity : seconds);
    const edge = (middle: number, first: number, cells: number, pixels: number): number =>
      Math.max(first * cell, Math.min(Math.round(middle * cell - pixels / 2), (first + cells) * cell - pixels));
    const left = edge(centre.x, screen.x, screen.width, width);
    const top = edge(centre.y, screen.y, screen.height, height);
    const [x, y] = [Math.floor(left / cell), Math.floor(top / cell)];
    const seen = { x, y, width: Math.ceil((left + width) / cell) - x, height: Math.ceil((top + height) / cell) - y };
    context.clearRect(0, 0, width, height);
    this.painter.paint(context, play.draw(seen), { x: -left, y: -top, cell });
  }
}
