import { GridwrightError, Runtime } from "../../bindings/javascript/src/index.js";
import { App } from "./app.js";
import { unpack } from "./bundle.js";
import { element, reasonOf } from "./dom.js";
import { listenToGamepads } from "./input/gamepad.js";
import { listenToKeys } from "./input/keyboard.js";
import { Store } from "./saved/store.js";

async function start(root: HTMLElement): Promise<void> {
  const bundle = await unpack(document.getElementById("gridwright-data")?.textContent ?? "");
  const runtime = await Runtime.load(bundle.read("gridwright.wasm"));
  const game = await runtime.open(bundle.read, bundle.entry);
  const app = new App(root, game, bundle.title, bundle.spotActions, new Store(bundle.id));
  listenToKeys(app);
  listenToGamepads(app);
  // A frame gets no keys until it has the focus.
  addEventListener("pointerdown", () => window.focus());
}

const root = document.getElementById("game") ?? document.body;
addEventListener("error", ({ error }: { error: unknown }) => {
  if (error instanceof GridwrightError)
    root.replaceChildren(element("p", "notice", `The game has stopped: ${error.message}\nReload the page to go on.`));
});
start(root).catch((error: unknown) => {
  const advice = "The file may be incomplete, or this browser older than 2023.";
  root.replaceChildren(element("p", "notice", `This game could not start: ${reasonOf(error)}\n${advice}`));
});
