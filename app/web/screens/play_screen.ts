import type { Level, View } from "../../../bindings/javascript/src/index.js";
import { Board } from "../board/board.js";
import type { Painter } from "../board/painter.js";
import { button, type Child, element, fill, icon, keyCap, named, numbered, status } from "../dom.js";
import { capitalised, type Control, controlsOf, DIRECTIONS } from "../input/controls.js";
import { listenToPresses, listenToSwipes } from "../input/touch.js";
import { reducedMotion, type Session } from "../session.js";

/** Every level offers these and `wait`, but shows only those that it uses. These light up where they would work. */
const OCCASIONAL = ["pick_up", "use_key"];
/** A message outlasts quick moves for this long. */
const MESSAGE_MS = 3000;
/** The solved board is left in view for this long. */
const WIN_SECONDS = 0.35;
/** A longer frame is a hitch, and the game's clock does not count the rest. */
const LONGEST_FRAME_SECONDS = 0.25;

function reading(name: string, value: string): HTMLElement {
  return element("li", "", element("span", "", name), " ", element("b", "", value));
}

/** The most stars that are still within reach, and the most actions that earn them. */
function starTarget({ threeStars, twoStars }: Level, { actionsUsed }: View): HTMLElement | undefined {
  const reach = [threeStars, twoStars].findIndex((most) => most !== undefined && actionsUsed <= most);
  if (reach < 0) return undefined;
  const [count, most] = [3 - reach, String(reach === 0 ? threeStars : twoStars)];
  const icons = Array.from({ length: count }, () => icon("star", "earned"));
  return element(
    "li",
    "",
    named(element("span", "stars", ...icons), `${count} stars`, "img"),
    " in ",
    element("b", "", most),
  );
}

/** The board, with what a player reads and presses around it. */
export class PlayScreen {
  readonly root: HTMLElement;
  readonly controls: readonly Control[];
  readonly #board: Board;
  readonly #stage = element("div", "stage");
  readonly #readout = element("ul", "readout");
  readonly #message = status("message");
  readonly #loss = named(element("div", "loss"), "Lost", "alert");
  readonly #buttons = new Map<string, HTMLButtonElement>();
  #messageAt = 0;

  constructor(
    readonly session: Session,
    painter: Painter,
    spotActions: readonly string[],
    private readonly on: { menu: () => void; win: () => void; winShown: () => void },
  ) {
    const { level, play, index } = session;
    this.controls = controlsOf(play.actions);
    this.#board = new Board(session, painter);
    fill(this.#stage, this.#board.canvas);
    const arena = element("div", "arena", this.#stage, element("div", "notes", this.#message, this.#loss));
    listenToSwipes(arena, (direction) => this.give(direction));

    const shown = this.controls.filter(
      ({ name }) => spotActions.includes(name) || ![...OCCASIONAL, "wait"].includes(name),
    );
    const pad = DIRECTIONS.map((name) => named(this.#pressable(name, name, icon(name)), capitalised(name)));
    const heading = element("h1", "", ...numbered(level.name, index));
    this.root = element(
      "section",
      "screen play",
      element("header", "", named(button("round", on.menu, icon("menu")), "Menu"), heading, this.#readout),
      element(
        "div",
        "brief",
        level.message && element("p", "story", level.message),
        level.goal && element("p", "goal", "Goal: ", level.goal),
      ),
      arena,
      element(
        "footer",
        "",
        element("div", "pad", ...pad),
        element("p", "moving", "Move ", element("kbd", "", "Arrows")),
        element("div", "actions", ...shown.map((control) => this.#controlButton(control))),
      ),
    );
    this.root.tabIndex = -1;
    session.onInput = (name) => this.#update(name);
    this.#update("");
    this.#animate();
  }

  /** The board as it was last painted. It is taken off this screen. */
  takePicture(): HTMLElement {
    const { canvas } = this.#board;
    canvas.className = canvas.style.width = canvas.style.height = "";
    return element("span", "thumbnail", canvas);
  }

  /** One button picks up, or uses a key where only that would do something. */
  padActions(): string[] {
    const own = this.controls
      .map(({ name }) => name)
      .filter((name) => !/^(:|wait$)/.test(name) && !OCCASIONAL.includes(name));
    const used = OCCASIONAL.filter((name) => this.#buttons.has(name));
    const useful = used.find((name) => this.session.play.isUseful(name));
    return [...own, ...(useful ? [useful, ...used.slice(1)] : used)];
  }

  give(input: string, isRepeat = false): void {
    const { session } = this;
    if (input.startsWith(":") || session.play.actions.some(({ name }) => name === input)) session.give(input, isRepeat);
  }

  #pressable(input: string, className: string, ...children: Child[]): HTMLButtonElement {
    const made = element("button", className, ...children);
    listenToPresses(made, input !== ":restart", (isRepeat) => this.give(input, isRepeat));
    return made;
  }

  #controlButton({ name, label, keys }: Control): HTMLButtonElement {
    const picture = (name === ":undo" && icon("undo")) || (name === ":restart" && icon("restart"));
    const made = this.#pressable(name, "", picture, label, keyCap(capitalised(keys[0] ?? "")));
    this.#buttons.set(name, made);
    return made;
  }

  #update(input: string): void {
    const { play, level } = this.session;
    const view = play.view();
    this.#board.lookAgain();
    fill(
      this.#readout,
      ...play.readout().map(({ name, value }) => reading(name, value)),
      level.turnLimit !== undefined && reading("Turns left", String(Math.max(0, level.turnLimit - view.turn))),
      reading("Actions", String(view.actionsUsed)),
      starTarget(level, view),
    );
    for (const name of OCCASIONAL)
      this.#buttons.get(name)?.classList.toggle("useful", view.status === "playing" && play.isUseful(name));
    this.#buttons.get(":undo")?.setAttribute("aria-disabled", String(!view.canUndo));

    const isBack = input === ":undo" || input === ":restart";
    const messages = isBack ? "" : play.messages().join("\n");
    if (messages) this.#messageAt = performance.now();
    if (messages || isBack || (input !== ":tick" && performance.now() - this.#messageAt > MESSAGE_MS))
      this.#message.textContent = messages;

    // It leaves the board in view and the keys alive, since the next move is nearly always an undo.
    if (view.status !== "lost") fill(this.#loss);
    else if (!this.#loss.firstChild) fill(this.#loss, element("b", "", "That didn’t work."), " Undo, or restart.");
    this.#buttons.get(":undo")?.classList.toggle("useful", view.status === "lost" && view.canUndo);
    if (view.status === "won") this.on.win();
  }

  /** Runs until the screen is left. */
  #animate(): void {
    let before: number | undefined;
    let untilCard = WIN_SECONDS;
    const frame = (now: number): void => {
      if (!this.root.isConnected) return;
      requestAnimationFrame(frame);
      const seconds = Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME_SECONDS);
      before = now;
      this.session.advance(seconds);
      this.#board.show(this.#stage, seconds);
      if (untilCard <= 0 || this.session.motion === "stepping" || !this.session.isWon) return;
      untilCard -= reducedMotion.matches ? WIN_SECONDS : seconds;
      if (untilCard <= 0) this.on.winShown();
    };
    requestAnimationFrame(frame);
  }
}
