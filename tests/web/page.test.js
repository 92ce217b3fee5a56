import assert from "node:assert/strict";
import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as web from "./driver.js";

const { button, choose, hasUsed, inputsOf, savePlaytest, sees, type, visit } = web;
const CLOUDHERD = "assets/templates/cloudherd";
const [NAVY, GREY, YELLOW, RED] = ["000080", "808080", "ffff00", "ff0000"];
const cloudherd = web.exportPage("cloudherd", CLOUDHERD);
const solutions = web.solutionsOf(CLOUDHERD);
after(web.finish);

test("keys play the example to its end, and the command line and the editor read the playtest", async (t) => {
  const page = await visit(t, cloudherd);
  await sees(page, "Nothing is sent anywhere");
  await page.keyboard.press("Enter");
  await type(page, ["KeyD", "z", "KeyD", "r"]);
  for (const solution of solutions) {
    await type(page, solution);
    await sees(page, "It cannot be done in fewer");
    await page.keyboard.press("n");
  }
  await sees(page, "The end");
  await sees(page, "36 of 36");

  await choose(page, "Your playtest");
  await page.getByLabel("Your name").pressSequentially("wasd n");
  await page.keyboard.press("Escape");
  const playtest = await savePlaytest(page);
  assert.match(playtest.file, /cloudherd-wasd-n\.playtest\.json$/);
  assert.equal(playtest.attempts.length, solutions.length);
  assert.equal(inputsOf(playtest.attempts[0]), `right :undo right :restart ${solutions[0].join(" ")}`);

  await t.test("gridwright playtests", () => {
    const lines = web.gridwright("playtests", CLOUDHERD, playtest.file, "--json").trim().split("\n");
    const levels = lines.map((line) => JSON.parse(line));
    assert.deepEqual(
      levels.map(({ won, gave_up, older }) => [won, gave_up, older]),
      solutions.map(() => [1, 0, []]),
    );
    assert.match(JSON.stringify(levels[0].players), /wasd n/);
  });
  await t.test("the editor", async (inner) => {
    // The editor keeps a playtest in the game's folder.
    const copy = join(web.scratch, "cloudherd");
    cpSync(join(web.SOURCE, CLOUDHERD), copy, { recursive: true });
    assert.equal(await web.attemptsInEditor(inner, copy, playtest.file), solutions.length);
  });
});

test("a finger plays the example to its end on a phone", async (t) => {
  const page = await visit(t, cloudherd, web.PHONE);
  const act = await web.finger(page);
  await button(page, "Play").tap();
  await button(page, "Right").tap();
  await hasUsed(page, 1);
  await button(page, "Undo").tap();
  await hasUsed(page, 0);
  for (const solution of solutions) {
    await hasUsed(page, 0);
    for (const action of solution) await act(action);
    await button(page, solution === solutions.at(-1) ? "Finish" : "Next level").tap();
  }
  await sees(page, "36 of 36");
  assert.equal(await page.getByRole("img", { name: "The board" }).count(), 1);
});

test("on a small phone, either way up, a slip erases nothing and what the playtest says is in view", async (t) => {
  const page = await visit(t, cloudherd, web.PHONE);
  await choose(page, "Play");
  await type(page, ["right", "Escape"]);
  await choose(page, "Levels");
  for (const [width, height] of [
    [375, 667],
    [667, 375],
  ]) {
    await page.setViewportSize({ width, height });
    await choose(page, "Your playtest");
    const pressed = [await button(page, "Erase").boundingBox(), await button(page, "Close").boundingBox()];
    await choose(page, "Erase");
    const really = await button(page, "Really erase").boundingBox();
    for (const { y } of pressed) assert.ok(really.y + really.height <= y, `${width} by ${height}`);
    await choose(page, "Keep it");
    await sees(page, "1 attempt so far");
    await Promise.all([page.waitForEvent("download"), choose(page, "Save as a file")]);
    await sees(page, "in your downloads");
    assert.equal(await page.getByRole("dialog").evaluate((card) => card.scrollHeight - card.clientHeight), 0);
    await choose(page, "Close");
  }
});

test("the last level says so before it leads back to a skipped one, and offers the playtest", async (t) => {
  const page = await visit(t, cloudherd);
  await choose(page, "Levels");
  await page.locator(".tile").last().press("Enter");
  await type(page, solutions.at(-1));
  await sees(page, "That was the last level. You have 11 earlier levels left");
  await button(page, "Back to level 1").waitFor();
  assert.equal((await savePlaytest(page)).attempts.length, 1);
  await sees(page, "1 of 12 solved");
});

test("a small screen frames a fenced puzzle, until something is outside the fence", async (t) => {
  const levels = [".....", "#####", "#P.G#", "#####", "....."].map((row) => `......${row}......`).join("\n");
  const file = web.smallGame("fenced", { rules: "up [ > Player | Wall | ] -> [ | Wall | Player ]", levels });
  const page = await visit(t, file, { viewport: { width: 368, height: 667 } });
  const hasCellsOf = (size) =>
    page.waitForFunction((wanted) => Math.abs(document.querySelector(".board").height / 5 - wanted) < 3, size);
  await choose(page, "Play");
  await hasCellsOf(60);
  await type(page, ["up"]);
  await hasCellsOf(20);
});

