import type { Direction } from "./controls.js";

const FIRST_SWIPE_PX = 22;
/** A finger that goes on takes more steps, but a flick is one step however long it is. */
const FURTHER_SWIPE_PX = 56;
const FLICK_MS = 280;
const FIRST_REPEAT_MS = 350;
const REPEAT_MS = 140;

export function listenToSwipes(area: HTMLElement, onSwipe: (direction: Direction) => void): void {
  let from: PointerEvent | undefined;
  let swipedAt: number | undefined;
  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target as Element).closest("button")) return;
    [from, swipedAt] = [event, undefined];
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (from?.pointerId !== event.pointerId) return;
    if (swipedAt !== undefined && event.timeStamp - swipedAt < FLICK_MS) from = event;
    const [x, y] = [event.clientX - from.clientX, event.clientY - from.clientY];
    if (Math.hypot(x, y) < (swipedAt === undefined ? FIRST_SWIPE_PX : FURTHER_SWIPE_PX)) return;
    from = event;
    swipedAt ??= event.timeStamp;
    if (Math.abs(x) > Math.abs(y)) onSwipe(x > 0 ? "right" : "left");
    else onSwipe(y > 0 ? "down" : "up");
  });
  // Chromium would take a flick for a fling, and the next tap for its end.
  area.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  area.addEventListener("lostpointercapture", () => (from = undefined));
}

/** Acts as soon as it is pressed, and again while it is held. It leaves the keys with the board. */
export function listenToPresses(button: HTMLElement, repeats: boolean, onPress: (isRepeat: boolean) => void): void {
  let timer: number | undefined;
  const repeat = (): void => {
    if (!button.isConnected) return;
    onPress(true);
    timer = window.setTimeout(repeat, REPEAT_MS);
  };
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    clearTimeout(timer);
    onPress(false);
    // Only now, or a tap on which a slow turn is played would count as held.
    if (repeats) timer = window.setTimeout(repeat, FIRST_REPEAT_MS);
  });
  for (const end of ["pointerup", "pointerleave", "pointercancel"])
    button.addEventListener(end, () => clearTimeout(timer));
  // The click that follows a touch would land on whatever card the press had opened.
  button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // From a keyboard or a screen reader.
  button.addEventListener("click", (event) => {
    if (event.detail === 0) onPress(false);
  });
}
