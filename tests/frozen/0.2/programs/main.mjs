// A game on the JavaScript package of Gridwright 0.2. Run in the folder above this one, it prints bindings.txt.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { GridwrightError, Runtime } from "gridwright";

const say = (...words) => console.log(words.map((word) => String(word ?? "none")).join(" "));
const show = ({ status, actionsUsed, turn, score, stars, canUndo, screen }) =>
  say("view", status, actionsUsed, turn, score, stars, canUndo, screen.x, screen.y, screen.width, screen.height);

const runtime = await Runtime.load(await readFile(createRequire(import.meta.url).resolve("gridwright/gridwright.wasm")));
const pond = await runtime.open((name) => readFile(`exported-game/${name}`));
say("game", pond.name, pond.author, pond.ending.join("/"), pond.levelCount);
const game = await runtime.open((name) => readFile(name), "exported-pack/pack.json");
for (let i = 0; i < game.levelCount; i++) {
  const level = game.level(i);
  say("level", level.name, `[${level.message}]`, `[${level.chapter}]`, level.goal.length > 0, level.fingerprint, level.solution.join(","));
  say("numbers", level.width, level.height, level.minimum, level.threeStars, level.twoStars, level.turnLimit, level.seed, level.background, level.tickSeconds);
}

const play = game.play(1);
say("action", play.actions[7].name, play.actions[7].key, play.isUseful("right"), play.isTicking());
const hero = play.entities().find((each) => each.id === "hero");
say("entity", hero.kind, hero.x, hero.y, play.components(hero.entity).includes("agent"), play.field(hero.entity, "health", "health"));
say("step", play.tick(), play.step("swap"), play.messages().join("/"), play.step("right"));
const event = play.events().find((each) => each.kind === "moved" && each.entity === hero.entity);
say("event", event.other, event.from.x, event.from.y, event.to.x, event.to.y, event.text);
say("motion", play.advance(0.001));
play.advance(60);
const item = play.draw().find((each) => each.shape === "sprite" && each.entity === hero.entity);
const sprite = game.sprite(item.sprite);
say("item", item.transform[0], item.transform[3], item.transform[4], item.transform[5], item.colour, item.lineWidth, item.points.length);
say("sprite", sprite.width, sprite.height, sprite.isSmooth, sprite.pixels.length, play.draw({ x: 0, y: 0, width: 1, height: 1 }).length < play.draw().length);
say("readout", play.readout().some((each) => each.name.length > 0 && each.value.includes("5")));
say("texts", play.state().includes("gridwright-level"), play.transcript().includes("gridwright-transcript"));
const saved = play.save();
say("back", play.restart(), play.undo());
play.restore(await readFile("save.json", "utf8"));
show(play.view());
play.restore(saved);
for (let i = 0; i < 3; i++) play.step("right");
show(play.view());
play.close();
try {
  play.undo();
} catch (error) {
  say("error", error instanceof GridwrightError && error.code === "bad_handle");
}
game.close();
