-- Replays recorded motion over a simulated link, and measures what a mode makes of it.
local new_link = require "wend.link"
local wend = require "wend"

local FRAME, FRAMES_A_SAMPLE, SETTLING = 1 / 60, 6, 1

local replay = {}

---Reads `t,id,x,y` rows into runs of {t, x, y}: one for each id, split at gaps.
---@param path string
---@return number[][][]
function replay.load(path)
  local open, runs = {}, {}
  for line in io.lines(path) do
    local t, id, x, y = line:match("^([-%d.e]+),([^,]+),([-%d.e]+),([-%d.e]+)")
    if t then
      local row, run = { tonumber(t), tonumber(x), tonumber(y) }, open[id]
      if not run or #run > 1 and row[1] - run[#run][1] > 1.5 * (run[2][1] - run[1][1]) then
        run = {}
        open[id], runs[#runs + 1] = run, run
      end
      run[#run + 1] = row
    end
  end
  return runs
end

local function position_at(run, seconds)
  local t, low, high = run[1][1] + seconds, 1, #run
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if run[middle][1] <= t then low = middle else high = middle end
  end
  local a, b = run[low], run[high]
  local share = math.max(0, math.min(1, (t - a[1]) / (b[1] - a[1])))
  return a[2] + (b[2] - a[2]) * share, a[3] + (b[3] - a[3]) * share
end

local function play(run, mode, link)
  local tracks = wend.tracks { mode = mode }
  local track, shown, transit, packets = tracks:add(position_at(run, 0)), {}, 0, 0
  local function receive(time, x, y)
    transit, packets = transit + link.time - time, packets + 1
    track:push(time, x, y)
  end
  for frame = 0, math.floor((run[#run][1] - run[1][1]) / FRAME) - 1 do
    if frame % FRAMES_A_SAMPLE == 0 then link:send(link.time, position_at(run, link.time)) end
    tracks:update(FRAME)
    link:update(FRAME, receive)
    local x, y = track:value()
    shown[#shown + 1] = { link.time, x, y, tracks.delay }
  end
  return shown, transit / packets
end

---Error: the RMS distance from the truth as it was one mean transit ago. Roughness: the RMS second difference.
---@param runs number[][][]
---@param mode string
---@param conditions wend.LinkOptions
---@return { error: number, roughness: number, delay: number }
function replay.measure(runs, mode, conditions)
  local error, roughness, delay, frames = 0, 0, 0, 0
  for seed, run in ipairs(runs) do
    if run[#run][1] - run[1][1] > 2 * SETTLING then
      local link = new_link {
        latency = conditions.latency, jitter = conditions.jitter, loss = conditions.loss, seed = seed,
      }
      local shown, transit = play(run, mode, link)
      for at = math.ceil(SETTLING / FRAME), #shown do
        local a, b, c = shown[at - 2], shown[at - 1], shown[at]
        local x, y = position_at(run, c[1] - transit)
        error = error + (c[2] - x) ^ 2 + (c[3] - y) ^ 2
        roughness = roughness + (c[2] - 2 * b[2] + a[2]) ^ 2 + (c[3] - 2 * b[3] + a[3]) ^ 2
        delay, frames = delay + c[4], frames + 1
      end
    end
  end
  return { error = math.sqrt(error / frames), roughness = math.sqrt(roughness / frames), delay = delay / frames }
end

return replay
