// Plays an exported pack in a terminal. usage: node play.js PACK_FOLDER

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { Runtime } from "gridwright";

/** @type {Record<string, string>} */
const LETTERS = { agent: "@", human: "@", wall: "#", floor: ".", box: "$" };

/**
 * A game's text must not steer the terminal.
 * @param {string} text
 */
const say = (text) => console.log(text.replace(/[^\P{Cc}\n]/gu, " "));

/** @param {import("gridwright").Play} play */
function show(play) {
  const { screen, actionsUsed } = play.view();
  const rows = Array.from({ length: screen.height }, () => Array(screen.width).fill(" "));
  for (const { x, y, kind } of play.entities()) {
    const row = rows[y - screen.y];
    const under = row?.[x - screen.x];
    const letter = LETTERS[kind] ?? kind.charAt(0);
    if (row && under && under !== "@" && (letter !== "." || under === " ")) row[x - screen.x] = letter;
  }
  for (const line of [...rows.map((row) => row.join("")), ...play.messages()]) say(line);
  say(`${actionsUsed} used. Type ${play.actions.map(({ name }) => name).join(", ")}, undo or restart.`);
}

const folder = process.argv[2] ?? ".";
const wasm = await readFile(createRequire(import.meta.url).resolve("gridwright/gridwright.wasm"));
const game = await (await Runtime.load(wasm)).open((name) => readFile(join(folder, name)));

/** @param {number} index */
function start(index) {
  const { name, message } = game.level(index);
  say(`${name}\n${message}`);
  const started = game.play(index);
  show(started);
  return started;
}

let level = 0;
let play = start(level);
for await (const line of createInterface({ input: process.stdin })) {
  for (const word of line.split(/[\s,]+/)) {
    if (play.actions.some(({ name }) => name === word)) play.step(word);
    else if (word === "undo") play.undo();
    else if (word === "restart") play.restart();
  }
  show(play);
  const { status, actionsUsed, stars } = play.view();
  if (status === "lost") say("Lost.");
  if (status !== "won") continue;
  say(`Won in ${actionsUsed} actions, with ${stars} stars.`);
  play.close();
  if (++level === game.levelCount) process.exit(0);
  play = start(level);
}
