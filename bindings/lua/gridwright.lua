-- Gridwright's runtime for LuaJIT, as in LÖVE. It needs the library libgridwright.so or gridwright.dll.
-- The manual's page engines.md says where both go, and gridwright.h what each function does.
local ffi = require("ffi")

local INTERFACE_VERSION = 1
local TICK = -1

local DECLARATIONS = [[
typedef struct {
  int32_t width, height, minimum, three_stars, two_stars, turn_limit;
  uint32_t seed, background;
  float tick_seconds;
} GridwrightLevel;
typedef struct { int32_t status, actions_used, turn, score, stars, can_undo, x, y, width, height; } GridwrightView;
typedef struct { int32_t entity, x, y; } GridwrightEntity;
typedef struct { int32_t kind, entity, other, from_x, from_y, x, y; } GridwrightEvent;
typedef struct {
  int32_t shape, sprite;
  float a, b, c, d, x, y;
  int32_t first_point, point_count;
  float line_width;
  uint32_t colour;
  int32_t entity;
} GridwrightItem;
typedef struct { float x, y; } GridwrightPoint;
typedef struct { int32_t width, height, is_smooth; } GridwrightSprite;

int32_t gridwright_interface_version(void);
const char* gridwright_error(void);
int32_t gridwright_error_code(void);
int32_t gridwright_game_open(const char* name, const uint8_t* bytes, int32_t size);
const char* gridwright_game_next_file(int32_t game);
int32_t gridwright_game_add_file(int32_t game, const uint8_t* bytes, int32_t size);
int32_t gridwright_game_close(int32_t game);
const char* gridwright_game_text(int32_t game, int32_t which);
int32_t gridwright_level_count(int32_t game);
int32_t gridwright_level(int32_t game, int32_t level, GridwrightLevel* out);
const char* gridwright_level_text(int32_t game, int32_t level, int32_t which);
int32_t gridwright_play_open(int32_t game, int32_t level);
int32_t gridwright_play_close(int32_t play);
int32_t gridwright_action_count(int32_t play);
const char* gridwright_action_text(int32_t play, int32_t action, int32_t which);
int32_t gridwright_action_is_useful(int32_t play, int32_t action);
int32_t gridwright_step(int32_t play, int32_t action);
int32_t gridwright_undo(int32_t play);
int32_t gridwright_restart(int32_t play);
int32_t gridwright_is_ticking(int32_t play);
const char* gridwright_save(int32_t play);
int32_t gridwright_restore(int32_t play, const char* saved);
int32_t gridwright_view(int32_t play, GridwrightView* out);
const char* gridwright_play_text(int32_t play, int32_t which);
int32_t gridwright_entities(int32_t play, GridwrightEntity* out, int32_t capacity);
const char* gridwright_entity_text(int32_t play, int32_t entity, int32_t which);
const char* gridwright_field(int32_t play, int32_t entity, const char* component, const char* field);
int32_t gridwright_events(int32_t play, GridwrightEvent* out, int32_t capacity);
const char* gridwright_event_text(int32_t play, int32_t event);
int32_t gridwright_advance(int32_t play, float seconds);
int32_t gridwright_draw(int32_t play, int32_t x, int32_t y, int32_t width, int32_t height);
int32_t gridwright_draw_items(int32_t play, GridwrightItem* out, int32_t capacity);
int32_t gridwright_draw_points(int32_t play, GridwrightPoint* out, int32_t capacity);
int32_t gridwright_sprite(int32_t game, int32_t sprite, GridwrightSprite* out);
int32_t gridwright_sprite_pixels(int32_t game, int32_t sprite, uint8_t* out, int32_t capacity);
]]
-- Declarations outlast a module that is loaded again.
if not pcall(ffi.typeof, "GridwrightLevel") then ffi.cdef(DECLARATIONS) end

