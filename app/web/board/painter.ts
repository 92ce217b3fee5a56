import type { Game, Item, Point, Sprite } from "../../../bindings/javascript/src/index.js";

const MOST_TEXTURES = 4096;

/** Where the board's corner is on a canvas and how wide a cell is, in whole device pixels. */
export interface Placement extends Point {
  cell: number;
}

export function cssColour(colour: number): string {
  return `#${colour.toString(16).padStart(8, "0")}`;
}

/** Paints the engine's draw lists on canvases. */
export class Painter {
  readonly #sprites = new Map<number, Sprite>();
  readonly #textures = new Map<number, HTMLCanvasElement>();

  constructor(private readonly game: Game) {}

  /** How many pixels of pixel art most cells are wide, or 1 if the art is smooth. */
  pixelsInCell(items: readonly Item[]): number {
    const counts = new Map<number, number>();
    for (const { shape, sprite, transform } of items) {
      if (shape !== "sprite") continue;
      const { width, isSmooth } = this.#sprite(sprite);
      const pixels = isSmooth ? 1 : Math.round(width / Math.hypot(transform[0], transform[1]));
      counts.set(pixels, (counts.get(pixels) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] || 1;
  }

  paint(context: CanvasRenderingContext2D, items: readonly Item[], at: Placement): void {
    context.save();
    context.lineJoin = "round";
    context.imageSmoothingQuality = "medium";
    for (const item of items) {
      if (item.shape === "sprite") this.#paintSprite(context, item, at);
      else paintShape(context, item, at);
    }
    context.restore();
  }

  #paintSprite(context: CanvasRenderingContext2D, item: Item, { x, y, cell }: Placement): void {
    const sprite = this.#sprite(item.sprite);
    const [a, b, c, d, e, f] = item.transform;
    // Corners land on whole pixels, so that neighbours meet with no seam.
    const snap = (cells: number): number => Math.round(cells * cell);
    const [left, top] = [snap(e), snap(f)];
    context.setTransform(
      snap(e + a) - left,
      snap(f + b) - top,
      snap(e + c) - left,
      snap(f + d) - top,
      x + left,
      y + top,
    );
    context.globalAlpha = (item.colour & 255) / 255;
    context.imageSmoothingEnabled = sprite.isSmooth || Math.hypot(a, b) * cell < sprite.width - 0.5;
    context.drawImage(this.#texture(item.sprite, item.colour >>> 8), 0, 0, 1, 1);
  }

  #sprite(number: number): Sprite {
    const sprite = this.#sprites.get(number) ?? this.game.sprite(number);
    this.#sprites.set(number, sprite);
    return sprite;
  }

  /** A canvas cannot tint as it draws, so each tint of a sprite is made once. */
  #texture(number: number, tint: number): HTMLCanvasElement {
    const key = number * 2 ** 24 + tint;
    const known = this.#textures.get(key);
    if (known) return known;
    const { width, height, pixels } = this.#sprite(number);
    const factors = [tint >> 16, (tint >> 8) & 255, tint & 255, 255];
    const tinted = tint === 0xffffff ? pixels : pixels.map((value, i) => (value * (factors[i % 4] ?? 0)) / 255);
    const texture = Object.assign(document.createElement("canvas"), { width, height });
    texture.getContext("2d")?.putImageData(new ImageData(tinted, width, height), 0, 0);
    if (this.#textures.size >= MOST_TEXTURES) this.#textures.clear();
    this.#textures.set(key, texture);
    return texture;
  }
}

function paintShape(context: CanvasRenderingContext2D, item: Item, { x, y, cell }: Placement): void {
  const { points } = item;
  context.setTransform(cell, 0, 0, cell, x, y);
  context.globalAlpha = 1;
  context.beginPath();
  if (item.shape === "line") {
    for (const point of points) context.lineTo(point.x, point.y);
    context.strokeStyle = cssColour(item.colour);
    context.lineWidth = Math.max(item.lineWidth, 1 / cell);
    context.stroke();
    return;
  }
  // One path of triangles that all turn the same way is filled with no seams between them.
  for (let i = 0; i < points.length; i += 3) {
    const [p, q, r] = points.slice(i, i + 3) as [Point, Point, Point];
    const isClockwise = (q.x - p.x) * (r.y - p.y) > (q.y - p.y) * (r.x - p.x);
    context.moveTo(p.x, p.y);
    for (const corner of isClockwise ? [q, r] : [r, q]) context.lineTo(corner.x, corner.y);
    context.closePath();
  }
  context.fillStyle = cssColour(item.colour);
  context.fill();
}
