import type { Direction } from "./controls.js";

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** Moves the focus to the nearest button or field that lies that way. */
export function moveFocus(menu: HTMLElement, direction: Direction): void {
  const all = [...menu.querySelectorAll<HTMLElement>("button:enabled, input")].filter((each) => each.offsetParent);
  const from = all.find((each) => each === document.activeElement)?.getBoundingClientRect();
  if (!from) return all[0]?.focus();
  const [dx, dy] = STEPS[direction];
  let nearest: HTMLElement | undefined;
  let least = Infinity;
  for (const each of all) {
    const to = each.getBoundingClientRect();
    const x = (to.left + to.right - from.left - from.right) / 2;
    const y = (to.top + to.bottom - from.top - from.bottom) / 2;
    const along = x * dx + y * dy;
    const aside = dx ? Math.abs(y) - (from.height + to.height) / 2 : Math.abs(x) - (from.width + to.width) / 2;
    const distance = Math.round(along + Math.max(0, aside) * (dx ? 8 : 0.5));
    const isBeyond = along > (dx ? from.width + to.width : from.height + to.height) / 2 - 8;
    if (isBeyond && distance < least) [nearest, least] = [each, distance];
  }
  nearest?.focus();
}