test("no quick key is lost while pieces glide, and a reload keeps stars and the attempt in hand", async (t) => {
  const page = await visit(t, cloudherd, { reducedMotion: "no-preference" });
  await choose(page, "Play");
  await type(page, solutions[0]);
  await choose(page, "Next level");
  await type(page, solutions[1].slice(0, 3));
  await page.reload();
  await sees(page, "3 of 36");
  await choose(page, "Continue");
  await hasUsed(page, 3);
  await type(page, solutions[1].slice(3));
  await choose(page, "Levels");
  await sees(page, "Morning dew");
  assert.equal(await page.getByRole("img", { name: "3 of 3 stars" }).count(), 2);
  await page.keyboard.press("Escape");
  const { attempts } = await savePlaytest(page);
  assert.deepEqual(attempts.map(inputsOf), [
    solutions[0].join(" "),
    [...solutions[1].slice(0, 3), ":pause", ":resume", ...solutions[1].slice(3)].join(" "),
  ]);

  await choose(page, "Your playtest");
  await choose(page, "Erase");
  await choose(page, "Really erase");
  await page.reload();
  await sees(page, "6 of 36");
  await choose(page, "Your playtest");
  await sees(page, "0 attempts");
});

test("two tabs lose no attempt, and damaged storage does no harm", async (t) => {
  const first = await visit(t, cloudherd);
  await choose(first, "Play");
  await type(first, ["right", "Escape"]);
  const second = await web.openTab(first.context(), web.scratchFile("blank.html", ""));
  await web.hasStored(second, '"right"');
  await second.goto(first.url());
  await choose(second, "Continue");
  await type(second, ["up", "Escape"]);
  await web.hasStored(first, '"up"');
  await type(first, ["Escape", "down", "Escape"]);
  const { attempts } = await savePlaytest(first);
  const moves = attempts.map((attempt) => inputsOf(attempt).replace(/ :\w+/g, ""));
  assert.deepEqual(moves.sort(), ["right down", "right up"]);

  await second.close();
  await type(first, ["Escape"]);
  await choose(first, "Title");
  await first.evaluate(() =>
    Object.keys(localStorage).forEach((key, i) => localStorage.setItem(key, i % 2 ? "{" : "7")),
  );
  await first.reload();
  await choose(first, "Play");
  await hasUsed(first, 0);
});

test("it plays in a frame that is denied storage and the clipboard, and does not scroll its host", async (t) => {
  const frame = `<iframe sandbox="allow-scripts" src="cloudherd.html" width="700" height="560"></iframe>`;
  const page = await visit(t, web.scratchFile("host.html", `<!doctype html><body style="height: 9000px">${frame}`));
  const game = page.frameLocator("iframe");
  await sees(game, "This browser is not saving");
  await button(game, "Play").click();
  await type(page, ["down", "wait", "z", "z", ...solutions[0]]);
  await choose(game, "Levels");
  await sees(game, "1 of 12 solved");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.keyboard.press("Escape");
  await choose(game, "Your playtest");
  await choose(game, "Copy as text");
  await sees(game, "Copy all the text in the box");
  assert.equal(JSON.parse(await game.getByLabel("The playtest as text").inputValue()).attempts.length, 1);
});

test("a gamepad works the menus and the board", async (t) => {
  const before = () => {
    window.pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  };
  const page = await visit(t, cloudherd, { before });
  const press = (...inputs) =>
    page.evaluate(async (all) => {
      const { pad } = window;
      for (const input of all) {
        if (Array.isArray(input)) pad.axes = input;
        else pad.buttons[input].pressed = true;
        await new Promise(requestAnimationFrame);
        pad.axes = [0, 0];
        for (const each of pad.buttons) each.pressed = false;
        await new Promise(requestAnimationFrame);
      }
    }, inputs);
  const [a, b, start] = [0, 1, 9];
  const pad = { up: 12, down: 13, left: 14, right: 15 };
  await sees(page, "Cloudherd");
  await press(a, [0.9, 0.1]);
  await hasUsed(page, 1);
  await press(b, start);
  await sees(page, "Resume");
  await press(b, ...solutions[0].map((action) => pad[action]));
  await sees(page, "It cannot be done in fewer");
  await press(b, pad.right, a);
  await page.getByRole("heading", { name: "3 Duck!" }).waitFor();
});

test("names and messages stay text, own actions have keys, and games do not mix", async (t) => {
  const text = `</script><img src=x onerror="document.title='run'">{{data}}&amp;`;
  const level = JSON.parse(readFileSync(join(web.SOURCE, "levels/01-first-steps.json"), "utf8"));
  const rules = ["action hop Q", "[ hop agent ] -> [ agent ] message <b>Hop</b>"];
  const file = web.scratchFile("odd.json", JSON.stringify({ ...level, name: text, message: text, rules }));
  const other = await visit(t, cloudherd);
  await choose(other, "Play");
  const page = await web.openTab(other.context(), web.exportPage("odd", file));
  await choose(page, "Play");
  assert.equal(await page.locator(".story").textContent(), text);
  assert.equal(await page.getByRole("heading").textContent(), `1 ${text}`);
  assert.equal(await button(page, "Hop").textContent(), "HopQ");
  await type(page, ["q"]);
  await sees(page, "<b>Hop</b>");
  await type(page, ["z", ...level.solution.map((action) => ({ pick_up: "e", use_key: "f" })[action] ?? action)]);
  await choose(page, "Finish");
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.title(), text);
  assert.deepEqual(
    (await savePlaytest(page)).attempts.map((attempt) => attempt.level),
    [text],
  );
});

