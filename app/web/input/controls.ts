import type { Action } from "../../../bindings/javascript/src/index.js";

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** An action that is no direction, with its keys in lower case. The first is shown on its button. */
export interface Control {
  name: string;
  label: string;
  keys: string[];
}

/** What the keyboard and gamepads drive. */
export interface Controlled {
  /** Those of the level, if the board has the input. Else a menu has it. */
  controls(): readonly Control[] | undefined;
  /** The actions for a gamepad's buttons, the handiest first. */
  padActions(): string[];
  give(input: string, isRepeat: boolean): void;
  /** Opens the menu, or leaves it. */
  back(): void;
  /** Where the focus may move. */
  menu(): HTMLElement;
}

const USUAL_KEYS = new Map([
  ["action", ["x", "space", "enter"]],
  ["pick_up", ["e"]],
  ["use_key", ["f"]],
  ["wait", ["space"]],
]);

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A game's own actions come first, and so have the first claim on a key. One that is left with none gets a digit. */
export function controlsOf(actions: readonly Action[]): Control[] {
  const usual = [...USUAL_KEYS.keys()];
  const taken = new Set<string>();
  const controls = actions
    .filter(({ name }) => !DIRECTIONS.some((direction) => direction === name))
    .sort((a, b) => usual.indexOf(a.name) - usual.indexOf(b.name))
    .map(({ name, key }) => {
      const wanted = new Set([key.toLowerCase(), ...(USUAL_KEYS.get(name) ?? [])]);
      const keys = [...wanted].filter((each) => each && !taken.has(each));
      for (const each of keys) taken.add(each);
      return { name, label: capitalised(name.replaceAll("_", " ")), keys };
    });
  const digits = [..."1234567890"].filter((digit) => !taken.has(digit));
  for (const { keys } of controls) if (keys.length === 0) keys.push(...digits.splice(0, 1));
  const free = (...keys: string[]): string[] => keys.filter((key) => !taken.has(key));
  return [
    ...controls,
    { name: ":undo", label: "Undo", keys: free("z", "u", "backspace") },
    { name: ":restart", label: "Restart", keys: free("r") },
  ];
}
