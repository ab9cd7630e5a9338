-- Run by the host on Lua 5.4: fails each allocation of the named call in turn, and checks the world after each.
-- luacheck: read globals starve
local wend = require "wend"

local AGENTS = 4 -- A power of two, so that one more makes the world's tables grow.
local long_path = {}
for index = 1, 40 do long_path[index] = { index / 10, index % 2 } end

local function new_game()
  local game = { world = wend.world { agent = { speed = 20, data = { hp = 3 } } }, answers = {}, timers = 0 }
  -- For the orders listed below this allocates nothing, so it cannot lose an answer itself.
  local function answer(_, order)
    if game.answers[order] then game.answers[order] = game.answers[order] + 1 end
  end
  game.world:on("arrive", answer)
  game.world:on("cancel", answer)
  for y = 1, AGENTS do
    game.agent = game.world:spawn { y = y, tags = "red" }
    game.answers[game.agent:move_to(2, y)] = 0
  end
  game.world:after(0.1, function() game.timers = game.timers + 1 end)
  return game
end

-- Those marked atomic must leave the simulation as it was when they fail.
local CALLS = {
  world = { atomic = true, function() wend.world { threads = 2, agent = { tags = { "red" } } } end },
  spawn = { atomic = true, function(game) game.world:spawn { x = 1, tags = { "red", "new" } } end },
  despawn = { atomic = true, function(game) game.agent:despawn() end },
  move_to = { atomic = true, function(game) game.agent:move_to(3, 3, { on_arrive = function() end }) end },
  follow = { atomic = true, function(game) game.agent:follow(long_path, { queue = true }) end },
  path = { atomic = true, function(game) game.agent:follow(wend.path(long_path)) end },
  on = { atomic = true, function(game) game.agent:on("waypoint", function() end) end },
  after = { atomic = true, function(game) game.world:after(0.2, function() end, 1, 2) end },
  read = { atomic = true, function(game) game.world:read { "id", "x", "y" } end },
  step = { function(game)
    game.agent:on("arrive", function() game.world:spawn():move_to(1, 1) end)
    game.world:step(60)
  end },
  update = { function(game)
    game.world:after(0, function(world) world:spawn():follow(long_path) end)
    game.world.time_scale = 8
    game.world:update(0.2)
  end },
}

-- Lua may need memory just to enter a handler. That counts as the handler's error, so it is not called again.
local function check_usable(game, handlers_that_may_fail)
  local world, listed = game.world, 0
  for agent in world:agents() do
    assert(agent:alive() and world:agent(agent.id) == agent, "an agent is not listed under its id")
    listed = listed + 1
  end
  assert(listed == world:count(), "an agent has no Lua object")
  local newcomer = world:spawn()
  game.answers[newcomer:move_to(0.3, 0.7)] = 0
  assert(world:run(60, function() return not world:busy() end), "the world never came to rest")
  local x, y = newcomer:position()
  assert(x == 0.3 and y == 0.7, "a new agent did not arrive")
  assert(game.timers <= 1, "a timer was repeated")
  local missed = 1 - game.timers
  for order, answers in pairs(game.answers) do
    assert(answers <= 1, "an answer was repeated")
    assert(order.status ~= "active", "an order has no answer")
    missed = missed + 1 - answers
  end
  assert(missed <= handlers_that_may_fail, "an answer or a timer was lost")
end

local call, failures = CALLS[...], 0
for allocation = 1, math.huge do
  local game = new_game()
  local hash = game.world:hash()
  local refused, succeeded, message = starve(allocation, call[1], game)
  if not succeeded then
    failures = failures + 1
    assert(refused and message:find("not enough memory", 1, true), message)
    assert(not call.atomic or game.world:hash() == hash, "a failed call changed the world")
  end
  check_usable(game, (succeeded or call.atomic) and 0 or 1)
  game.world:close()
  if not refused then break end
end
print(("survived %d failures"):format(failures))
