-- The Lua binding. run.sh gives it the exported campaign, this folder and the library.
local gridwright = require("gridwright")

local campaign_folder, tests_folder, library = ...
local runtime = gridwright.load(library)

local function reader(folder)
  return function(name)
    local file, why = io.open(folder .. "/" .. name, "rb")
    if not file then return nil, why end
    local bytes = file:read("*a")
    file:close()
    return bytes
  end
end

local function shown(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, each in pairs(value) do parts[#parts + 1] = key .. "=" .. shown(each) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function equal(found, expected)
  if shown(found) ~= shown(expected) then error(shown(found) .. " is not " .. shown(expected), 2) end
end

local function fails(code, words, call, ...)
  local has_worked, why = pcall(call, ...)
  if has_worked or why.code ~= code or not tostring(why):find(words, 1, true) then error(shown(why), 2) end
end

local function find(list, key, value)
  for _, each in ipairs(list) do
    if each[key] == value then return each end
  end
  error("none has the " .. key .. " " .. value, 2)
end

do -- Each of the campaign's solutions wins.
  local game = runtime:open(reader(campaign_folder))
  assert(game.level_count >= 30)
  for number = 1, game.level_count do
    local solution, play = game:level(number).solution, game:play(number)
    for _, action in ipairs(solution) do assert(play:step(action)) end
    local view = play:view()
    equal({ view.status, view.stars, view.actions_used }, { "won", 3, #solution })
    play:close()
  end
end

do -- A piece glides, and its sprite has pixels.
  local game = runtime:open(reader(campaign_folder))
  local play = game:play(1)
  equal({ game:level(1).three_stars, game:level(1).two_stars }, { 22, 30 })
  local hero = find(play:entities(), "id", "hero").entity
  local function drawn() return find(play:draw(), "entity", hero) end
  local start = drawn().transform[5]
  play:step("right")
  equal(play:advance(0.03), "stepping")
  assert(drawn().transform[5] > start and drawn().transform[5] < start + 1)
  assert(play:advance(60) ~= "stepping")
  assert(math.abs(drawn().transform[5] - start - 1) < 0.001)
  local sprite = game:sprite(drawn().sprite)
  equal(#sprite.pixels, 4 * sprite.width * sprite.height)
  assert(sprite.pixels:find("[^%z]"))
  assert(#play:draw({ x = 0, y = 0, width = 1, height = 1 }) < #play:draw())
end

do -- All that a game and a play tell, with text that is not ASCII.
  local game = runtime:open(reader(tests_folder), "sample/pack.json")
  equal({ game.name, game.author, game.ending }, { "Ёж 🦔", "Café", { "Конец", "終" } })
  local level, play = game:level(1), game:play(1)
  equal({ level.name, level.message, level.chapter, level.solution }, { "Нора", "Go → east.", "Début", {} })
  equal({ level.width, level.height, level.turn_limit, level.seed, level.tick_seconds }, { 5, 2, 50, 4e9, 0.5 })
  assert(level.minimum == nil and level.goal:find("exit"))
  equal(play.actions[8], { name = "sing", key = "Q" })
  equal({ play:is_useful("left"), play:is_useful("right"), play:undo() }, { false, true, false })
  local hero, key = find(play:entities(), "id", "ёж"), find(play:entities(), "kind", "key")
  equal({ hero.x, hero.y, hero.kind }, { 1, 1, "human" })
  assert(table.concat(play:components(key.entity), " "):find("key"))
  equal(play:field(key.entity, "key", "key_id"), "clé")
  local shapes = find(play:draw(), "shape", "triangles")
  assert(#shapes.points > 0 and #shapes.points % 6 == 0 and shapes.sprite == -1)

  assert(play:step("right"))
  equal(find(play:events(), "kind", "moved"), {
    kind = "moved", entity = hero.entity, from = { x = 1, y = 1 }, to = { x = 2, y = 1 }, text = "human",
  })
  assert(play:step("pick_up"))
  equal(find(play:events(), "kind", "picked_up").other, key.entity)
  assert(find(play:readout(), "name", "Carrying").value:find("key"))
  assert(play:step("sing"))
  equal(play:messages(), { "Ля ♪" })
  assert(play:is_ticking() and play:tick())
  equal({ play:view().turn, play:view().can_undo }, { 4, true })
  equal(play:view().screen, { x = 0, y = 0, width = 5, height = 2 })
  assert(play:transcript():find(level.fingerprint, 1, true) and play:state():find("ёж"))

  local saved, state = play:save(), play:state()
  assert(play:restart() and play:state() ~= state)
  assert(play:undo() and play:state() == state)
  local other = game:play(1)
  other:restore(saved)
  equal(other:state(), state)

  fails("bad_argument", "no level 2", game.level, game, 2)
  fails("bad_argument", "no level 0", game.play, game, 0)
  fails("bad_argument", "jump", play.step, play, "jump")
  fails("bad_argument", "clé", play.field, play, key.entity, "clé", "x")
  fails("bad_file", "the saved play", play.restore, play, "{")
  other:close()
  other:close()
  fails("bad_handle", "no open play", other.undo, other)
  fails("bad_handle", "no open play", other.save, other)
  game:close()
  fails("bad_handle", "no open play", play.undo, play)
end

fails("bad_file", "ёж.json", runtime.open, runtime, function() return "{" end, "ёж.json")
fails("bad_file", "No such file", runtime.open, runtime, reader(tests_folder))
fails("failed", "nothing.so", gridwright.load, tests_folder .. "/nothing.so")

do -- The collector closes what is dropped, and leaves open the game of a play that is not.
  local play = runtime:open(reader(tests_folder), "sample/pack.json"):play(1)
  local dropped = play.game:play(1).handle
  collectgarbage()
  assert(play:step("right"))
  equal(play.c.gridwright_undo(dropped), -1)
end
