import { button, type Child, counted, element, named, status } from "../dom.js";
import type { Playtest } from "../saved/playtest.js";

function download(playtest: Playtest): string {
  const { id, name } = playtest.player();
  const stem = [playtest.title, name ?? id.slice(0, 6)]
    .map((part) => [...part].slice(0, 30).join(""))
    .join("-")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  const link = element("a", "");
  link.download = `${stem.toLowerCase() || "game"}.playtest.json`;
  link.href = URL.createObjectURL(new Blob([playtest.text(), "\n"], { type: "application/json" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

/** Says what is recorded, and lets the player save, copy or erase it. */
export function recordCard(playtest: Playtest, on: { close: () => void; erase: () => void }): Child[] {
  const count = playtest.attempts().length;
  const said = status("small");
  const box = Object.assign(element("textarea", ""), { readOnly: true, hidden: true, rows: 4 });
  const name = Object.assign(element("input", ""), { value: playtest.player().name ?? "", maxLength: 60 });
  name.addEventListener("input", () => playtest.rename(name.value));

  const save = (): void => {
    // A frame may forbid downloads, and does not say so.
    said.textContent = `Look for ${download(playtest)} in your downloads. If it is not there, copy the text instead.`;
  };
  const copy = async (): Promise<void> => {
    box.value = playtest.text();
    try {
      await navigator.clipboard.writeText(box.value);
      said.textContent = "Copied. Paste it into a message to the designer.";
    } catch {
      box.hidden = false;
      box.focus();
      box.select();
      said.textContent = "This browser would not copy it. Copy all the text in the box.";
    }
  };
  const choices = [button("primary first", save, "Save as a file"), button("", () => void copy(), "Copy as text")];
  for (const each of choices) each.disabled = count === 0;

  return [
    element("h2", "", "Your playtest"),
    element(
      "p",
      "",
      "This page records each attempt at a level: your moves, undos, restarts and pauses, with their times. ",
      "Nothing is sent anywhere. To show the designer, save it or copy it and pass it on.",
    ),
    element("p", "tally", `${counted(count, "attempt")} so far`),
    !playtest.store.isLasting &&
      element("p", "small warning", "This browser is not keeping it. Save it before you leave."),
    element("label", "", "Your name, if you like", name),
    said,
    named(box, "The playtest as text"),
    element("div", "choices in-a-row", ...choices, button("", on.erase, "Erase"), button("first", on.close, "Close")),
  ];
}

/** Its button that erases is in the middle of the screen, away from a finger that was on Erase or Close. */
export function eraseCard(on: { keep: () => void; erase: () => void }): Child[] {
  return [
    element("h2", "", "Erase your playtest?"),
    element("p", "", "This erases your name, your attempts and your place in the level. Your stars stay."),
    element("div", "choices", button("warning", on.erase, "Really erase"), button("primary first", on.keep, "Keep it")),
  ];
}

/** For those who stop before the ending. */
export function recordOffer(open: () => void): HTMLElement {
  const words = element("p", "small", "Stuck, or done for now? The designer would like to see how you played.");
  return element("div", "offer", words, button("", open, "Your playtest"));
}
