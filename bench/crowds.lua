-- Scene "crowds": how well avoiders flow, and nanoseconds per agent-tick beside DetourCrowd.
local measure = require "bench.measure"
local scenes = require "spec.support.crowd_scenes"
local wend = require "wend"

local SEEDS, TICKS, DETOUR_TICKS, COUNT = 10, 600, 120, 10000
local DECISIONS_A_SECOND = 10

local function report_flow()
  measure.heading(("crowds: flow, on %d seeds"):format(SEEDS))
  local left_behind, overlap, walls, gathered_speed = 0, 0, 0, 0
  for _, row in ipairs { { "circle", 100 }, { "door", 50 }, { "pass", 31 }, { "gather" } } do
    local name, target, seconds = row[1], row[2], {}
    for seed = 1, SEEDS do
      local crowd = scenes[name] { seed = seed }
      local result = scenes.run(crowd)
      crowd.world:close()
      seconds[seed], left_behind = result.seconds, left_behind + result.agents - result.arrivals
      overlap, walls = math.max(overlap, result.overlap), walls + (result.entered_wall and 1 or 0)
      if crowd.shares_goal then gathered_speed = math.max(gathered_speed, result.top_speed) end
    end
    local label, median = name .. ", median", measure.median(seconds)
    if target then measure.goal(label, median, "s", "at most", target) else measure.row(label, median, "s") end
  end
  measure.goal("agents that did not arrive", left_behind, "", "at most", 0)
  measure.goal("worst overlap", 100 * overlap, "%", "at most", 6)
  measure.goal("runs in which a wall was entered", walls, "", "at most", 0)
  measure.goal("top speed of a gathered crowd", gathered_speed, "", "at most", 0)
end

local function cross(count, threads)
  return function() return scenes.cross { count = count, threads = threads } end
end

local function far_apart()
  local crowd = scenes.empty()
  scenes.add_cross(crowd, COUNT / 2, 0)
  scenes.add_cross(crowd, COUNT / 2, 1e6)
  return crowd
end

local function one_point()
  local crowd = scenes.empty()
  for _ = 1, COUNT do crowd.agents[#crowd.agents + 1] = crowd.world:spawn() end
  return crowd
end

local function with_giant()
  local crowd = scenes.cross { count = COUNT }
  scenes.send(crowd, -125, 0, 125, 0).radius = 25
  return crowd
end

---@param build fun(): spec.Crowd
---@param spikes? number[] Gets each run's slowest tick in a hundred, over its mean.
local function ticking(build, spikes)
  return function()
    local crowd, times, total = build(), {}, 0
    collectgarbage()
    for tick = 1, TICKS do
      local start = wend.now()
      crowd.world:step()
      times[tick] = wend.now() - start
      total = total + times[tick]
    end
    crowd.world:close()
    table.sort(times)
    if spikes then spikes[#spikes + 1] = times[math.ceil(0.99 * TICKS)] / (total / TICKS) end
    return total * 1e9 / #crowd.agents / TICKS
  end
end

local function detour()
  local program = io.open(os.getenv("WEND_BUILD") .. "/bin/detour")
  if not program then return nil end
  program:close()
  return function() return measure.command("%s %d %d", measure.program("detour"), COUNT, DETOUR_TICKS) end
end

local function report_speed()
  local spikes = {}
  local ns = measure.interleaved {
    detour = detour(), wend = ticking(cross(COUNT), spikes), large = ticking(cross(10 * COUNT)),
    threads = ticking(cross(10 * COUNT, 2)), far_apart = ticking(far_apart), one_point = ticking(one_point),
    giant = ticking(with_giant),
  }
  local rate = ("%d decisions a second"):format(DECISIONS_A_SECOND)
  measure.heading("crowds: cross, 10,000 agents unless stated, per agent-tick")
  if ns.detour then measure.row("DetourCrowd", ns.detour, "ns", "60 decisions a second") end
  measure.row("wend", ns.wend, "ns", rate)
  measure.row("wend, 100,000 agents", ns.large, "ns")
  measure.row("wend, 100,000 agents, two threads", ns.threads, "ns")
  if ns.detour then
    measure.goal("against DetourCrowd, at " .. rate, ns.detour / ns.wend, "x", "at least", 250)
  else
    print("  against DetourCrowd: skipped, because it was not built (it needs librecast-dev and g++)")
  end
  measure.goal("time an agent at 100,000 over that at 10,000", ns.large / ns.wend, "x", "at most", 1.5)
  measure.goal("slowest tick in a hundred over the mean", measure.median(spikes), "x", "at most", 2)
  measure.goal("two threads at 100,000", ns.large / ns.threads, "x", "at least", 1.5)
  measure.goal("two crowds a million units apart, over cross", ns.far_apart / ns.wend, "x", "at most", 5)
  measure.goal("all spawned on one point, over cross", ns.one_point / ns.wend, "x", "at most", 5)
  measure.goal("with one agent 50 times the size, over cross", ns.giant / ns.wend, "x", "at most", 5)
end

report_flow()
report_speed()
