-- Draws a play's draw list. A game can take this file as it is.

---@class Board
---@field game gridwright.Game
---@field images table<integer, any> By the numbers of their sprites.
local Board = {}
Board.__index = Board

---@param game gridwright.Game
function Board.new(game) return setmetatable({ game = game, images = {} }, Board) end

local function set_colour(colour)
  local function part(shift) return bit.band(bit.rshift(colour, shift), 255) / 255 end
  love.graphics.setColor(part(24), part(16), part(8), part(0))
end

function Board:image(number)
  if not self.images[number] then
    local sprite = self.game:sprite(number)
    local image = love.graphics.newImage(love.image.newImageData(sprite.width, sprite.height, "rgba8", sprite.pixels))
    image:setFilter("linear", sprite.is_smooth and "linear" or "nearest")
    self.images[number] = image
  end
  return self.images[number]
end

local place = love.math.newTransform()

---The points go to pixels here, since LÖVE would smooth a scaled line's edges over whole cells.
---@param item gridwright.Item
---@param cell number Its side in pixels.
function Board:draw_item(item, cell)
  set_colour(item.colour)
  local points = {}
  for index, length in ipairs(item.points) do points[index] = length * cell end
  if item.shape == "sprite" then
    local image = self:image(item.sprite)
    local a, b, c, d, x, y = unpack(item.transform)
    place:setMatrix(a * cell, c * cell, 0, x * cell, b * cell, d * cell, 0, y * cell, 0, 0, 1, 0, 0, 0, 0, 1)
    love.graphics.draw(image, place:scale(1 / image:getWidth(), 1 / image:getHeight()))
  elseif item.shape == "triangles" then
    for first = 1, #points, 6 do love.graphics.polygon("fill", unpack(points, first, first + 5)) end
  else
    love.graphics.setLineWidth(item.line_width * cell)
    love.graphics.line(points)
  end
end

---Draws it as large as fits in a part of the window.
---@param play gridwright.Play
---@param background integer The level's.
function Board:draw(play, background, left, top, width, height)
  local screen = play:view().screen
  local cell = math.max(1, math.floor(math.min(width / screen.width, height / screen.height)))
  local across, down = screen.width * cell, screen.height * cell
  left, top = left + math.floor((width - across) / 2), top + math.floor((height - down) / 2)
  love.graphics.push("all")
  love.graphics.setScissor(left, top, across, down)
  set_colour(background)
  love.graphics.rectangle("fill", left, top, across, down)
  love.graphics.translate(left - screen.x * cell, top - screen.y * cell)
  love.graphics.setLineJoin("bevel")
  for _, item in ipairs(play:draw(screen)) do self:draw_item(item, cell) end
  love.graphics.pop()
end

return Board
