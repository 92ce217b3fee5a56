// The screens around the levels: the title, the list of levels and the ending.
import type { Game, Level } from "../../../bindings/javascript/src/index.js";
import { button, type Child, counted, element, icon, named, numbered, stars } from "../dom.js";
import type { Progress } from "../saved/progress.js";
import { recordOffer } from "./record_card.js";

/** What the menus show, and where they lead. */
export interface Menus {
  readonly game: Game;
  readonly title: string;
  readonly progress: Progress;
  picture(level: number): HTMLElement;
  play(level: number): void;
  showTitle(): void;
  showLevels(): void;
  showEnding(): void;
  showRecord(): void;
}

function tally(progress: Progress): HTMLElement {
  const { solved, stars: earned, starsOnOffer } = progress.totals();
  return element(
    "p",
    "tally",
    element("span", "", `${solved} of ${progress.levels.length} solved`),
    starsOnOffer > 0 && element("span", "", icon("star", "earned"), ` ${earned} of ${starsOnOffer}`),
  );
}

function cover(picture: Child, ...words: Child[]): HTMLElement {
  return element("section", "screen cover", picture, element("div", "words", ...words));
}

export function titleScreen(menus: Menus, next: number, isInHand: boolean, isLasting: boolean): HTMLElement {
  const { game, progress } = menus;
  const { solved } = progress.totals();
  return cover(
    menus.picture(next),
    element("h1", menus.title.length > 24 ? "long" : "", menus.title),
    game.author && element("p", "author", `by ${game.author}`),
    solved > 0 && tally(progress),
    element(
      "div",
      "choices",
      button("primary first", () => menus.play(next), isInHand || solved > 0 ? "Continue" : "Play"),
      game.levelCount > 1 && button("", () => menus.showLevels(), "Levels"),
      button("", () => menus.showRecord(), "Your playtest"),
    ),
    element(
      "p",
      "small",
      "This page records your moves and their times, so that you can give them to the designer. Nothing is sent anywhere.",
    ),
    !isLasting && element("p", "small warning", "This browser is not saving: progress lasts until you close the page."),
  );
}

function levelTile(menus: Menus, level: Level, index: number, isCurrent: boolean): HTMLElement {
  const best = menus.progress.best(level);
  const hasStars = level.threeStars !== undefined && best?.stars !== 0;
  return button(
    isCurrent ? "tile first" : "tile",
    () => menus.play(index),
    menus.picture(index),
    element("span", "name", ...numbered(level.name, index)),
    element(
      "span",
      "result",
      hasStars ? stars(best?.stars ?? 0) : best && named(element("span", "", icon("check")), "Solved", "img"),
      best && element("span", "", counted(best.actions, "action")),
    ),
  );
}

export function levelsScreen(menus: Menus, current: number): HTMLElement {
  const { progress } = menus;
  const list = element("div", "chapters");
  let tiles: HTMLElement | undefined;
  let chapter = "";
  for (const [index, level] of progress.levels.entries()) {
    if (level.chapter && level.chapter !== chapter) {
      [chapter, tiles] = [level.chapter, undefined];
      list.append(element("h2", "", chapter));
    }
    tiles ??= list.appendChild(element("div", "tiles"));
    tiles.append(levelTile(menus, level, index, index === current));
  }
  if (progress.unsolved() === undefined) list.append(button("", () => menus.showEnding(), "See the ending"));
  const back = button("round", () => menus.showTitle(), icon("left"));
  const header = element("header", "", named(back, "Back"), element("h1", "", menus.title), tally(progress));
  return element(
    "section",
    "screen levels",
    header,
    list,
    recordOffer(() => menus.showRecord()),
  );
}

export function endingScreen(menus: Menus, solvedBoard: HTMLElement | undefined): HTMLElement {
  const { game, progress } = menus;
  return cover(
    solvedBoard,
    element("h1", "", "The end"),
    element("p", "story", game.ending.join("\n") || `Thank you for playing ${menus.title}.`),
    tally(progress),
    element(
      "div",
      "choices",
      button("primary first", () => menus.showRecord(), "Your playtest"),
      game.levelCount > 1 && button("", () => menus.showLevels(), "Levels"),
      button("", () => menus.showTitle(), "Title"),
    ),
    element("p", "small", "The designer would like to see how you played. Save your playtest and pass it on."),
  );
}
