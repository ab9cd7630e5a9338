-- A scene is written once, in cells, and then played facing each way, in other units and at other origins.
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local grids = require "spec.support.grids"
local wend = require "wend"

local stages = {}

local SETUPS = {
  { name = "as written", cell = 1, x = 0, y = 0 },
  { name = "mirrored, in pixels", cell = 16, x = -7.3, y = 12345.6, mirrored = true },
  { name = "transposed, in small units", cell = 0.1, x = 0, y = -100, transposed = true },
  { name = "mirrored and transposed, far out", cell = 2.5, x = -1e6, y = 0, mirrored = true, transposed = true },
}

local Stage = {}
Stage.__index = Stage

-- The grid's own cell for one of the scene's.
function Stage:cell_at(i, j) return self.grid:to_cell(self:point(i + 0.5, j + 0.5)) end

function Stage:area(i, j, width, height)
  if self.setup.mirrored then i = self.width - i - width end
  if self.setup.transposed then i, j, width, height = j, i, height, width end
  return { i = i, j = j, width = width, height = height }
end

function Stage:fill(i, j, width, height, cost)
  local area = self:area(i, j, width, height)
  self.grid:fill(area.i, area.j, area.width, area.height, cost)
end

function Stage:portal(i0, j0, i1, j1, options)
  i0, j0 = self:cell_at(i0, j0)
  i1, j1 = self:cell_at(i1, j1)
  return self.grid:portal(i0, j0, i1, j1, options)
end

function Stage:vector(dx, dy)
  if self.setup.mirrored then dx = -dx end
  if self.setup.transposed then return dy, dx end
  return dx, dy
end

function Stage:point(x, y)
  if self.setup.mirrored then x = self.width - x end
  if self.setup.transposed then x, y = y, x end
  return self.grid.x + x * self.cell, self.grid.y + y * self.cell
end

-- The inverse of `point`.
function Stage:in_cells(x, y)
  x, y = (x - self.grid.x) / self.cell, (y - self.grid.y) / self.cell
  if self.setup.transposed then x, y = y, x end
  return self.setup.mirrored and self.width - x or x, y
end

function Stage:where(agent) return self:in_cells(agent:position()) end

function Stage:distance(agent, x, y)
  local at_x, at_y = self:where(agent)
  return geometry.length(at_x - x, at_y - y)
end

function Stage:pace(agent) return geometry.length(agent:velocity()) / self.cell end

function Stage:spawn(x, y, options)
  local all = { speed = 5, radius = 0.4 }
  for name, value in pairs(options or {}) do all[name] = value end
  all.speed, all.radius = all.speed * self.cell, all.radius * self.cell
  all.x, all.y = self:point(x, y)
  return self.world:spawn(all)
end

-- For an agent or a group.
function Stage:go_to(who, x, y, options)
  local scaled = {}
  for name, value in pairs(options or {}) do scaled[name] = name == "within" and value * self.cell or value end
  x, y = self:point(x, y)
  return who:go_to(x, y, scaled)
end

-- Runs that long or until `done`, and sees in every tick that nobody is in a wall of its class.
function Stage:run(seconds, done)
  local start = self.world.tick
  return self.world:run(seconds, function()
    if self.world.tick > start then
      for agent in self.world:agents() do grids.expect_outside_walls(agent) end
    end
    return done and done()
  end)
end

-- Runs until the order has its answer, which must be that one, and returns the seconds that took.
function Stage:finish(order, answer, seconds)
  local start = self.world.time
  self:run(seconds or 60, function() return order.status ~= "active" end)
  local got = order.reason or order.status
  expect.that(got == (answer or "arrived"), "the order is %s after %.2f s", got, self.world.time - start)
  return self.world.time - start
end

function Stage:searches() return self.world:stats().searches end

local function new_stage(setup, width, height)
  local grid = wend.grid {
    width = setup.transposed and height or width, height = setup.transposed and width or height,
    cell = setup.cell, x = setup.x, y = setup.y,
  }
  local world = wend.world { grid = grid }
  return setmetatable({ setup = setup, width = width, cell = setup.cell, grid = grid, world = world }, Stage)
end

-- Calls `play` with each stage of that size, or with the last `most` of them, and names the one that fails.
function stages.each(width, height, play, most)
  for at = #SETUPS - (most or #SETUPS) + 1, #SETUPS do
    local stage = new_stage(SETUPS[at], width, height)
    local passed, problem = pcall(play, stage)
    stage.world:close()
    if not passed then
      error(("%s: %s"):format(SETUPS[at].name, type(problem) == "table" and problem.message or tostring(problem)), 0)
    end
  end
end

return stages