---@alias gridwright.ErrorCode "bad_handle"|"bad_argument"|"bad_file"|"not_loaded"|"no_memory"|"failed"
---@alias gridwright.Status "playing"|"won"|"lost"
---@alias gridwright.EventKind
---| "moved"|"created"|"removed"|"changed"|"blocked"|"hurt"|"teleported"|"picked_up"|"other"
---@alias gridwright.Shape "sprite"|"triangles"|"line"
---@alias gridwright.Motion "still"|"stepping"|"looping"
local CODES = { "bad_handle", "bad_argument", "bad_file", "not_loaded", "no_memory", "failed" }
local STATUSES = { "playing", "won", "lost" }
local EVENT_KINDS = { "moved", "created", "removed", "changed", "blocked", "hurt", "teleported", "picked_up", "other" }
local SHAPES = { "sprite", "triangles", "line" }
local MOTIONS = { "still", "stepping", "looping" }

---@class gridwright.Level
---@field name string
---@field message string Several have a line each.
---@field chapter string
---@field goal string What wins it and what loses it, in words.
---@field fingerprint string Changes with the board and the rules.
---@field solution string[] Names of actions. Empty if the export has none.
---@field width integer
---@field height integer
---@field minimum integer?
---@field three_stars integer? The most actions that earn them.
---@field two_stars integer?
---@field turn_limit integer?
---@field seed integer
---@field background integer 0xRRGGBBAA, or 0 if the art names none.
---@field tick_seconds number In a real-time game, the time from one `tick` to the next. Else 0.

---@class gridwright.Sprite
---@field width integer
---@field height integer
---@field is_smooth boolean If not, scale it without filtering.
---@field pixels string As `love.image.newImageData` takes them for "rgba8".

---In cells, from the board's top left corner, which is (0, 0).
---@class gridwright.Point
---@field x number
---@field y number

---@class gridwright.Rectangle: gridwright.Point
---@field width integer
---@field height integer

---@class gridwright.Action
---@field name string
---@field key string The one that the rules give it, or empty.

---@class gridwright.View
---@field status gridwright.Status
---@field actions_used integer
---@field turn integer
---@field score integer
---@field stars integer Of a win that can be held against the thresholds. Else 0.
---@field can_undo boolean
---@field screen gridwright.Rectangle The cells that a player should see.

---@class gridwright.Reading
---@field name string
---@field value string

---`x` and `y` are -1 if it is not on the board.
---@class gridwright.Entity: gridwright.Point
---@field entity integer It keeps this number while it lives.
---@field kind string Its appearance, such as "box".
---@field id string The designer's, or empty.

---@class gridwright.TurnEvent
---@field kind gridwright.EventKind
---@field entity integer
---@field other integer? What blocked it, hurt it or was picked up.
---@field from gridwright.Point
---@field to gridwright.Point
---@field text string The entity's kind; for "changed" the component and field; for "other" a verb.

---@class gridwright.Item
---@field shape gridwright.Shape
---@field sprite integer For `Game:sprite`, or -1.
---@field transform number[] a, b, c, d, x, y: (u, v) of a sprite's unit square goes to (a u + c v + x, b u + d v + y).
---@field points number[] x and y by turns, as LÖVE takes them: three points for each triangle, or those of a line.
---@field line_width number
---@field colour integer 0xRRGGBBAA. A sprite is multiplied by it.
---@field entity integer?

---What every function here raises when it fails.
---@class gridwright.Error
---@field code gridwright.ErrorCode
---@field message string

local Error = { __tostring = function(self) return self.message end }

local function fail(code, message) error(setmetatable({ code = code, message = message }, Error)) end

local function fail_as_told(c) fail(CODES[-c.gridwright_error_code()] or "failed", ffi.string(c.gridwright_error())) end

---@return integer
local function number(c, result)
  if result < 0 then fail_as_told(c) end
  return result
end

---@return string
local function text(c, result)
  if result == nil then fail_as_told(c) end
  return ffi.string(result)
end

