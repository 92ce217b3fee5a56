// Exports pages, and plays them as a person would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.GRIDWRIGHT_BUILD;
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const scratch = mkdtempSync(join(tmpdir(), "gridwright-web-"));

/** Only a failing test waits this long. */
const PATIENCE_MS = 120_000;
const KEYS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", wait: "Space" };
process.on("exit", () => rmSync(scratch, { recursive: true, maxRetries: 5 }));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // A frame in a process of its own may miss the first click or key.
  args: ["--disable-gpu", "--disable-site-isolation-trials"],
});

export function finish() {
  return browser.close();
}

export function gridwright(...words) {
  return execFileSync(join(BUILD, "gridwright"), words, { cwd: SOURCE, encoding: "utf8", stdio: "pipe" });
}

/** Gives a function that starts programs. They are stopped after the test, the last first. */
function starter(t) {
  const stops = [];
  t.after(async () => {
    for (const stop of stops) await stop();
  });
  return (program, words, options = {}) => {
    const child = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"], ...options });
    const ended = once(child, "exit");
    stops.unshift(() => {
      child.kill(options.killSignal);
      return ended;
    });
    return child;
  };
}

/** How many attempts the editor's list of playtests shows, once it shows any. */
export async function attemptsInEditor(t, ...files) {
  const start = starter(t);
  // The server finds a free display by itself, so tests that run beside this one cannot take the same.
  const server = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]);
  const { value: display } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  assert.ok(display, "Xvfb did not start");
  const report = join(scratch, "report.json");
  const folders = { XDG_CONFIG_HOME: scratch, XDG_STATE_HOME: scratch, TMPDIR: scratch };
  const env = { ...process.env, ...folders, DISPLAY: `:${display}`, SDL_VIDEODRIVER: "x11" };
  const words = [...files, "--no-guide", "--report", report];
  const editor = start(join(BUILD, "gridwright-editor"), words, { cwd: SOURCE, env, killSignal: "SIGKILL" });
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    assert.equal(editor.exitCode ?? editor.signalCode, null, "the editor has ended");
    const shown = existsSync(report) && /"playtest_attempts": *([1-9]\d*)\D/.exec(readFileSync(report, "utf8"));
    if (shown) return Number(shown[1]);
  }
  return 0;
}

export function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

export function exportPage(name, ...words) {
  const page = join(scratch, `${name}.html`);
  gridwright("export", ...words, "--web", "-o", page);
  return page;
}

export function solutionsOf(source) {
  const folder = join(mkdtempSync(join(scratch, "pack-")), "pack");
  const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  gridwright("export", source, "-o", folder);
  return read("pack.json").levels.map((name) => read(name).solution);
}

/** Opens it in a fresh profile. The test fails if the page logs an error or asks for anything. */
export async function visit(t, file, { before, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 800, height: 600 },
    reducedMotion: "reduce",
    ...options,
  });
  const faults = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (error) => {
    faults.push(error.error().stack);
    t.diagnostic(faults.at(-1));
    // Or the test would wait out its patience.
    void context.close();
  });
  context.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => /^(file:.*\.html$|blob:|data:)/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  return openTab(context, file);
}

export async function openTab(context, file) {
  const page = await context.newPage();
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** Waits for what another tab has stored, which takes a while to arrive. */
export function hasStored(page, text) {
  return page.waitForFunction((wanted) => Object.values(localStorage).join().includes(wanted), text, { polling: 20 });
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** With the keyboard, which is quicker to drive than a pointer. */
export function choose(page, name) {
  return button(page, name).press("Enter");
}

export async function type(page, actions) {
  for (const action of actions) await page.keyboard.press(KEYS[action] ?? action);
}

/** Gives a function that takes an action with a finger: by a swipe, or by its button. */
export async function finger(page) {
  // A busy machine can be so slow to lift the finger that a button would repeat.
  await page.evaluate(() => (window.setTimeout = () => 0));
  const session = await page.context().newCDPSession(page);
  const touch = (kind, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type: kind, touchPoints });
  return async (action) => {
    const step = { up: [0, -40], down: [0, 40], left: [-40, 0], right: [40, 0] }[action];
    if (!step) return page.getByRole("button", { name: action.replace("_", " ") }).tap();
    await Promise.all([
      touch("touchStart", { x: 195, y: 380 }),
      touch("touchMove", { x: 195 + step[0], y: 380 + step[1] }),
      touch("touchEnd"),
    ]);
  };
}

export function sees(page, text) {
  return page.getByText(text).first().waitFor();
}

export function hasUsed(page, actions) {
  return sees(page, new RegExp(`^Actions ${actions}$`));
}

/** From any screen that has the button. */
export async function savePlaytest(page) {
  await choose(page, "Your playtest");
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "Save as a file")]);
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  await choose(page, "Close");
  return { file, ...JSON.parse(readFileSync(file, "utf8")) };
}

export function inputsOf(attempt) {
  return attempt.inputs.map(([, name]) => name).join(" ");
}

/** A PuzzleScript game in plain colours, in which the red player walks to the yellow goal. */
export function smallGame(name, { prelude = "", rules = "", levels }) {
  const sections = {
    OBJECTS: "Background\n#000080\n\nWall\n#808080\n\nGoal\n#ffff00\n\nPlayer\n#ff0000",
    LEGEND: ". = Background\n# = Wall\nG = Goal\nP = Player",
    SOUNDS: "",
    COLLISIONLAYERS: "Background\nGoal\nPlayer, Wall",
    RULES: rules,
    WINCONDITIONS: "all Player on Goal",
    LEVELS: levels,
  };
  const text = Object.entries(sections).map(([heading, body]) => `${heading}\n\n${body}\n`);
  return exportPage(
    name,
    scratchFile(`${name}.txt`, [prelude, "", ...text].join("\n")),
    "--allow",
    "unknown,unsolvable",
  );
}

/** Waits until the board shows just these colours. */
export function showsColours(page, ...colours) {
  return page.waitForFunction(
    (wanted) => {
      const canvas = document.querySelector(".board");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const seen = [...new Set(new Uint32Array(data.buffer))].map((pixel) => {
        const bytes = new Uint8Array(Uint32Array.of(pixel).buffer);
        return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
      });
      return seen.sort().join() === wanted;
    },
    colours
      .map((colour) => `${colour}ff`)
      .sort()
      .join(),
  );
}
