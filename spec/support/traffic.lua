-- A layout played in another unit of length, and turned or mirrored: traffic must not depend on either.
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local traffic = {}

---@class spec.Setting
---@field name string
---@field cell number
---@field origin number
---@field mirrored? boolean Top and bottom change places.
---@field transposed? boolean Then x and y do.

---@type spec.Setting[]
traffic.SETTINGS = {
  { name = "as laid out", cell = 1, origin = 0 },
  { name = "mirrored, in pixels", cell = 32, origin = -500, mirrored = true },
  { name = "on its side, in small units", cell = 0.05, origin = 3, transposed = true },
  { name = "turned, far from the origin", cell = 2.5, origin = 1e5, mirrored = true, transposed = true },
}

---Its methods take and give lengths in cells, as the layout was written.
---@class spec.Stage
local Stage = {}
Stage.__index = Stage

---@param setting spec.Setting
---@return spec.Stage
function traffic.stage(setting, width, height)
  local grid = wend.grid {
    width = setting.transposed and height or width, height = setting.transposed and width or height,
    cell = setting.cell, x = setting.origin, y = setting.origin,
  }
  local world = wend.world { grid = grid, agent = { avoid = true } }
  return setmetatable({ setting = setting, height = height, world = world, orders = {} }, Stage)
end

function Stage:fill(i, j, width, height, cost)
  if self.setting.mirrored then j = self.height - j - height end
  if self.setting.transposed then i, j, width, height = j, i, height, width end
  self.world.grid:fill(i, j, width, height, cost)
end

function Stage:to_world(x, y)
  local setting = self.setting
  if setting.mirrored then y = self.height - y end
  if setting.transposed then x, y = y, x end
  return setting.origin + x * setting.cell, setting.origin + y * setting.cell
end

function Stage:position(agent)
  local setting, x, y = self.setting, agent:position()
  x, y = (x - setting.origin) / setting.cell, (y - setting.origin) / setting.cell
  if setting.transposed then x, y = y, x end
  return x, setting.mirrored and self.height - y or y
end

---@param options? { radius: number?, speed: number? } Default 0.4 and 4.
---@return wend.Agent
function Stage:spawn(x, y, options)
  local cell = self.setting.cell
  options, x, y = options or {}, self:to_world(x, y)
  return self.world:spawn { x = x, y = y, radius = (options.radius or 0.4) * cell, speed = (options.speed or 4) * cell }
end

---@return wend.Order
function Stage:send(agent, x, y)
  local order = agent:go_to(self:to_world(x, y))
  table.insert(self.orders, order)
  return order
end

---Plays until all that were sent have their answers, and expects that they arrived, and kept out of the walls.
---@param look? fun() Called ten times a second.
function Stage:expect_arrivals(seconds, look)
  local world, answered = self.world, 0
  local deadline = world.time + seconds
  while answered < #self.orders and world.time < deadline do
    world:run(0.1)
    for agent in world:agents() do grids.expect_outside_walls(agent) end
    if look then look() end
    while answered < #self.orders and self.orders[answered + 1].status ~= "active" do answered = answered + 1 end
  end
  for _, order in ipairs(self.orders) do
    expect.that(order.status == "arrived", "after %.1f s agent %d is %s at %.2f, %.2f", world.time, order.agent.id,
      order.reason or order.status, self:position(order.agent))
  end
end

return traffic
