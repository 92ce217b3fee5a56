// Exports pages, and plays them as a person would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.GRIDWRIGHT_BUILD;
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const scratch = mkdtempSync(join(tmpdir(), "gridwright-web-"));

const KEYS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", wait: "Space" };
process.on("exit", () => rmSync(scratch, { recursive: true, maxRetries: 5 }));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });

export function finish() {
  return browser.close();
}

export function gridwright(...words) {
  return execFileSync(join(BUILD, "gridwright"), words, { cwd: SOURCE, encoding: "utf8" });
}

/** How many attempts the editor's list of playtests shows, once it shows any. */
export async function attemptsInEditor(...files) {
  const report = join(scratch, "report.json");
  const env = {
    ...process.env,
    SDL_VIDEODRIVER: "x11",
    XDG_CONFIG_HOME: scratch,
    XDG_STATE_HOME: scratch,
    TMPDIR: scratch,
  };
  const words = ["-a", join(BUILD, "gridwright-editor"), ...files, "--no-guide", "--report", report];
  const editor = spawn("xvfb-run", words, { cwd: SOURCE, env, detached: true, stdio: "inherit" });
  const ended = once(editor, "exit");
  let attempts = 0;
  for (let tries = 0; tries < 600 && attempts === 0 && editor.exitCode === null; tries++) {
    await sleep(100);
    if (existsSync(report))
      attempts = Number(/"playtest_attempts": *(\d+)/.exec(readFileSync(report, "utf8"))?.[1] ?? 0);
  }
  if (editor.exitCode === null) process.kill(-editor.pid);
  await ended;
  return attempts;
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
  context.setDefaultTimeout(30_000);
  context.on("weberror", (error) => faults.push(error.error().stack));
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
