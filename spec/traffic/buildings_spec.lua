local errands = require "spec.support.errands"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local grids = require "spec.support.grids"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local SEEDS, SECONDS = tonumber(os.getenv "WEND_SEEDS") or 12, 240

local function distance(agent, x, y)
  local own_x, own_y = agent:position()
  return geometry.length(own_x - x, own_y - y)
end

local function has_wall_between(one, other)
  local grid, found = one.world.grid, false
  grids.each_cell(grid, { one:position() }, { other:position() }, function(i, j)
    found = found or grid:get(i, j) == wend.WALL
  end)
  return found
end

-- Whether a chain of neighbours, each less than the agent's width from the next, leads to one that is on the goal.
local function is_kept_from(agent, goal)
  local chain, seen = { agent }, { [agent] = true }
  for _, link in ipairs(chain) do
    if link ~= agent and distance(link, goal.x, goal.y) < link.radius + 1.5 * agent.radius then return true end
    for other in agent.world:agents() do
      local gap = distance(link, other:position()) - link.radius - other.radius
      if not seen[other] and gap < 2 * agent.radius and not has_wall_between(link, other) then
        seen[other], chain[#chain + 1] = true, other
      end
    end
  end
  return false
end

local function expect_true_arrival(agent, order, goal, is_last)
  local away, tolerance = distance(agent, goal.x, goal.y), 0.01 * agent.radius
  expect.that(goal.can_be_met, "agent %d arrived where it has no way to", agent.id)
  if not order.miss and not is_last then -- It flows past a queued point.
    return expect.that(away <= 4 * agent.radius, "agent %d passed its goal %g away", agent.id, away)
  end
  expect.that(math.abs(away - (order.miss or 0)) <= tolerance, "tick %d: agent %d arrived %g away, with a miss of %s",
    agent.world.tick, agent.id, away, tostring(order.miss))
  expect.that(not order.miss or is_kept_from(agent, goal), "tick %d: agent %d arrived %g short of a free goal",
    agent.world.tick, agent.id, away)
end

local function run_errands(seed, tally)
  local world, goals = errands.build(seed)
  world:on("arrive", function(agent, order)
    expect_true_arrival(agent, order, goals[order], not agent.order)
    goals[order], tally.arrivals, tally.misses = nil, tally.arrivals + 1, tally.misses + (order.miss and 1 or 0)
  end)
  world:on("fail", function(agent, reason, order)
    expect.that(reason == "unreachable" and not goals[order].can_be_met, "tick %d: agent %d failed as %s at %g, %g",
      world.tick, agent.id, reason, agent:position())
    goals[order], tally.refusals = nil, tally.refusals + 1
  end)
  while next(goals) and world.time < SECONDS do
    world:step(5)
    for agent in world:agents() do grids.expect_outside_walls(agent) end
  end
  for order in pairs(goals) do
    expect.that(false, "agent %d has no answer, at %g, %g", order.agent.id, order.agent:position())
  end
  world:close()
end

describe("avoiders of mixed sizes and speeds in random buildings", function()
  it("meet every order that can be met, arrive truly, and enter no wall", function()
    local tally = { arrivals = 0, misses = 0, refusals = 0 }
    expect.for_seeds(SEEDS, function(_, seed) run_errands(seed, tally) end)
    assert.is_true(tally.arrivals > 20 * SEEDS and tally.misses > 0 and tally.refusals > 0)
  end)

  it("go on to a goal whose taker a passer-by has pushed away", function()
    local tally = { arrivals = 0, misses = 0, refusals = 0 }
    run_errands(1293, tally)
    assert.is_true(tally.misses > 0)
  end)

  it("go on alike from a snapshot at any tick", function()
    expect.for_seeds(4, function(dice, seed)
      local unbroken, copy = errands.build(seed), errands.build(seed)
      while unbroken.time < 15 do
        local ticks = dice:pick { 1, 1, 1, 2, 7, 31 }
        local restored = assert(wend.restore(copy:snapshot()))
        copy:close()
        copy = restored
        copy:step(ticks)
        unbroken:step(ticks)
        expect.that(copy:hash() == unbroken:hash(), "the hashes differ at tick %d", copy.tick)
      end
    end)
  end)

  it("give one hash on 1 to 3 threads", function()
    local alone = errands.hash(1, 150, { blocks = 24 }) -- Large enough for threads to share the work.
    for threads = 2, 3 do assert.equal(alone, errands.hash(1, 150, { blocks = 24, threads = threads })) end
  end)

  it("give one hash on every back end that this CPU has", function()
    local code = "for seed = 1, 3 do io.write(require('spec.support.errands').hash(seed, 900)) end"
    local expected, best = "", wend.world():stats().simd
    for seed = 1, 3 do expected = expected .. errands.hash(seed, 900) end
    for _, simd in ipairs { "scalar", best == "avx2" and "sse2" or nil } do
      assert.equal(expected, subprocess.on_this_vm(code, "WEND_SIMD=" .. simd))
    end
  end)
end)
