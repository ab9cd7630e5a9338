-- The crowd scenes, and a referee that plays one and measures it. The benchmarks borrow both.
local wend = require "wend"

local RADIUS, SPEED = 0.5, 2

local scenes = { NAMES = { "cross", "circle", "door", "pass", "gather" } }

---@class spec.CrowdOptions
---@field seed? integer Default 1.
---@field scale? number Multiplies every length. Default 1.
---@field count? integer For cross (default 10,000), circle (250) and gather (500).
---@field threads? integer

---@class spec.Crowd
---@field world wend.World
---@field scale number
---@field agents wend.Agent[] By id.
---@field goals number[][] Theirs.
---@field shares_goal? boolean Then nobody is expected to get near it.

---@param options? spec.CrowdOptions
---@return spec.Crowd
function scenes.empty(options)
  options = options or {}
  local scale = options.scale or 1
  local agent = { radius = RADIUS * scale, speed = SPEED * scale, avoid = true }
  local world = wend.world { seed = options.seed, threads = options.threads, agent = agent }
  return { world = world, scale = scale, agents = {}, goals = {} }
end

---Adds an agent and sends it off. Lengths are before scaling.
---@param crowd spec.Crowd
---@return wend.Agent
function scenes.send(crowd, x, y, goal_x, goal_y)
  local scale = crowd.scale
  local agent = crowd.world:spawn { x = x * scale, y = y * scale }
  agent:go_to(goal_x * scale, goal_y * scale)
  crowd.agents[#crowd.agents + 1], crowd.goals[#crowd.goals + 1] = agent, { goal_x * scale, goal_y * scale }
  return agent
end

local function jittered(crowd, most, x, y)
  x = x + (2 * crowd.world:random() - 1) * most
  return x, y + (2 * crowd.world:random() - 1) * most
end

local function lattice_point(index, count)
  local side = math.ceil(math.sqrt(count))
  return 2 * (index % side) - (side - 1), 2 * math.floor(index / side) - (side - 1)
end

---Adds the agents of "cross", round a centre.
---@param crowd spec.Crowd
function scenes.add_cross(crowd, count, centre_x)
  for index = 0, count - 1 do
    local x, y = lattice_point(index, count)
    local start_x, start_y = jittered(crowd, 0.4, centre_x + x, y)
    scenes.send(crowd, start_x, start_y, jittered(crowd, 0.4, centre_x - x, -y))
  end
end

---A square lattice, each agent bound for its mirror point.
function scenes.cross(options)
  local crowd = scenes.empty(options)
  scenes.add_cross(crowd, options and options.count or 10000, 0)
  return crowd
end

---A ring, each agent bound for the opposite point.
function scenes.circle(options)
  local crowd, count = scenes.empty(options), options and options.count or 250
  for index = 1, count do
    local angle = 2 * math.pi * index / count
    local x, y = jittered(crowd, 0.05, 60 * wend.cos(angle), 60 * wend.sin(angle))
    scenes.send(crowd, x, y, -x, -y)
  end
  return crowd
end

---Ten ranks of twenty, through a gap of 3 in a wall that stands from x = 0 to 1.
function scenes.door(options)
  local crowd = scenes.empty(options)
  local scale = crowd.scale
  local grid = wend.grid { width = 72, height = 61, cell = scale, x = -36 * scale, y = -30.5 * scale }
  grid:fill(36, 0, 1, 61, wend.WALL)
  grid:fill(36, 29, 1, 3, 1)
  crowd.world.grid = grid
  for rank = 0, 9 do
    for file = 0, 19 do
      local x, y = jittered(crowd, 0.4, -6 - 2 * rank, 2 * file - 19)
      scenes.send(crowd, x, y, x + 30, y)
    end
  end
  return crowd
end

---Two loose blocks that walk through each other.
function scenes.pass(options)
  local crowd = scenes.empty(options)
  for side = -1, 1, 2 do
    for index = 0, 99 do
      local x, y = jittered(crowd, 1, side * (10 + 4 * math.floor(index / 10)), 4 * (index % 10) - 18)
      scenes.send(crowd, x, y, x - side * 56, y)
    end
  end
  return crowd
end

---The lattice of "cross", all bound for its centre.
function scenes.gather(options)
  local crowd, count = scenes.empty(options), options and options.count or 500
  for index = 0, count - 1 do
    local x, y = jittered(crowd, 0.4, lattice_point(index, count))
    scenes.send(crowd, x, y, 0, 0)
  end
  crowd.shares_goal = true
  return crowd
end

local FIELDS, STRIDE = { "x", "y", "radius", "vx", "vy" }, 5
local ROW = 2 ^ 21 -- Cell keys stay exact in a double.
local CELLS_AROUND = { -ROW - 1, -ROW, -ROW + 1, -1, 0, 1, ROW - 1, ROW, ROW + 1 }

---@param values number[] STRIDE for each agent.
---@return number overlap The deepest, as a fraction of the two radii summed.
local function worst_overlap(values, count, cell)
  local first, following, worst = {}, {}, 0
  for index = 1, count do
    local at = (index - 1) * STRIDE
    local x, y, radius = values[at + 1], values[at + 2], values[at + 3]
    local key = math.floor(x / cell) + math.floor(y / cell) * ROW
    for around = 1, #CELLS_AROUND do
      local other = first[key + CELLS_AROUND[around]]
      while other do
        local from = (other - 1) * STRIDE
        local dx, dy, reach = values[from + 1] - x, values[from + 2] - y, values[from + 3] + radius
        local squared = dx * dx + dy * dy
        if squared < reach * reach then worst = math.max(worst, 1 - math.sqrt(squared) / reach) end
        other = following[other]
      end
    end
    first[key], following[index] = index, first[key] or false
  end
  return worst
end

---@param world wend.World
---@param largest number No agent's radius is more.
---@return fun(): number overlap The deepest among the agents as they are drawn, as a fraction of the two radii summed.
function scenes.overlap_gauge(world, largest)
  local values = {}
  return function() return worst_overlap(values, select(2, world:read(FIELDS, values)), 2 * largest) end
end

---Judged from the cells alone, so that it does not lean on the sweeps that it checks.
---@param grid wend.Grid
---@return fun(x: number, y: number, radius: number): boolean
local function wall_test(grid)
  local cell, left, top, width, height, open = grid.cell, grid.x, grid.y, grid.width, grid.height, {}
  for j = 0, height - 1 do
    for i = 0, width - 1 do open[i + j * ROW] = grid:get(i, j) ~= wend.WALL end
  end
  return function(x, y, radius)
    x, y, radius = (x - left) / cell, (y - top) / cell, radius / cell - 1e-4
    for j = math.floor(y - radius), math.floor(y + radius) do
      for i = math.floor(x - radius), math.floor(x + radius) do
        if not open[i + j * ROW] then
          local dx, dy = math.max(i - x, 0, x - i - 1), math.max(j - y, 0, y - j - 1)
          if dx * dx + dy * dy < radius * radius then return true end
        end
      end
    end
    return false
  end
end

---@class spec.CrowdResult
---@field seconds number Until every agent had been within 0.5 of its goal, or with a shared goal had arrived.
---@field answered number Seconds until every order had its answer. Both are infinite for "never".
---@field agents integer
---@field arrivals integer
---@field failures integer
---@field overlap number The worst on any tick, as a fraction of the two radii summed.
---@field entered_wall boolean
---@field top_speed number At the end, before scaling.

---Plays until every order has had its answer and five more seconds have passed, or to the limit.
---@param crowd spec.Crowd
---@param limit? number Seconds. Default 300.
---@return spec.CrowdResult
function scenes.run(crowd, limit)
  local world, count, near = crowd.world, #crowd.agents, 0.5 * crowd.scale
  local result = {
    seconds = math.huge, answered = math.huge, agents = count, arrivals = 0, failures = 0, overlap = 0,
    entered_wall = false, top_speed = 0,
  }
  world:on("arrive", function() result.arrivals = result.arrivals + 1 end)
  world:on("fail", function() result.failures = result.failures + 1 end)
  local in_wall, values, been_near, far, cell = world.grid and wall_test(world.grid), {}, {}, count, 0
  for _, agent in ipairs(crowd.agents) do cell = math.max(cell, 2 * agent.radius) end

  while world.time < math.min(limit or 300, result.answered + 5) do
    world:step()
    world:read(FIELDS, values)
    for index, agent in ipairs(crowd.agents) do
      local at, goal, x, y = (index - 1) * STRIDE, crowd.goals[index], agent:position()
      values[at + 1], values[at + 2] = x, y -- `read` gives render positions.
      if not been_near[index] and (x - goal[1]) ^ 2 + (y - goal[2]) ^ 2 <= near * near then
        been_near[index], far = true, far - 1
      end
      if in_wall and in_wall(x, y, values[at + 3]) then result.entered_wall = true end
    end
    result.overlap = math.max(result.overlap, worst_overlap(values, count, cell))
    if far == 0 or crowd.shares_goal and result.arrivals == count then
      result.seconds = math.min(result.seconds, world.time)
    end
    if result.arrivals + result.failures == count then result.answered = math.min(result.answered, world.time) end
  end

  for at = 0, (count - 1) * STRIDE, STRIDE do
    result.top_speed = math.max(result.top_speed, math.sqrt(values[at + 4] ^ 2 + values[at + 5] ^ 2) / crowd.scale)
  end
  return result
end

---@param result spec.CrowdResult
---@return string
function scenes.describe(result)
  return ("%.1f s, answered at %.1f s, %d of %d arrived, %d failed, overlap %.1f%%, %s, top speed %g"):format(
    result.seconds, result.answered, result.arrivals, result.agents, result.failures, 100 * result.overlap,
    result.entered_wall and "ENTERED A WALL" or "no wall entered", result.top_speed)
end

return scenes
