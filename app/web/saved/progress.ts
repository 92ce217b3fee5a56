import type { Level, View } from "../../../bindings/javascript/src/index.js";
import type { Store } from "./store.js";

export interface Best {
  stars: number;
  actions: number;
}

/** The best win of each level. A level that the designer changes starts afresh. */
export class Progress {
  constructor(
    private readonly store: Store,
    readonly levels: readonly Level[],
  ) {}

  best(level: Level): Best | undefined {
    const { stars, actions } = this.store.read(`best:${level.fingerprint}`);
    return typeof stars === "number" && typeof actions === "number" ? { stars, actions } : undefined;
  }

  addWin(level: Level, { stars, actionsUsed: actions }: View): void {
    const best = this.best(level);
    if (!best || stars > best.stars || (stars === best.stars && actions < best.actions))
      this.store.write(`best:${level.fingerprint}`, { stars, actions });
  }

  /** The first unsolved level from this one on, going round. */
  unsolved(from = 0): number | undefined {
    const open = this.levels.flatMap((level, index) => (this.best(level) ? [] : [index]));
    return open.find((index) => index >= from) ?? open[0];
  }

  totals(): { solved: number; stars: number; starsOnOffer: number } {
    const bests = this.levels.flatMap((level) => this.best(level) ?? []);
    return {
      solved: bests.length,
      stars: bests.reduce((sum, best) => sum + best.stars, 0),
      starsOnOffer: 3 * this.levels.filter((level) => level.threeStars !== undefined).length,
    };
  }
}
