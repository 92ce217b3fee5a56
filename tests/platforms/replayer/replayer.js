// Does what main.cpp does, through the JavaScript package. usage: node replayer.js PACKAGE_FOLDER GAMES [--time]

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, games, isTimed] = process.argv.slice(2);
const { Runtime } = await import(pathToFileURL(`${folder}/dist/index.js`));
const runtime = await Runtime.load(readFileSync(`${folder}/dist/gridwright.wasm`));

const digest = (text) => Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;

function give(play, input) {
  if (input === "?") return digest(play.state());
  if (input === ":tick") return play.tick();
  if (input === ":undo") return play.undo();
  return input === ":restart" ? play.restart() : play.step(input);
}

const lines = readFileSync(games, "utf8").split("\n");
let taken = 0;
for (let i = 0; i + 1 < lines.length; i += 2) {
  const game = await runtime.open(() => Buffer.from(lines[i]), "level.json");
  const play = game.play(0);
  const inputs = lines[i + 1].split(" ").filter(Boolean);
  const start = performance.now();
  const results = inputs.map((input) => give(play, input));
  taken += performance.now() - start;
  if (!isTimed) console.log([game.level(0).fingerprint, ...results.map((each) => (+each).toString(16))].join(" "));
  game.close();
}
if (isTimed) console.log(taken / 1000);
