-- Scene "smoothing": the speed of tracks, and how well each mode follows recorded motion.
local ffi = require "ffi"
local measure = require "bench.measure"
local replay = require "bench.replay"
local wend = require "wend"

local COUNT, FRAMES, DT = 100000, 60, 1 / 60
local MODES = { "linear", "predict", "buffer" }

local function per_track(frame)
  return function()
    local start = wend.now()
    for at = 1, FRAMES do frame(at) end
    return (wend.now() - start) * 1e9 / COUNT / FRAMES
  end
end

local function classic_tables()
  local all = {}
  for i = 1, COUNT do all[i] = { x = i, y = 0, gx = math.random(), gy = math.random(), px = i, py = 0, t = 0 } end
  return per_track(function()
    for i = 1, COUNT do
      local track = all[i]
      track.x, track.y, track.t = track.x + track.gx * DT, track.y + track.gy * DT, track.t + DT
    end
  end)
end

local contestants = { luajit = classic_tables() }
for _, mode in ipairs(MODES) do
  local tracks, packet, out = wend.tracks { mode = mode }, {}, ffi.new("double[?]", 2 * COUNT)
  for i = 1, COUNT do tracks:add(i, 0) end
  local function feed()
    local time = tracks:stats().time
    for i = 1, COUNT do packet[2 * i - 1], packet[2 * i] = i + time, time * time end
    local start = wend.now()
    tracks:push(time, packet)
    return (wend.now() - start) * 1e9 / COUNT
  end
  local function fed(job)
    return function()
      for _ = 1, 3 do
        feed()
        tracks:update(0.1)
      end
      return job()
    end
  end
  contestants[mode] = fed(per_track(function() tracks:update(DT / 10) end))
  contestants[mode .. " read"] = fed(per_track(function()
    tracks:update(DT / 10)
    tracks:read(out)
  end))
  -- As in a game: a packet every six frames, so that every track passes a sample that often.
  contestants[mode .. " frames"] = function()
    local seconds = 0
    for frame = 1, FRAMES do
      if frame % 6 == 1 then feed() end
      local start = wend.now()
      tracks:update(DT)
      tracks:read(out)
      seconds = seconds + wend.now() - start
    end
    return seconds * 1e9 / COUNT / FRAMES
  end
  contestants[mode .. " push"] = fed(feed)
end
local ns = measure.interleaved(contestants)

measure.heading("smoothing: 100,000 two-dimensional tracks, per track")
measure.row("the classic update over LuaJIT tables", ns.luajit, "ns")
for _, mode in ipairs(MODES) do
  measure.goal(mode .. ": update, against that", ns.luajit / ns[mode], "x", "at least", mode == "linear" and 10 or 3)
  measure.row(mode .. ": update, then read every value", ns[mode .. " read"], "ns")
  measure.row(mode .. ": the same, with a packet every 6 frames", ns[mode .. " frames"], "ns")
  measure.row(mode .. ": a sample, in a packet", ns[mode .. " push"], "ns")
end

local LINKS = {
  { name = "bad", latency = 0.06, jitter = 0.04, loss = 0.05, error = 0.25, roughness = 0.5 },
  { name = "clean", latency = 0.06, error = 1, roughness = 1.5 },
}

local data = measure.data("smoothing of recorded motion")
for _, file in ipairs(data and { "juelich_bottleneck", "lastrow_liverpool_chelsea", "melee_dreamland" } or {}) do
  local runs = replay.load(("%s/tracks/%s.csv"):format(data, file))
  measure.heading(("smoothing: %s, as a share of linear's figure"):format(file))
  for _, link in ipairs(LINKS) do
    local got = {}
    for _, mode in ipairs(MODES) do got[mode] = replay.measure(runs, mode, link) end
    for _, figure in ipairs { "error", "roughness" } do
      local share = got.predict[figure] / got.linear[figure]
      measure.goal(("%s link: predict's %s"):format(link.name, figure), share, "", "at most", link[figure])
    end
    local smoothest = math.min(1, got.predict.roughness / got.linear.roughness)
    measure.goal(link.name .. " link: buffer's roughness", got.buffer.roughness / got.linear.roughness, "", "at most",
      math.floor(smoothest * 100) / 100)
    measure.row(link.name .. " link: buffer's delay", got.buffer.delay * 1000, "ms")
  end
end
