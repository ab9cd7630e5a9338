-- From the plane that a map's objects lie in to the picture that its editor draws, and back. Both are in pixels.
local core = require "wend.core"

---That of an isometric map. Any other map has none, since its plane is its picture.
---@class wend.Projection
---@field spread number How far right the picture goes for a pixel along x. It goes down by a half.
---@field origin number Where the plane's origin is, along the top of the picture.

local projection = {}

---@param tile_width number
---@param tile_height number
---@param rows integer The map's height in tiles.
---@return wend.Projection
function projection.isometric(tile_width, tile_height, rows)
  return { spread = tile_width / tile_height / 2, origin = math.floor((rows + 0.0) * tile_width / 2) }
end

---@param view? wend.Projection
---@param dx number
---@param dy number
---@return number dx
---@return number dy
function projection.offset_to_screen(view, dx, dy)
  if not view then return dx, dy end
  return (dx - dy) * view.spread, (dx + dy) / 2
end

---@param view? wend.Projection
---@param dx number
---@param dy number
---@return number dx
---@return number dy
function projection.offset_from_screen(view, dx, dy)
  if not view then return dx, dy end
  local across = dx / view.spread / 2
  return dy + across, dy - across
end

---@param view? wend.Projection
---@param x number
---@param y number
---@return number x
---@return number y
function projection.to_screen(view, x, y)
  x, y = projection.offset_to_screen(view, x, y)
  return x + (view and view.origin or 0), y
end

---@param view? wend.Projection
---@param x number
---@param y number
---@return number x
---@return number y
function projection.from_screen(view, x, y)
  return projection.offset_from_screen(view, x - (view and view.origin or 0), y)
end

---Exact at right angles, and the same on every machine.
---@param radians number
---@return number cos
---@return number sin
local function cos_sin(radians)
  local cos, sin = core.cos(radians), core.sin(radians)
  return math.abs(cos) < 1e-12 and 0 or cos, math.abs(sin) < 1e-12 and 0 or sin
end

---@alias wend.Frame fun(dx: number, dy: number): number, number

---Tiled turns an object in the picture, which skews it in an isometric plane.
---@param view? wend.Projection
---@param x number
---@param y number
---@param radians number
---@return wend.Frame place Turns an offset about x and y.
function projection.frame(view, x, y, radians)
  local cos, sin = cos_sin(radians)
  if not view or sin == 0 then
    return function(dx, dy) return x + dx * cos - dy * sin, y + dx * sin + dy * cos end
  end
  return function(dx, dy)
    dx, dy = projection.offset_to_screen(view, dx, dy)
    dx, dy = projection.offset_from_screen(view, dx * cos - dy * sin, dx * sin + dy * cos)
    return x + dx, y + dy
  end
end

return projection
