import type { Game } from "../../../bindings/javascript/src/index.js";
import { element } from "../dom.js";
import { cssColour, type Painter } from "./painter.js";

const MOST_CELLS = 40;

/** A picture of a level's start, which fits the room that it is given. It is painted when it first comes into view. */
export function thumbnail(game: Game, index: number, painter: Painter): HTMLElement {
  const frame = element("span", "thumbnail");
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    const play = game.play(index);
    const { screen } = play.view();
    const [width, height] = [Math.min(screen.width, MOST_CELLS), Math.min(screen.height, MOST_CELLS)];
    play.advance(60);
    const items = play.draw({ ...screen, width, height });
    play.close();

    const fitting = Math.min(frame.clientWidth / width, frame.clientHeight / height) * devicePixelRatio;
    const cell = Math.max(1, Math.floor(fitting));
    const canvas = Object.assign(element("canvas", ""), { width: width * cell, height: height * cell });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.background = cssColour(game.level(index).background);
    const context = canvas.getContext("2d");
    if (context) painter.paint(context, items, { x: -screen.x * cell, y: -screen.y * cell, cell });
    frame.append(canvas);
  });
  observer.observe(frame);
  return frame;
}
