local expect = require "spec.support.expect"
local new_dice = require "spec.support.dice"
local wend = require "wend"

describe("a zone", function()
  local world, zone, log

  local function listen(source, name)
    for _, event in ipairs { "enter", "leave" } do
      source:on(event, function(agent, where)
        log[#log + 1] = ("%s %s %d %d"):format(name, event, agent.id, where.id)
      end)
    end
  end

  local function heard_in(ticks)
    log = {}
    world:step(ticks)
    return log
  end

  before_each(function()
    world = wend.world { agent = { speed = 4, tags = "guest" } }
    zone = world:zone { x = 5, y = 0, radius = 1, tag = "guest" }
    listen(zone, "zone")
  end)

  it("tells its own handlers, then the agent's, then the world's, of one who passes through", function()
    local agent = world:spawn()
    listen(world, "world")
    listen(agent, "agent")
    agent:steer(1, 0)
    assert.same({ "zone enter 1 1", "agent enter 1 1", "world enter 1 1" }, heard_in(80))
    assert.same({ "zone leave 1 1", "agent leave 1 1", "world leave 1 1" }, heard_in(600))
  end)

  it("raises its events by agent id among the others, with an agent's leaves before its enters", function()
    local first, second, third = world:spawn(), world:spawn { x = 9 }, world:spawn()
    listen(world:zone { x = 8, y = -1, width = 2, height = 2 }, "zone")
    heard_in(1)
    world:on("arrive", function(agent) log[#log + 1] = "arrive " .. agent.id end)
    third:move_to(0, 0)
    second:teleport(5, 0)
    second:move_to(5, 0)
    first:move_to(0, 0)
    assert.same({ "arrive 1", "zone leave 2 2", "zone enter 2 1", "arrive 2", "arrive 3" }, heard_in(1))
  end)

  it("sees spawns, tags, teleports and despawns after the next tick, in a world at rest too", function()
    local agent = world:spawn { x = 5 }
    assert.is_true(world:busy())
    assert.same({ "zone enter 1 1" }, heard_in(100))
    assert.is_false(world:busy())
    agent:tag("guest", false)
    assert.same({ "zone leave 1 1" }, heard_in(1))
    agent:tag("guest")
    assert.same({ "zone enter 1 1" }, heard_in(1))
    agent:teleport(0, 0)
    agent:teleport(5.5, 0)
    assert.same({}, heard_in(5))
    agent:despawn()
    assert.same({ "zone leave 1 1" }, heard_in(1))
  end)

  it("pairs enter with leave for one that an earlier handler despawned", function()
    local first, second = world:spawn { x = 5 }, world:spawn { x = 5 }
    first:on("enter", function() second:despawn() end)
    assert.same({ "zone enter 1 1", "zone enter 2 1", "zone leave 2 1" }, heard_in(2))
  end)

  it("falls silent once removed, even in the middle of a tick's events", function()
    world:spawn { x = 5 }:on("enter", function() zone:remove() end)
    world:spawn { x = 5 }
    assert.same({ "zone enter 1 1" }, heard_in(3))
    zone:remove()
    assert.is_false(zone:alive())
    assert.error_matches(function() zone:on("enter", print) end, "zone 1 is removed")
  end)

  it("loses and repeats nothing when a handler fails", function()
    zone:on("enter", function(agent) assert(agent.id ~= 1, "oops") end)
    listen(zone, "later")
    world:spawn { x = 5 }
    world:spawn { x = 5 }
    assert.error_matches(function() heard_in(1) end, "oops")
    assert.same({ "later enter 1 1", "zone enter 2 1", "later enter 2 1" }, heard_in(1))
  end)

  it("reaches a scenario's on_enter and on_leave", function()
    local seen = {}
    local scene = assert(wend.scenario {
      setup = function(stage)
        stage:zone { x = 1, y = -1, width = 1, height = 2, data = "gate" }
        stage:spawn():move_to(3, 0)
      end,
      on_enter = function(_, where) seen[#seen + 1] = "into " .. where.data end,
      on_leave = function(_, where) seen[#seen + 1] = "out of " .. where.data end,
    })
    scene.world:run(5)
    assert.same({ "into gate", "out of gate" }, seen)
  end)

  it("is part of the hash", function()
    local function hash_with(radius)
      local other = wend.world()
      other:zone { x = 0, y = 0, radius = radius }
      return other:hash()
    end
    assert.equal(hash_with(1), hash_with(1))
    assert.not_equal(hash_with(1), hash_with(2))
  end)

  it("names what is wrong with its options", function()
    assert.error_matches(function() world:zone { x = 0, y = 0 } end, "needs a radius")
    assert.error_matches(function() world:zone { x = 0, y = 0, width = -1, height = 1 } end, "must not be negative")
    assert.error_matches(function() zone:on("arrive", print) end, "unknown zone event")
    assert.error_matches(function() zone.radius = 2 end, "read%-only")
    assert.error_matches(function() world:spawn():move_to(0, 0, { on_enter = print }) end, "unknown move_to option")
  end)

  it("misses no crossing, however agents move and however many ticks are run at once", function()
    expect.for_seeds(6, function(_, seed)
      local function play(stride)
        local dice, heard, agents, zones = new_dice(seed), {}, {}, {}
        local grid = seed % 3 > 0 and wend.grid { width = 24, height = 24 } or nil
        local own = wend.world { grid = grid, agent = { speed = 6, radius = 0.4, avoid = seed % 2 == 0 } }
        local function place() return dice:whole(1, 22), dice:whole(1, 22) end
        if grid then
          grid:fill(4, 8, 9, 5, 0.25)
          grid:portal(2, 2, 21, 21)
        end
        for at = 1, 24 do
          local x, y = place()
          agents[at] = own:spawn { x = x, y = y, turn_rate = at % 5 == 0 and 3 or nil }
          x, y = place()
          zones[at] = own:zone(at % 2 == 0 and { x = x, y = y, radius = at / 5 }
            or { x = x, y = y, width = dice:whole(0, 6), height = dice:whole(0, 6) })
        end
        for event, state in pairs { enter = true, leave = false } do
          own:on(event, function(agent, where)
            where.data[agent], heard[#heard + 1] = state, ("%d %s %d %d"):format(own.tick, event, agent.id, where.id)
          end)
        end
        local edits = {
          function(agent) agent:go_to(place()) end,
          function(agent) agent:move_to(place()) end,
          function(agent) agent:follow({ 3, 3, 20, 4, 12, 20 }, { mode = "loop", corner = 3 }) end,
          function(agent) agent:steer(dice:between(-1, 1), dice:between(-1, 1)) end,
          function(agent) agent:chase(agents[agent.id % #agents + 1]) end,
          function(agent) agent:shove(dice:between(-4, 4), 2, 0.3) end,
          function(agent) agent.time_scale = dice:pick { 0, 1, 5 } end,
          function(agent) agent.speed = dice:pick { 1, 30 } end,
          function() if grid then grid:set(dice:whole(1, 22), dice:whole(1, 22), wend.WALL) end end,
          function() assert(own:restore(own:snapshot())) end,
        }
        for _ = 1, 10 do
          for _ = 1, 12 do dice:pick(edits)(dice:pick(agents)) end
          for _ = 1, 30 / stride do
            own:step(stride)
            for _, where in ipairs(stride == 1 and zones or {}) do
              local inside, count = where.data, 0
              for _, is_in in pairs(inside) do count = count + (is_in and 1 or 0) end
              local found = own:find { x = where.x, y = where.y, radius = where.radius, width = where.width,
                height = where.height }
              for _, agent in ipairs(found) do count = count - (inside[agent] and 1 or math.huge) end
              expect.that(count == 0, "wrong about %s in tick %d", where, own.tick)
            end
          end
        end
        return table.concat(heard, "\n")
      end
      assert.equal(play(1), play(30))
    end)
  end)

  it("agrees with brute force after every tick", function()
    local function holds(area, agent)
      if not agent:alive() or area.tag and not agent:is(area.tag) then return false end
      local x, y = agent:position()
      if area.radius then return (x - area.x) * (x - area.x) + (y - area.y) * (y - area.y) <= area.radius ^ 2 end
      return x >= area.x and x <= area.x + area.width and y >= area.y and y <= area.y + area.height
    end
    expect.for_seeds(4, function(dice, seed)
      local scale, agents, zones = dice:pick { 1, 32 }, {}, {}
      local function length(most) return scale * dice:whole(0, most) end
      world = wend.world { agent = { speed = 20 * scale, radius = 0.4 * scale, avoid = seed % 2 == 0 } }
      local function spawn() agents[#agents + 1] = world:spawn { x = length(20), y = length(20), tags = "a" } end
      local function new_zone()
        local area = dice:chance(0.5) and { radius = length(8) } or { width = length(9), height = length(9) }
        area.x, area.y, area.tag = length(20), length(20), dice:chance(0.5) and "a" or nil
        return { area = area, zone = world:zone(area) }
      end
      local edits = {
        spawn,
        function(agent) agent:despawn() end,
        function(agent) agent:tag("a", not agent:is("a")) end,
        function(agent) agent:teleport(length(20), length(20)) end,
        function(agent) agent:move_to(length(20), length(20)) end,
        function(agent) agent:shove(length(5), 0, 0.2) end,
        function()
          table.remove(zones, 1).zone:remove()
          zones[#zones + 1] = new_zone()
        end,
      }
      for _ = 1, 40 do spawn() end
      for index = 1, 8 do zones[index] = new_zone() end
      for event, state in pairs { enter = true, leave = false } do
        world:on(event, function(agent, where)
          expect.that((where.data[agent] or false) ~= state, "a second %s", event)
          where.data[agent] = state
        end)
      end
      for _ = 1, 70 do
        if dice:chance(0.6) then dice:pick(edits)(dice:pick(world:find())) end
        world:step()
        for _, entry in ipairs(zones) do
          local inside = entry.zone.data
          for _, agent in ipairs(agents) do
            expect.that(holds(entry.area, agent) == (inside[agent] or false), "wrong about %s", agent)
          end
        end
      end
    end)
  end)
end)
