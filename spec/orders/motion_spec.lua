local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local new_trip = require "spec.support.trip"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 40

local function every_point_then_arrival(points)
  local events = {}
  for i = 1, #points do events[i] = "waypoint " .. i end
  events[#events + 1] = "arrive"
  return events
end

local function assert_landed(trip, goal)
  expect.resting_at(trip.agent, goal[1], goal[2])
  trip.world:step(5)
  expect.resting_at(trip.agent, goal[1], goal[2])
end

local function follow_closely(trip, points)
  local agent, log = trip.agent, event_log(trip.agent)
  local corner = trip.dice:pick { 0, trip.size * trip.dice:magnitude(0.001, 1), trip.size * 0.1 }
  local start = { agent:position() }
  trip:finish(agent:follow(points, { corner = corner }), function()
    local x, y = agent:position()
    -- Legs beside the last point reported: a path that crosses itself must not excuse a short cut.
    local stray = math.huge
    for leg = math.max(1, math.min(#log, #points)), math.min(#log + 2, #points) do
      stray = math.min(stray, geometry.distance_to_leg(x, y, points[leg - 1] or start, points[leg]))
    end
    expect.that(stray <= corner + trip.rounding, "tick %d: strays %g, corner %g", trip.world.tick, stray, corner)
  end)
  assert_landed(trip, points[#points])
  assert.same(every_point_then_arrival(points), log)
end

local function get_going(trip)
  if trip.dice:chance(0.5) then
    trip.agent:steer(trip.dice:between(-2, 2), trip.dice:between(-2, 2))
  else
    trip.agent:follow(trip:path(), { corner = trip.size * trip.dice:unit() })
  end
  for _ = 1, trip.dice:whole(1, 60) do trip:step() end
end

for place, offset in pairs { ["near the origin"] = 0, ["far from the origin"] = 9e8 } do
  describe("within its speed and accel, " .. place .. ", an agent", function()
    local function for_trips(trial)
      expect.for_seeds(SEEDS, function(dice)
        local trip = new_trip(dice, offset)
        trial(trip, trip.agent, dice)
        trip.world:close()
      end)
    end

    -- Follows a path while `meddle` has a go now and then. It returns for how many ticks the agent is shoved.
    local function lands_despite(meddle)
      for_trips(function(trip, agent, dice)
        local points, log = trip:path(), event_log(agent)
        local order = agent:follow(points, { corner = dice:pick { 0, trip.size * dice:unit() } })
        for _ = 1, 4 do
          if order.status ~= "active" then break end
          local shoved = meddle(trip, agent, dice) or 0
          for tick = 1, shoved + dice:whole(1, 15) do trip:step(tick <= shoved) end
        end
        trip:finish(order)
        assert_landed(trip, points[#points])
        assert.same(every_point_then_arrival(points), log)
      end)
    end

    for shape in pairs(geometry.shapes) do
      it("keeps within `corner` of a " .. shape .. " path, reports each point and lands", function()
        for_trips(function(trip) follow_closely(trip, trip:path(shape)) end)
      end)
    end

    it("goes straight from rest within 2% and 2 ticks of the least time, and never overshoots", function()
      for_trips(function(trip, agent)
        local x0, y0 = agent:position()
        local x, y = trip:point_nearby()
        local distance, left = geometry.length(x - x0, y - y0), math.huge
        trip:finish(agent:move_to(x, y), function()
          local now = agent:remaining()
          expect.that(now <= left + trip.rounding, "moved away from the goal, from %g to %g", left, now)
          left = now
        end)
        local cruise, ramp = distance / agent.speed, 1 / agent.accel
        local least = (cruise >= ramp and cruise + ramp or 2 * math.sqrt(cruise * ramp)) * trip.world.tick_rate
        expect.that(trip.world.tick <= 1.02 * least + 2, "took %d ticks for %g", trip.world.tick, least)
        assert_landed(trip, { x, y })
      end)
    end)

    it("lands without orbiting when it is sent to a point in mid-motion", function()
      for_trips(function(trip, agent)
        get_going(trip)
        local x0, y0 = agent:position()
        local x, y = trip:point_nearby()
        local start, cruise = trip.world.tick, geometry.length(x - x0, y - y0) / agent.speed
        trip:finish(agent:move_to(x, y))
        -- Enough to brake first, and then come back from rest.
        local ticks, enough = trip.world.tick - start, (cruise + 2.5 / agent.accel) * trip.world.tick_rate
        expect.that(ticks <= 1.1 * enough + 4, "took %d ticks where %g would do", ticks, enough)
        assert_landed(trip, { x, y })
      end)
    end)

    it("reports each point and lands when it is given a path in mid-motion", function()
      for_trips(function(trip, agent, dice)
        get_going(trip)
        local points, passed = trip:path(), {}
        trip:finish(agent:follow(points, {
          corner = dice:pick { 0, trip.size * dice:magnitude(0.001, 1) },
          on_waypoint = function(_, index) passed[#passed + 1] = "waypoint " .. index end,
          on_arrive = function() passed[#passed + 1] = "arrive" end,
        }))
        assert_landed(trip, points[#points])
        assert.same(every_point_then_arrival(points), passed)
      end)
    end)

    it("comes to rest inside `within`", function()
      for_trips(function(trip, agent, dice)
        if dice:chance(0.5) then get_going(trip) end
        local points, options = trip:path(), { within = trip.size * dice:magnitude(0.001, 2) }
        local goal = points[#points]
        trip:finish(dice:chance(0.5) and agent:follow(points, options) or agent:move_to(goal[1], goal[2], options))
        local x, y = agent:position()
        local miss = geometry.length(x - goal[1], y - goal[2])
        expect.that(miss <= options.within, "rests %.17g away, within %.17g", miss, options.within)
        assert_landed(trip, { x, y })
      end)
    end)

    it("lands on the goal of each queued order in turn", function()
      for_trips(function(trip, agent, dice)
        local goals, landings, last = {}, {}, nil
        local options = { queue = true, on_arrive = function() landings[#landings + 1] = { agent:position() } end }
        for i = 1, 3 do
          local points = trip:path()
          goals[i] = points[#points]
          last = dice:chance(0.5) and agent:follow(points, options) or agent:move_to(goals[i][1], goals[i][2], options)
        end
        trip:finish(last)
        assert.same(goals, landings)
      end)
    end)

    it("reports the points of a loop and of a pingpong in order, lap after lap", function()
      for_trips(function(trip, agent, dice)
        local points = trip:path(dice:pick { "scattered", "repeated", "reversing" })
        local mode = dice:pick { "loop", "pingpong" }
        points[#points + 1] = { points[#points][1] + trip.size, points[#points][2] }
        local expected, way, seen = 1, 1, 0
        local order = agent:follow(points, { mode = mode, corner = trip.size * dice:unit() })
        agent:on("waypoint", function(_, index)
          expect.that(index == expected, "passed point %d in place of %d", index, expected)
          if mode == "pingpong" and not points[index + way] then way = -way end
          expected, seen = (index + way - 1) % #points + 1, seen + 1
        end)
        while seen < 3 * #points do
          expect.that(trip.world.tick < 20000, "stalled after %d points", seen)
          trip:step()
        end
        assert.equal("active", order.status)
      end)
    end)

    it("lands though it is shoved", function()
      lands_despite(function(trip, agent, dice)
        local ticks = dice:pick { 0, 1, 7 }
        agent:shove(trip.size * dice:between(-1, 1), trip.size * dice:between(-1, 1),
          ticks / trip.world.tick_rate)
        return math.max(1, ticks)
      end)
    end)

    for _, field in ipairs { "speed", "accel", "time_scale" } do
      it("lands though its " .. field .. " changes under way", function()
        lands_despite(function(_, agent, dice) agent[field] = agent[field] * dice:magnitude(0.5, 3) end)
      end)
    end

    it("lands though it is teleported with its order kept", function()
      lands_despite(function(trip, agent, dice)
        local x, y = trip:point_nearby()
        agent:teleport(x, y, { keep_order = true, vx = agent.speed * dice:between(-1, 1), vy = 0 })
      end)
    end)
  end)
end
