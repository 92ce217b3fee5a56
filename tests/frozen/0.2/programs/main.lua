-- A game on the Lua binding of Gridwright 0.2. Run in the folder above this one, it prints bindings.txt.
-- usage: luajit programs/main.lua LIBRARY
local gridwright = require("gridwright")

local function say(...)
  local words = {}
  for i = 1, select("#", ...) do
    local word = select(i, ...)
    words[i] = word == nil and "none" or tostring(word)
  end
  print(table.concat(words, " "))
end

local function show(view)
  local screen = view.screen
  say("view", view.status, view.actions_used, view.turn, view.score, view.stars, view.can_undo, screen.x, screen.y, screen.width, screen.height)
end

local function read(name)
  local file = assert(io.open(name, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function find(list, test)
  for _, each in ipairs(list) do
    if test(each) then return each end
  end
  return nil
end

local runtime = gridwright.load((...))
local pond = runtime:open(function(name) return read("exported-game/" .. name) end)
say("game", pond.name, pond.author, table.concat(pond.ending, "/"), pond.level_count)
local game = runtime:open(read, "exported-pack/pack.json")
for number = 1, game.level_count do
  local level = game:level(number)
  say("level", level.name, "[" .. level.message .. "]", "[" .. level.chapter .. "]", #level.goal > 0, level.fingerprint, table.concat(level.solution, ","))
  say("numbers", level.width, level.height, level.minimum, level.three_stars, level.two_stars, level.turn_limit, level.seed, level.background, level.tick_seconds)
end

local play = game:play(2)
say("action", play.actions[8].name, play.actions[8].key, play:is_useful("right"), play:is_ticking())
local hero = find(play:entities(), function(each) return each.id == "hero" end)
local is_agent = find(play:components(hero.entity), function(each) return each == "agent" end) ~= nil
say("entity", hero.kind, hero.x, hero.y, is_agent, play:field(hero.entity, "health", "health"))
say("step", play:tick(), play:step("swap"), table.concat(play:messages(), "/"), play:step("right"))
local event = find(play:events(), function(each) return each.kind == "moved" and each.entity == hero.entity end)
say("event", event.other, event.from.x, event.from.y, event.to.x, event.to.y, event.text)
say("motion", play:advance(0.001))
play:advance(60)
local item = find(play:draw(), function(each) return each.shape == "sprite" and each.entity == hero.entity end)
local sprite = game:sprite(item.sprite)
say("item", item.transform[1], item.transform[4], item.transform[5], item.transform[6], item.colour, item.line_width, #item.points)
say("sprite", sprite.width, sprite.height, sprite.is_smooth, #sprite.pixels, #play:draw({ x = 0, y = 0, width = 1, height = 1 }) < #play:draw())
say("readout", find(play:readout(), function(each) return #each.name > 0 and each.value:find("5") end) ~= nil)
say("texts", play:state():find("gridwright-level", 1, true) ~= nil, play:transcript():find("gridwright-transcript", 1, true) ~= nil)
local saved = play:save()
say("back", play:restart(), play:undo())
play:restore(read("save.json"))
show(play:view())
play:restore(saved)
for _ = 1, 3 do play:step("right") end
show(play:view())
play:close()
local _, why = pcall(play.undo, play)
say("error", why.code == "bad_handle" and #why.message > 0)
game:close()
