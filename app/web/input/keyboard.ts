import type { Control, Controlled, Direction } from "./controls.js";
import { moveFocus } from "./focus.js";

/** By their place on the keyboard, whatever its layout. */
const MOVES: Partial<Record<string, Direction>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};

/** The letter on the key, or on a keyboard without Latin letters the one in its place. */
function nameOf({ key, code }: KeyboardEvent): string {
  const name = /^[!-~]+$/.test(key) && !code.startsWith("Digit") ? key : code.replace(/^(Key|Digit)/, "");
  return name.toLowerCase();
}

function inputOf(event: KeyboardEvent, controls: readonly Control[]): string | undefined {
  const name = nameOf(event);
  const control = controls.find(({ keys }) => keys.includes(name));
  const isOwn = control && !control.name.startsWith(":");
  return isOwn ? control.name : (MOVES[event.code] ?? MOVES[event.key] ?? control?.name);
}

/** Says whether the key was used. */
function press(event: KeyboardEvent, target: Controlled): boolean {
  const name = nameOf(event);
  const controls = target.controls();
  if (name === "escape" || (controls && name === "space" && event.shiftKey)) {
    if (!event.repeat) target.back();
    return true;
  }
  if (event.target instanceof HTMLTextAreaElement) return false;
  if (event.target instanceof HTMLInputElement && name !== "arrowup" && name !== "arrowdown") return false;
  // A key that is still held from the last move must not answer the card that follows.
  if (event.target instanceof HTMLButtonElement && (name === "space" || name === "enter")) return event.repeat;

  const input = controls ? inputOf(event, controls) : undefined;
  const direction = MOVES[event.code];
  if (input) {
    if (!event.repeat || input !== ":restart") target.give(input, event.repeat);
  } else if (!controls && direction) {
    if (!event.repeat || !(target.menu() instanceof HTMLDialogElement)) moveFocus(target.menu(), direction);
  } else if (!controls && !event.repeat) {
    target
      .menu()
      .querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(name)}"]`)
      ?.click();
  }
  // Left alone, these would scroll the page that frames the game.
  return Boolean(input ?? direction) || name === "space";
}

export function listenToKeys(target: Controlled): void {
  addEventListener("keydown", (event) => {
    if (!event.key || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event, target)) event.preventDefault();
  });
}
