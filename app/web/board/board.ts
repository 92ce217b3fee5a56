import type { Rectangle } from "../../../bindings/javascript/src/index.js";
import { element, named } from "../dom.js";
import { reducedMotion, type Session } from "../session.js";
import { Camera } from "./camera.js";
import { cssColour, type Painter } from "./painter.js";

// Widths of a cell, in CSS pixels.
const LEAST_READABLE = 16;
const WHEN_FOLLOWING = 32;
const LARGEST = 112;
/** Sprites that only loop have few frames, and need not drain a battery. */
const LOOP_SECONDS = 1 / 20;

/** The canvas of the level in hand. It has one pixel for each of the device's. */
export class Board {
  readonly canvas = named(element("canvas", "board"), "The board", "img");
  readonly #camera: Camera;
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
    const corner = { ...screen, width: Math.min(screen.width, 16), height: Math.min(screen.height, 16) };
    this.#pixelsInCell = painter.pixelsInCell(session.play.draw(corner));
    if (session.level.background) this.canvas.style.background = cssColour(session.level.background);
  }

  lookAgain(): void {
    this.#isStale = true;
    this.#camera.lookAgain();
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

  #cellSize(screen: Rectangle, width: number, height: number): number {
    const fitting = Math.min(width / screen.width, height / screen.height, LARGEST * devicePixelRatio);
    const cell = fitting >= LEAST_READABLE * devicePixelRatio ? fitting : WHEN_FOLLOWING * devicePixelRatio;
    // Each pixel of the art gets as many of the device's, unless that would waste much of the room.
    const even = cell - (cell % this.#pixelsInCell);
    return Math.floor(even >= 0.7 * cell ? even : cell);
  }

  #paint(roomWidth: number, roomHeight: number, seconds: number): void {
    const { canvas } = this;
    const { play } = this.session;
    const { screen } = play.view();
    const cell = this.#cellSize(screen, roomWidth, roomHeight);
    const width = Math.min(roomWidth, screen.width * cell);
    const height = Math.min(roomHeight, screen.height * cell);
    const context = canvas.getContext("2d");
    if (!context || width < 1 || height < 1) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;

    const isWhole = width === screen.width * cell && height === screen.height * cell;
    if (isWhole) this.#camera.rest();
    const centre = isWhole ? screen : this.#camera.follow(reducedMotion.matches ? Infinity : seconds);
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
