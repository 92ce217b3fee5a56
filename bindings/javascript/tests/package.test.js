// Installs the packed package as a user would. GRIDWRIGHT_BUILD names the build folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const build = process.env.GRIDWRIGHT_BUILD;
const folder = mkdtempSync(join(tmpdir(), "gridwright-npm-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, options, input) => execFileSync(program, options, { cwd: folder, encoding: "utf8", input });

writeFileSync(join(folder, "package.json"), '{"type": "module"}');
run("npm", ["install", "--offline", "--no-audit", run(join(root, "scripts/pack-npm"), [build]).trim()]);
run(join(build, "gridwright"), ["export", join(root, "levels"), "-o", "pack/", "--atlas"]);

const { resolve } = createRequire(join(folder, "game.js"));
const { Runtime, GridwrightError } = await import(pathToFileURL(resolve("gridwright")));
const wasm = readFileSync(resolve("gridwright/gridwright.wasm"));
const runtime = await Runtime.load(wasm);
const read = (name) => readFileSync(join(folder, "pack", name));
const game = await runtime.open((name) => readFileSync(join(folder, name)), "pack/pack.json");
const fails = (code, text) => (error) =>
  error instanceof GridwrightError && error.code === code && text.test(error.message);

test("the campaign's solutions win in the minimum, with three stars", () => {
  assert.equal(game.levelCount, 30);
  for (let index = 0; index < game.levelCount; ++index) {
    const { name, solution, minimum } = game.level(index);
    const play = game.play(index);
    for (const action of solution) assert.ok(play.step(action), name);
    const { status, actionsUsed, stars } = play.view();
    assert.deepEqual({ status, actionsUsed, stars }, { status: "won", actionsUsed: minimum, stars: 3 }, name);
    assert.deepEqual(JSON.parse(play.transcript()).actions, solution);
    play.close();
  }
});

test("a play is read, undone, restarted, saved and restored", () => {
  const play = game.play(0);
  const agent = () => play.entities().find(({ entity }) => play.components(entity).includes("agent"));
  const [start, first] = [agent(), game.level(0).solution[0]];
  assert.ok(play.isUseful(first));
  assert.ok(!play.isTicking());
  play.step(first);
  const [moved, saved] = [agent(), play.save()];
  assert.notDeepEqual(moved, start);
  assert.equal(play.field(moved.entity, "position", "x"), String(moved.x));
  const { from, to } = play.events().find(({ kind, entity }) => kind === "moved" && entity === moved.entity);
  assert.deepEqual([from.x, from.y, to.x, to.y], [start.x, start.y, moved.x, moved.y]);
  assert.ok(play.undo());
  assert.deepEqual(agent(), start);
  assert.ok(!play.undo());
  play.restore(saved);
  assert.deepEqual(agent(), moved);
  assert.ok(play.restart());
  assert.deepEqual(agent(), start);
  assert.throws(() => game.play(1).restore(saved), GridwrightError);
});

test("the draw list has a sprite for the agent, which glides", () => {
  const play = game.play(0);
  play.step(game.level(0).solution[0]);
  const { entity, from, to } = play.events().find(({ kind }) => kind === "moved");
  const drawn = () => play.draw().find((item) => item.entity === entity && item.shape === "sprite");
  const before = drawn().transform;
  assert.equal(play.advance(0.01), "stepping");
  play.advance(60);
  const { transform, sprite } = drawn();
  assert.deepEqual(
    [4, 5].map((part) => Math.round(transform[part] - before[part])),
    [to.x - from.x, to.y - from.y],
  );
  const { width, height, pixels } = game.sprite(sprite);
  assert.equal(pixels.length, 4 * width * height);
  assert.ok(pixels.some(Boolean));
});

test("bad input is an error with a code and a message, and the runtime goes on", async () => {
  const broken = (name) => (name.startsWith("02") ? read(name).subarray(0, 100) : read(name));
  await assert.rejects(runtime.open(broken), fails("bad_file", /02-loading-bay\.json/));
  const deep = Buffer.from("[".repeat(1_000_000));
  await assert.rejects(
    runtime.open(() => deep, "é.json"),
    fails("bad_file", /é\.json/),
  );
  for (const index of [30, -1, 0.5, NaN, 2 ** 32])
    assert.throws(() => game.play(index), fails("bad_argument", /level/));
  const play = game.play(0);
  assert.throws(() => play.components(undefined), fails("bad_argument", /entity undefined/));
  assert.throws(() => play.field(1.5, "position", "x"), fails("bad_argument", /entity 1.5/));
  assert.throws(() => game.sprite(undefined), fails("bad_argument", /sprite undefined/));
  assert.throws(() => play.step("fly"), fails("bad_argument", /fly/));
  play.close();
  assert.throws(() => play.undo(), fails("bad_handle", /no open play/));
  assert.throws(() => play.save(), fails("bad_handle", /no open play/));
  assert.equal(game.play(0).view().status, "playing");
});

test("the module asks nothing of its host", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(wasm)), []);
});

test("the example is played to a win", () => {
  const { solution } = game.level(0);
  const output = run("node", ["node_modules/gridwright/example/play.js", "pack"], `${solution.join(" ")}\n`);
  assert.match(output, /@[^]*Won in 16 actions, with 3 stars\.\nLoading bay/);
});

test("the types accept a right call and refuse a wrong one", () => {
  const source = `import type { Game } from "gridwright";
    export const stars = (game: Game): number => game.play(0).view().stars;
    // @ts-expect-error
    export const wrong = (game: Game) => game.play(0).step(1);`;
  writeFileSync(join(folder, "game.ts"), source);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  assert.equal(
    run("node", [tsc, "--noEmit", "--strict", "--module", "nodenext", "--skipDefaultLibCheck", "game.ts"]),
    "",
  );
});
