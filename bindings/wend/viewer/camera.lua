-- What part of the world is in view. y grows downwards.
local LEAST_ZOOM, MOST_ZOOM, LEAST_SPAN, MARGIN = 1e-7, 1e5, 10, 1.08

---@class wend.Camera
---@field x number The point of the world in the middle.
---@field y number
---@field zoom number Points of the screen to a unit of the world.
---@field width number Of the screen's part that shows the world.
---@field height number
local Camera = {}
Camera.__index = Camera

---@param zoom number
---@return number
local function limited(zoom) return math.max(LEAST_ZOOM, math.min(zoom, MOST_ZOOM)) end

---@param screen_x number
---@param screen_y number
---@return number x
---@return number y
function Camera:to_world(screen_x, screen_y)
  return self.x + (screen_x - self.width / 2) / self.zoom, self.y + (screen_y - self.height / 2) / self.zoom
end

---@param area number[] Left, top, right, bottom.
---@param roomy boolean Whether to leave a margin, and not to close in on a lone agent.
function Camera:fit(area, roomy)
  local width, height = area[3] - area[1], area[4] - area[2]
  if roomy then width, height = math.max(width, LEAST_SPAN) * MARGIN, math.max(height, LEAST_SPAN) * MARGIN end
  self.x, self.y = (area[1] + area[3]) / 2, (area[2] + area[4]) / 2
  self.zoom = limited(math.min(self.width / width, self.height / height))
end

---Drags the world by a distance on the screen.
---@param dx number
---@param dy number
function Camera:pan(dx, dy) self.x, self.y = self.x - dx / self.zoom, self.y - dy / self.zoom end

---Keeps what is at that point of the screen there.
---@param screen_x number
---@param screen_y number
---@param factor number
function Camera:zoom_at(screen_x, screen_y, factor)
  local dx, dy = screen_x - self.width / 2, screen_y - self.height / 2
  self:pan(-dx, -dy)
  self.zoom = limited(self.zoom * factor)
  self:pan(dx, dy)
end

---Makes the screen draw in world units.
---@param screen wend.Screen
function Camera:apply(screen)
  local left, top = self:to_world(0, 0)
  screen:look(left, top, self.zoom)
end

---@return wend.Camera
return function() return setmetatable({ x = 0, y = 0, zoom = 1, width = 1, height = 1 }, Camera) end
