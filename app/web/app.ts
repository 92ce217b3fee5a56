import type { Game } from "../../bindings/javascript/src/index.js";
import { Painter } from "./board/painter.js";
import { thumbnail } from "./board/thumbnail.js";
import { button, type Child, element, fill, named, reasonOf } from "./dom.js";
import type { Control, Controlled } from "./input/controls.js";
import { type Attempt, Playtest } from "./saved/playtest.js";
import { Progress } from "./saved/progress.js";
import type { Store } from "./saved/store.js";
import { pauseCard, winCard } from "./screens/cards.js";
import { endingScreen, levelsScreen, type Menus, titleScreen } from "./screens/menus.js";
import { PlayScreen } from "./screens/play_screen.js";
import { eraseCard, recordCard } from "./screens/record_card.js";
import { Session } from "./session.js";

function focusFirst(parent: HTMLElement): void {
  (parent.querySelector<HTMLElement>(".first:enabled") ?? parent).focus();
}

/** Leads from screen to screen. */
export class App implements Menus, Controlled {
  readonly progress: Progress;
  readonly #playtest: Playtest;
  readonly #painter: Painter;
  readonly #card = element("dialog", "card");
  #playing: PlayScreen | undefined;
  #lastLevel = 0;
  #leaveScreen = (): void => {};
  #leaveCard = (): void => {};

  constructor(
    private readonly root: HTMLElement,
    readonly game: Game,
    readonly title: string,
    private readonly spotActions: readonly string[][],
    store: Store,
  ) {
    const levels = Array.from({ length: game.levelCount }, (_, index) => game.level(index));
    this.progress = new Progress(store, levels);
    this.#playtest = new Playtest(store, title);
    this.#painter = new Painter(game);
    root.after(this.#card);
    // A phone's back gesture.
    this.#card.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.back();
    });
    this.#card.addEventListener("close", () => this.#keepTime());
    document.addEventListener("visibilitychange", () => this.#keepTime());
    addEventListener("pageshow", () => this.#keepTime());
    addEventListener("pagehide", () => this.#playing?.session.pause());
    addEventListener("blur", () => {
      if (this.controls() && this.#playing?.session.level.tickSeconds) this.back();
    });
    this.showTitle();
  }

  controls(): readonly Control[] | undefined {
    return this.#card.open ? undefined : this.#playing?.controls;
  }

  padActions(): string[] {
    return this.#playing?.padActions() ?? [];
  }

  give(input: string, isRepeat: boolean): void {
    this.#playing?.give(input, isRepeat);
  }

  back(): void {
    if (this.#card.open) this.#leaveCard();
    else this.#leaveScreen();
  }

  menu(): HTMLElement {
    return this.#card.open ? this.#card : this.root;
  }

  picture(level: number): HTMLElement {
    return thumbnail(this.game, level, this.#painter);
  }

  showTitle(): void {
    this.#endPlay();
    const screen = titleScreen(this, this.#nextLevel(), this.#inHand() !== undefined, this.#playtest.store.isLasting);
    this.#show(screen, () => {});
  }

  showLevels(): void {
    this.#endPlay();
    this.#show(levelsScreen(this, this.#nextLevel()), () => this.showTitle());
  }

  showEnding(): void {
    const solvedBoard = this.#playing?.takePicture();
    this.#endPlay();
    this.#show(endingScreen(this, solvedBoard), () => this.showTitle());
  }

  showRecord(): void {
    const close = (): void => this.#closeCard();
    const erase = (): void => {
      this.#endPlay();
      this.#playtest.erase();
      this.showTitle();
    };
    const keep = (): void => this.showRecord();
    const ask = (): void => this.#showCard(eraseCard({ keep, erase }), keep);
    this.#showCard(recordCard(this.#playtest, { close, erase: ask }), close);
  }

  play(index: number): void {
    this.#endPlay();
    this.#lastLevel = index;
    const inHand = this.#inHand();
    try {
      this.#start(new Session(this.game, index, this.#playtest, inHand?.index === index ? inHand.attempt : undefined));
    } catch (error) {
      const leave = (): void => this.showLevels();
      const heading = element("h2", "", "This level cannot be played");
      this.#showCard([heading, element("p", "", reasonOf(error)), button("first", leave, "Levels")], leave);
    }
  }

  #start(session: Session): void {
    const before = this.progress.best(session.level);
    const resume = (): void => this.#closeCard();
    const menu = (): void => {
      session.pause();
      if (!session.isWon) this.#showCard(pauseCard(this, session, resume), resume);
    };
    this.#playing = new PlayScreen(session, this.#painter, this.spotActions[session.index] ?? [], {
      menu,
      win: () => this.progress.addWin(session.level, session.play.view()),
      winShown: () => this.#showCard(winCard(this, session, before), () => this.showLevels()),
    });
    this.#show(this.#playing.root, menu);
  }

  /** The attempt to go on with, unless its level has changed since. */
  #inHand(): { index: number; attempt: Attempt } | undefined {
    const attempt = this.#playtest.inHand();
    if (!attempt) return undefined;
    const same = this.progress.levels.flatMap(({ fingerprint, seed }, index) =>
      fingerprint === attempt.fingerprint && seed === attempt.seed ? [index] : [],
    );
    const index = same.find((each) => each + 1 === attempt.number) ?? same[0];
    return index === undefined ? undefined : { index, attempt };
  }

  #nextLevel(): number {
    return this.#inHand()?.index ?? this.progress.unsolved(this.#lastLevel) ?? this.#lastLevel;
  }

  #endPlay(): void {
    this.#playing?.session.close();
    this.#playing?.root.remove();
    this.#playing = undefined;
  }

  #show(screen: HTMLElement, leave: () => void): void {
    this.#leaveScreen = leave;
    fill(this.root, screen);
    this.#closeCard();
    focusFirst(screen);
  }

  #showCard(contents: Child[], leave: () => void): void {
    this.#leaveCard = leave;
    fill(this.#card, ...contents);
    named(this.#card, this.#card.querySelector("h2")?.textContent ?? "");
    if (!this.#card.open) this.#card.showModal();
    focusFirst(this.#card);
    this.#keepTime();
  }

  #closeCard(): void {
    this.#card.close();
    this.#playing?.root.focus();
    this.#keepTime();
  }

  /** An attempt is paused whenever the player cannot see the board. */
  #keepTime(): void {
    if (this.#card.open || document.hidden) this.#playing?.session.pause();
    else this.#playing?.session.resume();
  }
}
