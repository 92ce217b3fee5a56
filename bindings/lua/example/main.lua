-- Plays an exported pack. Beside this file, put gridwright.lua, the library, and the pack as the folder "levels".
local Board = require("board")
local gridwright = require("gridwright")

local KEYS = {
  up = "up", down = "down", left = "left", right = "right",
  e = "pick_up", f = "use_key", space = "wait", x = "action",
}
local MARGIN = 16

local game ---@type gridwright.Game
local level ---@type gridwright.Level
local play ---@type gridwright.Play
local board ---@type Board
local keys ---@type table<string, string>
local number, since_tick, title_font, font

local function start(next_number)
  if play then play:close() end
  number, since_tick = next_number, 0
  level, play, keys = game:level(number), game:play(number), {}
  for _, action in ipairs(play.actions) do
    for key, name in pairs(KEYS) do
      if name == action.name and not keys[key] then keys[key] = name end
    end
    if action.key ~= "" then keys[action.key:lower()] = action.name end
  end
end

function love.load()
  -- A library cannot be loaded from inside a .love file, so it then lies beside that.
  local source = love.filesystem.getSource()
  local is_packed = love.filesystem.isFused() or source:match("%.love$")
  local folder = is_packed and love.filesystem.getSourceBaseDirectory() or source
  local runtime = gridwright.load(folder .. (jit.os == "Windows" and "/gridwright.dll" or "/libgridwright.so"))
  game = runtime:open(love.filesystem.read, "levels/pack.json")
  board = Board.new(game)
  title_font, font = love.graphics.newFont(22), love.graphics.newFont(14)
  love.graphics.setBackgroundColor(0.11, 0.12, 0.15)
  love.keyboard.setKeyRepeat(true)
  start(1)
end

function love.keypressed(key)
  if keys[key] then
    play:step(keys[key])
  elseif key == "z" then
    play:undo()
  elseif key == "r" then
    play:restart()
  elseif key == "return" and play:view().status == "won" then
    print(("%s: won in %d actions."):format(level.name, play:view().actions_used))
    start(number % game.level_count + 1)
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(seconds)
  if play:is_ticking() then
    since_tick = since_tick + seconds
    if since_tick >= level.tick_seconds then
      since_tick = since_tick % level.tick_seconds
      play:tick()
    end
  end
  play:advance(seconds)
end

local function status_text()
  local view = play:view()
  if view.status == "won" then return ("Won, with %d of 3 stars. Enter goes on."):format(view.stars) end
  if view.status == "lost" then return "Lost. Z undoes, and R restarts." end
  local parts = { "Actions: " .. view.actions_used }
  for _, reading in ipairs(play:readout()) do parts[#parts + 1] = reading.name .. ": " .. reading.value end
  for _, message in ipairs(play:messages()) do parts[#parts + 1] = message end
  return table.concat(parts, "     ")
end

local function help_text()
  local parts = {}
  for key, name in pairs(keys) do
    if key ~= name then parts[#parts + 1] = key:gsub("^.", string.upper) .. ": " .. name:gsub("_", " ") end
  end
  table.sort(parts)
  return "Arrows: move     " .. table.concat(parts, "     ") .. "     Z: undo     R: restart"
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  local inner = width - 2 * MARGIN
  love.graphics.setColor(1, 1, 1)
  love.graphics.printf(level.name, title_font, MARGIN, MARGIN, inner, "center")
  love.graphics.printf(status_text(), font, MARGIN, height - 60, inner, "center")
  love.graphics.setColor(0.7, 0.73, 0.8)
  love.graphics.printf(level.message ~= "" and level.message or level.goal, font, MARGIN, 48, inner, "center")
  love.graphics.printf(help_text(), font, MARGIN, height - 36, inner, "center")
  board:draw(play, level.background, MARGIN, 90, inner, height - 164)
end
