
-- Added to the end of the example's main.lua: presses a key in each frame, and ends at an error.
do
  local presses = ("right z down left down down right e right right up f right right right up up right return escape")
    :gmatch("%S+")
  local update = love.update

  function love.update(seconds)
    love.event.push("keypressed", presses() or "escape")
    update(seconds)
  end

  function love.errorhandler(message) print(debug.traceback(tostring(message))) end
end