test("a PuzzleScript game has its author, messages and ending", async (t) => {
  const source = "examples/puzzlescript/moonflowers.txt";
  const page = await visit(t, web.exportPage("moonflowers", source));
  await sees(page, "by Gridwright");
  await choose(page, "Play");
  await sees(page, "Moonflowers open only by lantern light.");
  for (const solution of web.solutionsOf(source)) {
    await type(page, solution);
    await sees(page, "Solved!");
    await page.keyboard.press("n");
  }
  await sees(page, "Good night.");
});

test("a real-time game ticks by itself", async (t) => {
  const game = {
    prelude: "realtime_interval 0.02",
    rules: "[ stationary Player ] -> [ right Player ]",
    levels: "P...G",
  };
  const page = await visit(t, web.smallGame("clock", game));
  await choose(page, "Play");
  await choose(page, "Finish");
  const { attempts } = await savePlaytest(page);
  assert.deepEqual(
    attempts[0].inputs.map(([, ...rest]) => rest),
    [[":tick", 4]],
  );
});

test("screens flick and a camera follows, with no seam or blur at an odd pixel ratio", async (t) => {
  const options = { viewport: { width: 333, height: 500 }, deviceScaleFactor: 1.37 };
  const page = await visit(t, web.smallGame("wide", { levels: `#P${".".repeat(28)}G` }), options);
  await choose(page, "Play");
  await web.showsColours(page, NAVY, GREY, RED);
  await type(page, Array(27).fill("right"));
  await web.showsColours(page, NAVY, YELLOW, RED);

  const rooms = await web.openTab(
    page.context(),
    web.smallGame("rooms", { prelude: "flickscreen 3x1", levels: "#P...G" }),
  );
  await choose(rooms, "Play");
  await web.showsColours(rooms, NAVY, GREY, RED);
  await type(rooms, ["right", "right"]);
  await web.showsColours(rooms, NAVY, YELLOW, RED);
});

test("the campaign's page is under 2 MB, a level has the buttons that it uses, and a loss can be taken back", async (t) => {
  // Its levels keep their stars without a search.
  const campaign = web.exportPage("campaign", "levels", "--plain", "--max-states", "1");
  const page = await visit(t, campaign);
  const buttons = () => page.locator(".actions button:visible").allTextContents();
  await choose(page, "Play");
  assert.deepEqual(await buttons(), ["Pick upE", "Use keyF", "UndoZ", "RestartR"]);
  await type(page, ["Escape"]);
  await choose(page, "Levels");
  assert.equal(await page.locator(".tile").count(), 30);
  await page.getByRole("button", { name: "Against the clock" }).press("Enter");
  assert.ok(!(await buttons()).includes("Use keyF"));
  const { turn_limit: limit } = JSON.parse(readFileSync(join(web.SOURCE, "levels/05-against-the-clock.json"), "utf8"));
  await type(page, Array(limit).fill("wait"));
  await sees(page, "That didn’t work");
  await choose(page, "Undo");
  await sees(page, /^Turns left 1$/);
  await page.setViewportSize({ width: 667, height: 375 });
  await type(page, ["Escape"]);
  await choose(page, "Levels");
  await page.locator(".tile").last().press("Enter");
  assert.equal(await page.locator(".brief .goal").evaluate((goal) => goal.scrollHeight - goal.clientHeight), 0);
  const [goal, board] = [await page.locator(".brief .goal").boundingBox(), await page.locator(".arena").boundingBox()];
  assert.ok(goal.y + goal.height <= board.y + 1, "on a phone held sideways, the goal is above the board");
  const { size } = statSync(campaign);
  assert.ok(size < 2_000_000, `it has ${size} bytes`);
});

test("a page takes up what release 0.2 left in the browser's storage", async (t) => {
  const frozen = (name) => readFileSync(join(web.SOURCE, "tests/frozen/0.2", name), "utf8");
  const before = `if (location.protocol === "file:") Object.assign(localStorage, ${frozen("browser-storage.json")});`;
  const page = await visit(t, web.exportPage("frozen", "tests/frozen/0.2/project"), { before });
  await sees(page, "5 of 9");
  const { player, attempts } = await savePlaytest(page);
  const playtest = JSON.parse(frozen("quarry.playtest.json"));
  assert.deepEqual([player, attempts], [playtest.player, playtest.attempts]);
  await choose(page, "Continue");
  await hasUsed(page, 2);
  await type(page, ["right"]);
  await button(page, "Finish").waitFor();
});
