// What is shown over a level: the pause menu and the win.
import { button, type Child, counted, element, keyCap, stars } from "../dom.js";
import type { Best } from "../saved/progress.js";
import type { Session } from "../session.js";
import type { Menus } from "./menus.js";
import { recordOffer } from "./record_card.js";

function choice(className: string, label: string, key: string, onClick: () => void): HTMLElement {
  const made = button(className, onClick, label, keyCap(key.toUpperCase()));
  made.setAttribute("aria-keyshortcuts", key);
  return made;
}

export function pauseCard(menus: Menus, { level }: Session, resume: () => void): Child[] {
  const help = [
    ["Keys", "Arrows or W A S D move. Other keys are on their buttons."],
    ["Touch", "Swipe the board, or use the buttons."],
    ["Gamepad", "A and the bumpers act, X waits, B undoes, Y restarts."],
  ].flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]);
  return [
    element("h2", "", level.name || "Paused"),
    level.message && element("p", "story", level.message),
    level.goal && element("p", "goal", "Goal: ", level.goal),
    element(
      "div",
      "choices in-a-row",
      button("primary first", resume, "Resume"),
      menus.game.levelCount > 1 && button("", () => menus.showLevels(), "Levels"),
      button("", () => menus.showTitle(), "Title"),
    ),
    recordOffer(() => menus.showRecord()),
    element("dl", "small", ...help),
  ];
}

/** `before` is the best win until this one. */
export function winCard(menus: Menus, { level, play, index }: Session, before: Best | undefined): Child[] {
  const view = play.view();
  const { progress, game } = menus;
  const isLast = index + 1 === game.levelCount;
  const unsolved = progress.unsolved(index + 1);
  // The ending comes with the win that completes the game, or after the last level of a complete one.
  const next = unsolved === undefined && (isLast || !before) ? undefined : isLast ? unsolved : index + 1;
  const goesBack = isLast && next !== undefined;
  const left = game.levelCount - progress.totals().solved;
  const showRecord = (): void => {
    // Or closing it would leave a won board with no way on.
    menus.showLevels();
    menus.showRecord();
  };
  const remarks = [
    view.stars > 0 && view.actionsUsed === level.minimum && "It cannot be done in fewer.",
    view.stars > 0 && view.stars < 3 && `Three stars take ${level.threeStars} or fewer.`,
    before && (view.actionsUsed < before.actions ? "A new best!" : `Your best is ${before.actions}.`),
  ];
  const messages = play.messages().join("\n");
  return [
    view.stars > 0 && element("div", "prize", stars(view.stars)),
    element("h2", "", "Solved!"),
    messages && element("p", "story", messages),
    element("p", "", [`${counted(view.actionsUsed, "action")}.`, ...remarks].filter(Boolean).join(" ")),
    goesBack && element("p", "", `That was the last level. You have ${counted(left, "earlier level")} left to solve.`),
    element(
      "div",
      goesBack ? "choices in-a-row" : "choices",
      next === undefined
        ? choice("primary first", "Finish", "n", () => menus.showEnding())
        : choice("primary first", goesBack ? `Back to level ${next + 1}` : "Next level", "n", () => menus.play(next)),
      choice("", "Play again", "r", () => menus.play(index)),
      game.levelCount > 1 && button("", () => menus.showLevels(), "Levels"),
    ),
    goesBack && recordOffer(showRecord),
  ];
}
