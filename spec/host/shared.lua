-- Runs the named case of a world that the host changes from C. Outside the host, returns the cases.
local assert = require "luassert"
local collect = require "spec.support.collect"
local wend = require "wend"
local host = rawget(_G, "host")

local world, heard = wend.world {}, {}
for _, event in ipairs { "arrive", "waypoint", "cancel", "enter", "leave" } do
  world:on(event, function(agent) heard[#heard + 1] = ("%s %d"):format(event, agent.id) end)
end

local cases = {}

cases["gives scripts one object for each of its agents"] = function()
  local own = world:spawn { x = 9 }
  for x = 1, 3 do host.spawn(world, x, 0) end
  local by_id, by_area, all = world:agent(2), world:find { x = 3, y = 0, radius = 1.5 }, {}
  for agent in world:agents() do all[#all + 1] = agent end
  assert.equal(4, #all)
  for id, agent in ipairs { own, by_id, by_area[1], by_area[2] } do
    assert.equal(agent, all[id])
    assert.equal(agent, host.agent(world, id))
    assert.equal(id, host.id(agent))
  end
  assert.same({ 1, 0 }, { by_id:position() })
  assert.is_nil(world:agent(5))
  assert.is_nil(host.agent(world, 0))
end

cases["has its orders heard by handlers"] = function()
  host.follow(world, host.spawn(world, 0, 0), 1, 0)
  assert.is_nil(host.step(600, world))
  assert.same({ "waypoint 1", "arrive 1" }, { heard[1], heard[#heard] })
end

cases["has its orders awaited and cancelled by scripts"] = function()
  local agent = world:spawn {}
  local replaced = agent:move_to(5, 5)
  host.follow(world, agent.id, 1, 0)
  assert.same({ "cancelled", "active" }, { replaced.status, agent.order.status })
  agent:behave(function() agent.data.arrived = agent.order:await() end)
  host.step(600, world)
  assert.is_true(agent.data.arrived)
  host.follow(world, agent.id, 1, 0)
  agent.order:cancel()
  assert.is_nil(agent.order)
end

cases["despawns a script's agent, which ends its order and behaviour"] = function()
  for _ = 1, 20 do world:spawn {} end
  local agent, rounds = world:spawn { x = 2, data = { name = "Ada" } }, 0
  local order = agent:move_to(50, 0)
  agent:behave(function()
    while true do
      rounds = rounds + 1
      agent:sleep(0.1)
    end
  end)
  host.step(1, world)
  local x = agent:position()
  host.despawn(world, agent.id)
  assert.same({ false, "cancelled", "Ada", false }, { agent:alive(), order.status, agent.data.name, agent:is "a" })
  assert.equal(x, (agent:position()))
  assert.is_nil(world:agent(agent.id))
  assert.error_matches(function() agent:move_to(0, 0) end, "agent 21 is despawned")
  assert.is_nil(host.step(60, world))
  assert.same({ 1, { "cancel 21" }, false }, { rounds, heard, world:busy() })
end

cases["despawns an agent that no script has seen, whose order is still answered"] = function()
  local id = host.spawn(world, 0, 0)
  host.follow(world, id, 9, 0)
  host.despawn(world, id)
  world:on("cancel", function(agent, order) world.data = { agent:alive(), order.status, order.agent == agent } end)
  assert.is_nil(host.step(1, world))
  assert.same({ false, "cancelled", true }, world.data)
end

cases["has its order answered on the same object after either side despawns the agent"] = function()
  local first, second, answered = world:spawn {}, world:spawn {}, {}
  for _, agent in ipairs { first, second } do
    agent:on("cancel", function(who) answered[#answered + 1] = who == agent end)
    host.follow(world, agent.id, 9, 0)
  end
  first:despawn()
  host.despawn(world, second.id)
  assert.is_nil(host.step(1, world))
  assert.same({ true, true }, answered)
end

cases["despawns in a handler an agent whose event is still to come"] = function()
  world:zone { x = 0, y = 0, radius = 1 }
  host.spawn(world, 0, 0)
  host.spawn(world, 0, 0)
  world:on("enter", function(agent)
    if agent.id == 1 then host.despawn(world, 2) end
  end)
  assert.is_nil(host.step(2, world))
  assert.same({ "enter 1", "enter 2", "leave 2" }, heard)
end

cases["leaves no objects behind of the agents that it despawns"] = function()
  local objects, left = setmetatable({}, { __mode = "k" }), 0
  for _ = 1, 40 do world:spawn {} end
  for _ = 1, 500 do
    local agent = world:agent(host.spawn(world, 0, 0))
    objects[agent] = true
    agent:behave(function() agent:sleep(1000) end)
    host.step(1, world)
    host.despawn(world, agent.id)
  end
  collect()
  for _ in pairs(objects) do left = left + 1 end
  assert.is_true(left <= 12, left .. " are left")
end

cases["has its spawns, orders and despawns undone by a restore"] = function()
  local kept = world:spawn { x = 7 }
  kept:behave(function() kept:sleep(100) end)
  host.follow(world, host.spawn(world, 0, 0), 1, 0)
  local before = world:snapshot()
  local dropped = world:agent(host.spawn(world, 5, 5))
  host.follow(world, host.spawn(world, 6, 6), 1, 0)
  host.despawn(world, kept.id)
  host.despawn(world, dropped.id)
  assert.is_true(world:restore(before))
  assert.same({ true, 7, 2 }, { kept:alive(), kept:position(), world:count() })
  assert.equal(kept, world:agent(1))
  assert.equal(dropped.id, host.spawn(world, 8, 8))
  assert.same({ false, 8, 8 }, { dropped:alive(), world:agent(dropped.id):position() })
  assert.is_nil(host.step(600, world))
  assert.equal("arrive 2", heard[#heard])
end

cases["gives scripts one object for its grid and for each of its portals"] = function()
  host.set_grid(world, 40, 1)
  local id, agent, used = host.add_portal(world, 1, 38), world:spawn { x = 0.5, y = 0.5, speed = 4 }, nil
  agent:on("portal", function(_, portal) used = portal end)
  agent:go_to(39.5, 0.5)
  assert.is_nil(host.step(120, world))
  assert.same({ id, 1, 38, true }, { used.id, used.i0, used.i1, used:alive() })
  assert.is_true(used == world.grid:portals()[1] and used.grid == world.grid)
  host.remove_portal(world, id)
  assert.same({ false, {} }, { used:alive(), world.grid:portals() })
end

cases["gets a script's error as a message, and can go on"] = function()
  world:after(0, function() error "a timer broke" end)
  assert.matches("a timer broke", host.step(5, world))
  assert.is_nil(host.step(5, world))
  assert.equal(6, world.tick)
end

cases["gets no pointer for a closed world or for what is no world"] = function()
  assert.equal(0, host.id(world))
  assert.error_matches(function() host.spawn(world:spawn {}, 0, 0) end, "not an open world")
  world:close()
  assert.error_matches(function() host.spawn(world, 0, 0) end, "not an open world")
  assert.matches("the world is closed", host.step(1, world))
end

local name = ...
if not host then return cases end
cases[name]()
