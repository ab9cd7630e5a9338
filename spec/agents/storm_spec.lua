local expect = require "spec.support.expect"
local wend = require "wend"

local ODD = { 0 / 0, math.huge, -math.huge, -1, 0, 5e-324, 1e-30, 1e6, 1e9, -1e9, 1e12, 1e300, "3", false, {} }
local SETTINGS = { "speed", "accel", "turn_rate", "radius", "time_scale", "heading" }
local STATUS_OF = { arrive = "arrived", cancel = "cancelled", fail = "failed" }

-- Random calls, valid or not, from outside and from handlers. Returns the final hash.
local function storm(dice, threads)
  local world = wend.world { threads = threads, agent = { speed = 20 } }
  local agents, orders, handles, answers, faults = { world:spawn() }, {}, {}, {}, {}
  local any_call

  local function number(low, high)
    if dice:chance(0.06) then return dice:pick(ODD) end
    return dice:between(low or -3, high or 3)
  end
  local function agent() return agents[dice:whole(math.max(1, #agents - 12), #agents)] end
  local function handler()
    if dice:chance(0.03) then error "thrown by a handler" end
    if dice:chance(0.3) then any_call() end
  end
  local function options()
    return { queue = dice:chance(0.3), within = dice:chance(0.3) and number(0, 1) or nil, on_arrive = handler,
      on_cancel = handler }
  end

  local calls = {
    function() agents[#agents + 1] = world:spawn { x = number(), y = number(), tags = "t" .. dice:whole(1, 70) } end,
    function() if dice:chance(0.5) then agent():despawn() end end,
    function() table.insert(orders, (agent():move_to(number(), number(), options()))) end,
    function()
      local points, chosen = {}, options()
      for i = 1, 2 * dice:whole(0, 4) do points[i] = number() end
      chosen.mode, chosen.corner = dice:pick { "once", "once", "loop", "pingpong" }, number(0, 1)
      table.insert(orders, (agent():follow(dice:chance(0.5) and wend.path(points) or points, chosen)))
    end,
    function() table.insert(orders, (agent():face(number(), number(), { queue = dice:chance(0.3) }))) end,
    function() table.insert(orders, (agent():move_to(number(), number(), { facing = number() }))) end,
    function() agent():steer(number(), number()) end,
    function() agent():stop() end,
    function() agent():shove(number(), number(), number(0, 0.3)) end,
    function() agent():teleport(number(), number(), { vx = number(), keep_order = dice:chance(0.5) }) end,
    function() agent()[dice:pick(SETTINGS)] = number(0, 20) end,
    function() agent():tag("t" .. dice:whole(1, 70), dice:chance(0.5)) end,
    function() if orders[1] then orders[dice:whole(math.max(1, #orders - 8), #orders)]:cancel() end end,
    function() table.insert(handles, (agent():on(dice:pick { "arrive", "cancel" }, handler))) end,
    function() table.insert(handles, (world:after(number(0, 1), handler))) end,
    function() if handles[1] then dice:pick(handles):cancel() end end,
    function() world:step(dice:whole(0, 12)) end,
    function() world:update(dice:between(-0.01, 0.1)) end,
    function() world.time_scale = dice:between(-1, 4) end,
    function() agent():path() end,
  }

  -- A refusal blames the caller; any other error is the library tripping over itself.
  function any_call()
    local passed, message = pcall(dice:pick(calls))
    local first_line = passed or message:match "[^\n]*"
    if not passed and (not first_line:find "storm_spec.lua:%d+:" or first_line:find "attempt to") then
      faults[#faults + 1] = message
    end
  end

  for event, status in pairs(STATUS_OF) do
    world:on(event, function(_, order) answers[order] = (answers[order] or "") .. status end)
  end

  for call = 1, 1500 do
    any_call()
    if call % 10 == 0 then
      for _, value in ipairs((world:read { "x", "y", "heading", "vx", "vy" })) do
        expect.that(math.abs(value) < math.huge, "call %d: read gives %s", call, tostring(value))
      end
    end
  end

  calls = { function() end }
  for survivor in world:agents() do
    survivor.speed, survivor.accel, survivor.turn_rate, survivor.time_scale = 20, 8, 10, 1
    survivor:teleport(0, 0)
    orders[#orders + 1] = survivor:move_to(1, 2)
  end
  for _ = 1, 100 do
    if pcall(world.run, world, 2) then break end
  end
  assert.same({}, faults)
  for i, order in ipairs(orders) do
    expect.that(answers[order] == order.status, "order %d is %s, and got %s", i, order.status, tostring(answers[order]))
  end
  for survivor in world:agents() do expect.resting_at(survivor, 1, 2) end
  local hash = world:hash()
  world:close()
  return hash
end

describe("a storm of random calls", function()
  it("leaves the world finite and usable, with one answer for every order", function()
    expect.for_seeds(tonumber(os.getenv "WEND_SEEDS") or 12, function(dice) storm(dice, 1) end)
  end)

  it("ends on the same hash each time", function()
    local new_dice = require "spec.support.dice"
    assert.equal(storm(new_dice(99), 1), storm(new_dice(99), 3))
  end)
end)
