-- Assertions for a game's own busted specs. Requiring this adds them to `assert`.
local check = require "wend.check"
local core = require "wend.core"
local luassert = require "luassert"
local say = require "say"
local rollback_trial = require "wend.scene.checkpoint.trial"
local timers = require "wend.timers"

local FRAME_SECONDS, DEFAULT_SCALES = 1 / 60, { 1, 0.3, 16, 1000 }

---@param x number
---@param y number
---@return string
local function point(x, y) return ("(%.14g, %.14g)"):format(x, y) end

---@param agent wend.Agent
---@return string report Where it is and what it is doing.
local function describe(agent)
  local place = ("at %.6g s, %s is at %s"):format(agent.world.time, tostring(agent), point(agent:position()))
  if not agent:alive() then return place .. ", despawned" end
  local parts, ahead, vx, vy = { place, agent:state() }, agent:path(), agent:velocity()
  local goal = ahead[#ahead]
  if goal then parts[2] = ("%s with %.6g to go to %s"):format(parts[2], agent:remaining(), point(goal[1], goal[2])) end
  parts[3] = vx == 0 and vy == 0 and "at rest" or ("moving at %.6g"):format(math.sqrt(vx * vx + vy * vy))
  parts[4] = agent:behaviour() and "its behaviour: " .. agent:behaviour()
  return table.concat(parts, "; ")
end

---@param value any
---@return boolean
local function is_agent(value) return getmetatable(value) == "wend.agent" end

---@param value any
local function check_agent(value)
  if not is_agent(value) then check.fail("the first argument must be an agent, got %s", core.describe(value)) end
end

---Each gives whether it holds, what was expected (with %s where a "not" goes), and what happened.
local assertions = {}

---Runs the world until the order arrives, or until the agent's next arrival.
---@param subject wend.Agent|wend.Order
---@param seconds number
---@return boolean, string, string
function assertions.arrives(subject, seconds)
  local order = type(subject) == "table" and is_agent(subject.agent) and subject --[[@as wend.Order]] or nil
  local agent = order and order.agent or subject --[[@as wend.Agent]]
  if not is_agent(agent) then check.fail("arrives takes an agent or an order, got %s", core.describe(subject)) end
  check.seconds(seconds)
  local arrived = false
  if order then
    agent.world:run(seconds, function() return order.status ~= "active" end)
    arrived = order.status == "arrived"
  elseif agent:alive() then
    local listener = agent:on("arrive", function() arrived = true end)
    agent.world:run(seconds, function() return arrived or not agent:alive() end)
    listener:cancel()
  end
  local answer = order and ("the order is %s; "):format(order.status) or ""
  return arrived, ("%s%%s to arrive within %.6g s"):format(tostring(agent), seconds), answer .. describe(agent)
end

---@param agent wend.Agent
---@param x number
---@param y number
---@param distance? number Default 0: the very point.
---@return boolean, string, string
function assertions.at(agent, x, y, distance)
  check_agent(agent)
  check.type(x, "number", "x")
  check.type(y, "number", "y")
  if distance ~= nil then check.type(distance, "number", "the distance") end
  local at_x, at_y = agent:position()
  local miss = math.sqrt((at_x - x) ^ 2 + (at_y - y) ^ 2)
  local where = distance and ("within %.6g of"):format(distance) or "at"
  return miss <= (distance or 0), ("%s%%s to be %s %s"):format(tostring(agent), where, point(x, y)),
    ("it is %.6g away; %s"):format(miss, describe(agent))
end

local AREA = check.set "x y radius width height"

---@param area { x?: number, y?: number, radius?: number, width?: number, height?: number }
---@return fun(x: number, y: number): boolean contains
---@return string name
local function to_area(area)
  check.type(area, "table", "the area")
  check.options(area, AREA, "area")
  for name, value in pairs(area) do check.type(value, "number", name) end
  local x0, y0, radius, width, height = area.x or 0, area.y or 0, area.radius, area.width, area.height
  if radius and not (width or height) then
    return function(x, y) return (x - x0) ^ 2 + (y - y0) ^ 2 <= radius ^ 2 end,
      ("%.6g of %s"):format(radius, point(x0, y0))
  end
  if radius or not (width and height) then check.fail("an area has either a radius, or a width and a height") end
  local x1, y1 = x0 + width, y0 + height
  return function(x, y) return x >= x0 and x <= x1 and y >= y0 and y <= y1 end,
    ("the box from %s to %s"):format(point(x0, y0), point(x1, y1))
end

---Runs the world, and looks at the agent's centre after every tick.
---@param agent wend.Agent
---@param area table
---@param seconds number
---@return boolean, string, string
function assertions.stays_within(agent, area, seconds)
  check_agent(agent)
  local contains, name = to_area(area)
  check.seconds(seconds)
  local left = agent.world:run(seconds, function() return not contains(agent:position()) end)
  return not left, ("%s%%s to stay within %s for %.6g s"):format(tostring(agent), name, seconds), describe(agent)
end

---@param build function
---@return wend.World
---@return wend.Scene?
local function built_by(build)
  local built, message = build()
  local world = type(built) == "table" and built.world or built
  if getmetatable(world) ~= "wend.world" then
    check.fail("the function must return a new world or scene, got %s%s", core.describe(built),
      built == nil and type(message) == "string" and ": " .. message or "")
  end
  return world, built ~= world and built or nil
end

---@param build fun(): wend.World|wend.Scene
---@param seconds number
---@param scale number
---@param each_frame? fun(world: wend.World, dt: number)
---@return wend.World
local function play(build, seconds, scale, each_frame)
  local world = built_by(build)
  local state = core.state(world)
  state.last_tick = world.tick + timers.whole_ticks((seconds + 0.0) * world.tick_rate)
  while world.tick < state.last_tick do
    world.time_scale = scale
    if each_frame then each_frame(world, FRAME_SECONDS) end
    world:update(FRAME_SECONDS)
  end
  state.last_tick = math.huge
  return world
end

---@param first wend.World
---@param other wend.World
---@return string
local function difference(first, other)
  for agent in first:agents() do
    local twin = other:agent(agent.id)
    if not twin or describe(agent) ~= describe(twin) then
      return ("\n  %s\n  %s"):format(describe(agent), twin and describe(twin) or tostring(agent) .. " is gone")
    end
  end
  return (" %d agents and hash %s, then %d and %s"):format(first:count(), first:hash(), other:count(), other:hash())
end

local SCALE_OPTIONS = check.set "scales each_frame"

---Plays a new world at each scale, in frames, and compares their hashes.
---@param build fun(): wend.World|wend.Scene
---@param seconds number
---@param options? { scales?: number[], each_frame?: fun(world: wend.World, dt: number) }
---@return boolean, string, string
function assertions.same_at_any_time_scale(build, seconds, options)
  check.type(build, "function", "the first argument")
  check.seconds(seconds)
  check.options(options, SCALE_OPTIONS, "same_at_any_time_scale")
  local scales, each_frame = options and options.scales or DEFAULT_SCALES, options and options.each_frame
  if type(scales) ~= "table" or #scales < 2 then check.fail("scales must be a list of two or more time scales") end
  for _, scale in ipairs(scales) do
    if not (type(scale) == "number" and scale > 0) then
      check.fail("each scale must be a number above 0, got %s", core.describe(scale))
    end
  end
  local expected = ("the result after %.6g s%%s to be the same at any time scale"):format(seconds)
  local first = play(build, seconds, scales[1], each_frame)
  for at = 2, #scales do
    local other = play(build, seconds, scales[at], each_frame)
    if other == first then check.fail("the function must return a new world each time") end
    if other:hash() ~= first:hash() then
      return false, expected, ("scales %g and %g differ:%s"):format(scales[1], scales[at], difference(first, other))
    end
  end
  return true, expected, "every hash is " .. first:hash()
end

---Plays a new world unbroken, and another with a rollback at every tick, and compares their hashes and `data`.
---@param build fun(): wend.World|wend.Scene
---@param seconds number
---@return boolean, string, string
function assertions.survives_rollback(build, seconds)
  check.type(build, "function", "the first argument")
  check.seconds(seconds)
  local built = {}
  local found = rollback_trial(function()
    local world, scene = built_by(build)
    if built[world] then check.fail("the function must return a new world each time") end
    built[world] = true
    return scene and scene._run or { world = world, script = {}, hooks = {}, era = {} }
  end, seconds)
  return not found, ("the result after %.6g s%%s to survive a rollback at every tick"):format(seconds),
    found or "it is that of the unbroken run"
end

local MESSAGE = "assertion.wend.message"
say:set(MESSAGE, "%s")

for name, assertion in pairs(assertions) do
  luassert:register("assertion", name, function(state, arguments)
    local holds, expected, happened = assertion(arguments[1], arguments[2], arguments[3], arguments[4])
    -- luassert builds its message from the arguments.
    arguments[1] = ("Expected %s, but %s"):format(expected:format(state.mod and "" or " not"), happened)
    arguments.n, arguments.nofmt = 1, { true }
    return holds, {}
  end, MESSAGE, MESSAGE)
end

return luassert