---@return string[]
local function split(joined, mark)
  local parts = {}
  if joined == "" then return parts end
  for part in (joined .. mark):gmatch("(.-)" .. mark) do parts[#parts + 1] = part end
  return parts
end

---@return integer?
local function optional(value) return value ~= -1 and value or nil end

---Gives a table of what `convert` makes of each struct and its index from 0, but for those that it makes nil of.
local function list(c, name, fill, play, convert)
  local count = number(c, fill(play, nil, 0))
  local out, converted = ffi.new(name, count), {}
  number(c, fill(play, out, count))
  for index = 0, count - 1 do converted[#converted + 1] = convert(out[index], index) end
  return converted
end

---Has `close` called when the collector takes the result.
local function on_collection(close) return ffi.gc(ffi.new("char[1]"), close) end

---One level being played. `Game:play` starts one.
---@class gridwright.Play
---@field actions gridwright.Action[] Those on offer to a player.
---@field package c any
---@field package handle integer
---@field package game gridwright.Game Which it keeps open.
---@field package closer function
---@field package guard any
local Play = {}
Play.__index = Play

local function index_of(play, action)
  for index, offered in ipairs(play.actions) do
    if offered.name == action then return index - 1 end
  end
  fail("bad_argument", ('the level has no action "%s"'):format(tostring(action)))
end

---This and the next three say whether the play changed.
---@param action string
---@return boolean
function Play:step(action) return number(self.c, self.c.gridwright_step(self.handle, index_of(self, action))) == 1 end

---Time passes in a real-time game.
---@return boolean
function Play:tick() return number(self.c, self.c.gridwright_step(self.handle, TICK)) == 1 end

---@return boolean
function Play:undo() return number(self.c, self.c.gridwright_undo(self.handle)) == 1 end

---@return boolean
function Play:restart() return number(self.c, self.c.gridwright_restart(self.handle)) == 1 end

---Whether a real-time game's clock should run.
---@return boolean
function Play:is_ticking() return number(self.c, self.c.gridwright_is_ticking(self.handle)) == 1 end

---Whether the action is "wait", or would do something that waiting would not.
---@param action string
---@return boolean
function Play:is_useful(action)
  return number(self.c, self.c.gridwright_action_is_useful(self.handle, index_of(self, action))) == 1
end

---@return string
function Play:save() return text(self.c, self.c.gridwright_save(self.handle)) end

---Raises, and changes nothing, if it was saved from another level or another version of this one.
---@param saved string
function Play:restore(saved) number(self.c, self.c.gridwright_restore(self.handle, saved)) end

---@return gridwright.View
function Play:view()
  local view = ffi.new("GridwrightView") --[[@as any]]
  number(self.c, self.c.gridwright_view(self.handle, view))
  return {
    status = STATUSES[view.status + 1],
    actions_used = view.actions_used,
    turn = view.turn,
    score = view.score,
    stars = view.stars,
    can_undo = view.can_undo ~= 0,
    screen = { x = view.x, y = view.y, width = view.width, height = view.height },
  }
end

---Of the latest step.
---@return string[]
function Play:messages() return split(text(self.c, self.c.gridwright_play_text(self.handle, 0)), "\n") end

---Health, counters, what is carried and so on.
---@return gridwright.Reading[]
function Play:readout()
  local readings = {}
  for name, value in text(self.c, self.c.gridwright_play_text(self.handle, 1)):gmatch("([^\t\n]*)\t([^\n]*)") do
    readings[#readings + 1] = { name = name, value = value }
  end
  return readings
end

---The state, as a level file.
---@return string
function Play:state() return text(self.c, self.c.gridwright_play_text(self.handle, 2)) end

---The actions that stand, as a transcript file.
---@return string
function Play:transcript() return text(self.c, self.c.gridwright_play_text(self.handle, 3)) end

---@return gridwright.Entity[]
function Play:entities()
  local c = self.c
  return list(c, "GridwrightEntity[?]", c.gridwright_entities, self.handle, function(each)
    return {
      entity = each.entity,
      x = each.x,
      y = each.y,
      kind = text(c, c.gridwright_entity_text(self.handle, each.entity, 0)),
      id = text(c, c.gridwright_entity_text(self.handle, each.entity, 1)),
    }
  end)
end

---@param entity integer
---@return string[]
function Play:components(entity)
  return split(text(self.c, self.c.gridwright_entity_text(self.handle, entity, 2)), "\n")
end

---By the names in level files. Text comes as it is, and any other value as JSON.
---@param entity integer
---@param component string
---@param field string
---@return string
function Play:field(entity, component, field)
  return text(self.c, self.c.gridwright_field(self.handle, entity, component, field))
end

---What the latest step did, in order.
---@return gridwright.TurnEvent[]
function Play:events()
  local c = self.c
  return list(c, "GridwrightEvent[?]", c.gridwright_events, self.handle, function(event, index)
    return {
      kind = EVENT_KINDS[event.kind + 1] or "other",
      entity = event.entity,
      other = optional(event.other),
      from = { x = event.from_x, y = event.from_y },
      to = { x = event.x, y = event.y },
      text = text(c, c.gridwright_event_text(self.handle, index)),
    }
  end)
end

---Lets time pass for the picture alone. A step's start is shown until this is called.
---Gives "stepping" while the latest step is shown, and "looping" if only sprites animate.
---@param seconds number
---@return gridwright.Motion
function Play:advance(seconds) return MOTIONS[number(self.c, self.c.gridwright_advance(self.handle, seconds)) + 1] end

---What to draw of these cells, or else of the view's screen, back to front. Clip it to them.
---@param cells gridwright.Rectangle?
---@return gridwright.Item[]
function Play:draw(cells)
  local c = self.c
  cells = cells or self:view().screen
  number(c, c.gridwright_draw(self.handle, cells.x, cells.y, cells.width, cells.height))
  local count = number(c, c.gridwright_draw_points(self.handle, nil, 0))
  local all_points = ffi.new("GridwrightPoint[?]", count)
  number(c, c.gridwright_draw_points(self.handle, all_points, count))
  return list(c, "GridwrightItem[?]", c.gridwright_draw_items, self.handle, function(item)
    -- A later library may have more shapes.
    if not SHAPES[item.shape + 1] then return nil end
    local points = {}
    for index = 1, item.point_count do
      local point = all_points[item.first_point + index - 1]
      points[2 * index - 1], points[2 * index] = point.x, point.y
    end
    return {
      shape = SHAPES[item.shape + 1],
      sprite = item.sprite,
      transform = { item.a, item.b, item.c, item.d, item.x, item.y },
      points = points,
      line_width = item.line_width,
      colour = item.colour,
      entity = optional(item.entity),
    }
  end)
end

---The collector closes a play too, but cannot see how much memory that frees.
function Play:close() self.closer() end

---An exported pack or level. `Runtime:open` loads one.
---@class gridwright.Game
---@field name string
---@field author string
---@field ending string[] The messages after the last level.
---@field level_count integer
---@field package c any
---@field package handle integer
---@field package open table<integer, true> Its own handle and its plays', until they are closed.
---@field package closer function
---@field package guard any
local Game = {}
Game.__index = Game

---Gives a function that closes the handle if it and its game are still open. A close that failed in the collector
---would replace the message of an error on its way to the caller.
local function closer_of(close, handle, game, open)
  open[handle] = true
  return function()
    if open[handle] and open[game] then close(handle) end
    open[handle] = nil
  end
end

local function level_index(game, level)
  if type(level) ~= "number" or level % 1 ~= 0 or level < 1 or level > game.level_count then
    fail("bad_argument", "there is no level " .. tostring(level))
  end
  return level - 1
end

---@param level integer Counted from 1.
---@return gridwright.Level
function Game:level(level)
  local c, index = self.c, level_index(self, level)
  local found = ffi.new("GridwrightLevel") --[[@as any]]
  number(c, c.gridwright_level(self.handle, index, found))
  local function about(which) return text(c, c.gridwright_level_text(self.handle, index, which)) end
  return {
    name = about(0),
    message = about(1),
    chapter = about(2),
    solution = split(about(3), ","),
    fingerprint = about(4),
    goal = about(5),
    width = found.width,
    height = found.height,
    minimum = optional(found.minimum),
    three_stars = optional(found.three_stars),
    two_stars = optional(found.two_stars),
    turn_limit = optional(found.turn_limit),
    seed = found.seed,
    background = found.background,
    tick_seconds = found.tick_seconds,
  }
end

---@param level integer Counted from 1.
---@return gridwright.Play
function Game:play(level)
  local c = self.c
  local handle = number(c, c.gridwright_play_open(self.handle, level_index(self, level)))
  local closer = closer_of(c.gridwright_play_close, handle, self.handle, self.open)
  local play = { c = c, handle = handle, game = self, closer = closer, guard = on_collection(closer), actions = {} }
  for index = 1, number(c, c.gridwright_action_count(handle)) do
    play.actions[index] = {
      name = text(c, c.gridwright_action_text(handle, index - 1, 0)),
      key = text(c, c.gridwright_action_text(handle, index - 1, 1)),
    }
  end
  return setmetatable(play, Play)
end

---A number stands for the same pixels as long as the game is open, so make a texture of each once.
---@param sprite integer
---@return gridwright.Sprite
function Game:sprite(sprite)
  local c = self.c
  local found = ffi.new("GridwrightSprite") --[[@as any]]
  number(c, c.gridwright_sprite(self.handle, sprite, found))
  local size = 4 * found.width * found.height
  local out = ffi.new("uint8_t[?]", size)
  number(c, c.gridwright_sprite_pixels(self.handle, sprite, out, size))
  local pixels = ffi.string(out, size)
  return { width = found.width, height = found.height, is_smooth = found.is_smooth ~= 0, pixels = pixels }
end

---Closes its plays too.
function Game:close() self.closer() end

---The library, once it is loaded.
---@class gridwright.Runtime
---@field package c any
local Runtime = {}
Runtime.__index = Runtime

local function bytes_of(read, name)
  local bytes, why = read(name)
  if type(bytes) ~= "string" then fail("bad_file", name .. ": " .. tostring(why or "cannot be read")) end
  return bytes, #bytes
end

---Loads an export.
---@param read fun(name: string): string?, any Gives one of its files by name, or else nil and why.
---@param entry string? A pack's index, or the file of one level. "pack.json" unless it is given.
---@return gridwright.Game
function Runtime:open(read, entry)
  local c, open = self.c, {}
  entry = entry or "pack.json"
  local handle = number(c, c.gridwright_game_open(entry, bytes_of(read, entry)))
  local closer = closer_of(c.gridwright_game_close, handle, handle, open)
  local is_loaded, why = pcall(function()
    local folder = entry:match("^.*/") or ""
    while true do
      local name = text(c, c.gridwright_game_next_file(handle))
      if name == "" then return end
      number(c, c.gridwright_game_add_file(handle, bytes_of(read, folder .. name)))
    end
  end)
  if not is_loaded then
    closer()
    error(why, 0)
  end
  return setmetatable({
    c = c,
    handle = handle,
    open = open,
    closer = closer,
    guard = on_collection(closer),
    name = text(c, c.gridwright_game_text(handle, 0)),
    author = text(c, c.gridwright_game_text(handle, 1)),
    ending = split(text(c, c.gridwright_game_text(handle, 2)), "\n"),
    level_count = number(c, c.gridwright_level_count(handle)),
  }, Game)
end

local gridwright = {}
-- The collector may close a handle at any time, so a library is never unloaded.
local libraries = {} -- luacheck: ignore 241

---@param library string? Its path. Without one, the system looks where it looks for any library.
---@return gridwright.Runtime
function gridwright.load(library)
  local is_loaded, c = pcall(ffi.load, library or "gridwright")
  if not is_loaded then fail("failed", tostring(c)) end
  libraries[#libraries + 1] = c
  if c.gridwright_interface_version() < INTERFACE_VERSION then
    fail("failed", "the library is older than gridwright.lua")
  end
  return setmetatable({ c = c }, Runtime)
end

return gridwright
