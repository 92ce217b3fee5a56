// Every element is made here, and a string only ever becomes a text node.

export type Child = Node | string | false | undefined;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** Gives it the name that a screen reader says. */
export function named<Made extends Element>(made: Made, name: string, role?: string): Made {
  made.setAttribute("aria-label", name);
  if (role) made.setAttribute("role", role);
  return made;
}

/** A screen reader says its text whenever that changes. */
export function status(className: string): HTMLElement {
  const made = element("p", className);
  made.setAttribute("role", "status");
  return made;
}

export function keyCap(key: string): Child {
  if (!key) return undefined;
  const made = element("kbd", "", key);
  made.setAttribute("aria-hidden", "true");
  return made;
}

const ICONS = {
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-3",
  restart: "M19 4v5h-5M18.7 9A7.5 7.5 0 1019 14.5",
  check: "M5 13l5 5 9-11",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
};

export function icon(name: keyof typeof ICONS, className = ""): SVGElement {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", `icon icon-${name} ${className}`);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", ICONS[name]);
  return picture;
}

export function stars(earned: number): HTMLElement {
  const three = [1, 2, 3].map((star) => icon("star", star <= earned ? "earned" : ""));
  return named(element("span", "stars", ...three), `${earned} of 3 stars`, "img");
}

/** A name such as "Level 3" needs no number before it. */
export function numbered(name: string, index: number): Child[] {
  const number = String(index + 1);
  return name.split(" ").includes(number) ? [name] : [element("span", "number", number), " ", name];
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
