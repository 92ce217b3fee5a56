import { type Controlled, DIRECTIONS } from "./controls.js";
import { moveFocus } from "./focus.js";

// Buttons of the standard layout.
const [A, B, X, Y, LEFT_BUMPER, RIGHT_BUMPER, LEFT_TRIGGER, RIGHT_TRIGGER] = [0, 1, 2, 3, 4, 5, 6, 7];
const [START, UP, DOWN, LEFT, RIGHT] = [9, 12, 13, 14, 15];
const FOR_ACTIONS = [A, RIGHT_BUMPER, LEFT_BUMPER, RIGHT_TRIGGER, LEFT_TRIGGER];
const FIRST_REPEAT_MS = 280;
const REPEAT_MS = 140;

/** The left stick counts as the pad. It must come well back before it counts again, or it would chatter. */
function pressedOn(pad: Gamepad, held: ReadonlyMap<number, number>): number[] {
  const pressed = pad.buttons.flatMap((button, index) => (button.pressed ? [index] : []));
  const [x = 0, y = 0] = pad.axes;
  const leans = [
    [UP, -y],
    [DOWN, y],
    [LEFT, -x],
    [RIGHT, x],
  ] as const;
  const lean =
    leans.find(([button, amount]) => held.has(button) && amount > 0.4) ??
    leans.find(([, amount]) => amount > 0.6 && amount === Math.max(Math.abs(x), Math.abs(y)));
  return lean ? [...pressed, lean[0]] : pressed;
}

function press(button: number, isRepeat: boolean, target: Controlled): void {
  const direction = DIRECTIONS[button - UP];
  document.body.classList.add("gamepad");
  if (target.controls()) {
    const input = direction ?? { [B]: ":undo", [X]: "wait" }[button];
    const once = button === Y ? ":restart" : target.padActions()[FOR_ACTIONS.indexOf(button)];
    if (input) target.give(input, isRepeat);
    else if (once && !isRepeat) target.give(once, false);
    else if (button === START && !isRepeat) target.back();
  } else if (direction) {
    moveFocus(target.menu(), direction);
  } else if (!isRepeat && (button === B || button === START)) {
    target.back();
  } else if (!isRepeat && button === A) {
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.click();
    else moveFocus(target.menu(), "down");
  }
}

export function listenToGamepads(target: Controlled): void {
  /** When each held button next repeats. */
  const held = new Map<number, number>();
  const poll = (now: number): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    if (pads.length > 0) requestAnimationFrame(poll);
    else addEventListener("gamepadconnected", () => requestAnimationFrame(poll), { once: true });
    const pressed = new Set(pads.flatMap((pad) => pressedOn(pad, held)));
    for (const button of held.keys()) if (!pressed.has(button)) held.delete(button);
    for (const button of pressed) {
      const due = held.get(button);
      if (due !== undefined && now < due) continue;
      held.set(button, now + (due === undefined ? FIRST_REPEAT_MS : REPEAT_MS));
      press(button, due !== undefined, target);
    }
  };
  try {
    poll(performance.now());
  } catch {
    // A frame may be denied gamepads.
  }
}
