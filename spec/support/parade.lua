-- A box of agents that marches east over a map 100 cells by 50, and measures of its shape. Lengths are in cells.
local wend = require "wend"

local Parade = {}
Parade.__index = Parade

-- Options: map (a function that builds on the grid, or false for no grid), side, cell, and agent (settings).
local function new(options)
  local cell, side = options.cell or 1, options.side or 5
  local grid = options.map ~= false and wend.grid { width = 100, height = 50, cell = cell } or nil
  if options.map then options.map(grid) end
  local world = wend.world { grid = grid, agent = options.agent }
  local self = setmetatable({ world = world, grid = grid, cell = cell, agents = {}, offsets = {} }, Parade)
  for at = 1, side * side do
    local x, y = 1.2 * ((at - 1) % side - (side - 1) / 2), 1.2 * (math.floor((at - 1) / side) - (side - 1) / 2)
    local speed = 3 + (at - 1) * 7 % 9 / 2
    self.offsets[at] = { x = x, y = y }
    self.agents[at] = world:spawn {
      x = (10 + x) * cell, y = (25.5 + y) * cell, speed = speed * cell, radius = 0.4 * cell,
    }
  end
  self.group = world:group(self.agents)
  return self
end

function Parade:position(at)
  local x, y = self.agents[at]:position()
  return x / self.cell, y / self.cell
end

-- The furthest that any is from its place in the box that fits best, in spacings; that box's middle; its angle.
function Parade:shape()
  local count, mean_x, mean_y, cos, sin, worst = #self.agents, 0, 0, 0, 0, 0
  for at = 1, count do
    local x, y = self:position(at)
    mean_x, mean_y = mean_x + x / count, mean_y + y / count
  end
  for at, offset in ipairs(self.offsets) do
    local x, y = self:position(at)
    x, y = x - mean_x, y - mean_y
    cos, sin = cos + offset.x * x + offset.y * y, sin + offset.x * y - offset.y * x
  end
  local angle = wend.atan2(sin, cos)
  cos, sin = math.cos(angle), math.sin(angle)
  for at, offset in ipairs(self.offsets) do
    local x, y = self:position(at)
    x, y = x - mean_x - offset.x * cos + offset.y * sin, y - mean_y - offset.x * sin - offset.y * cos
    worst = math.max(worst, math.sqrt(x * x + y * y) / 1.2)
  end
  return worst, mean_x, mean_y, angle
end

function Parade:march(x, y, options)
  options = options or {}
  options.march = true
  return self.group:go_to(x * self.cell, y * self.cell, options)
end

-- Runs until the order has ended, and calls `look` with the shape ten times a second.
function Parade:watch(order, look)
  for _ = 1, 1500 do
    if order.status ~= "active" then return end
    self.world:run(0.1)
    if look then look(self:shape()) end
  end
end

-- The furthest that any member of an order stands from its slot.
function Parade:miss(order)
  local worst = 0
  for _, part in ipairs(order:orders()) do
    local x, y = part.agent:position()
    local slot_x, slot_y = part:goal()
    if part.status == "arrived" then worst = math.max(worst, math.sqrt((x - slot_x) ^ 2 + (y - slot_y) ^ 2)) end
  end
  return worst / self.cell
end

local function wall_with_gap(width, first, thickness)
  return function(grid)
    grid:fill(30, 0, thickness or 2, 50, wend.WALL)
    if width > 0 then grid:fill(30, first, thickness or 2, width, 1) end
  end
end

return { new = new, wall_with_gap = wall_with_gap }
