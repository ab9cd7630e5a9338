-- The truth and the three modes of tracks side by side, over a simulated link. Each graph is a value's last seconds.
-- Keys 1 to 4 worsen the link, and 0 makes it clean.
--   wend view scripts/smoothing.lua
local new_link = require "wend.link"
local wend = require "wend"

local scenario = { seconds = 600, view = { area = { x = -5, y = -6, width = 70, height = 39 }, grid = false } }

local SEND_EVERY, PERIOD, SHOWN_TICKS, WIDTH, HEIGHT = 0.1, 4, 240, 12, 4.6
local COLUMNS = { "truth", "linear", "predict", "buffer" }
local COLORS = { truth = "white", linear = "red", predict = "green", buffer = "blue" }
local WORSEN = {
  ["1"] = { "latency", 0.04, 1 }, ["2"] = { "jitter", 0.02, 0.5 }, ["3"] = { "loss", 0.05, 0.9 },
  ["4"] = { "reordering", 0.05, 0.9 },
}

local function ramp(t, from, to) return math.max(0, math.min(1, (t - from) / (to - from))) end

-- Each goes between 0 and 1, as a function of the time within the period.
local THINGS = {
  { name = "runner", at = function(t) return 0.5 + 0.4 * wend.sin(t * math.pi) end },
  { name = "falling item", low = 0, at = function(t) return 1 - ramp(t, 1, 1.7) ^ 2 end, respawns = true },
  { name = "lift", low = 0, high = 1, at = function(t) return ramp(t, 0.4, 1.3) - ramp(t, 2.4, 3.3) end },
  { name = "door", low = 0, high = 1, at = function(t) return ramp(t, 0.8, 1.2) - ramp(t, 2.6, 2.9) end },
}

function scenario.send(world)
  for row, thing in ipairs(THINGS) do
    local phase = world.time % PERIOD
    local verb = thing.respawns and phase < 2.5 * SEND_EVERY and "jump" or "push" -- Thrice, in case of loss.
    world.data.link:send(row, verb, world.time, thing.at(phase))
  end
end

function scenario.setup(world)
  local data = world.data
  data.link, data.tracks, data.graphs = new_link { latency = 0.06, jitter = 0.04, loss = 0.05 }, {}, {}
  for row in ipairs(THINGS) do data.tracks[row], data.graphs[row] = {}, { {}, {}, {}, {} } end
  for column = 2, #COLUMNS do
    local set = world:tracks { dims = 1, mode = COLUMNS[column] }
    for row, thing in ipairs(THINGS) do
      local track = set:add(thing.at(0))
      if set.mode ~= "linear" then track:bound(1, thing.low, thing.high) end -- The classic knows no bounds.
      data.tracks[row][column] = track
    end
  end
  world:every(SEND_EVERY, scenario.send)
end

function scenario.tick(world, dt)
  local data = world.data
  data.link:update(dt, function(row, verb, time, value)
    for column = 2, #COLUMNS do
      local track = data.tracks[row][column]
      track[verb](track, time, value)
    end
  end)
  for row, thing in ipairs(THINGS) do
    for column, graph in ipairs(data.graphs[row]) do
      graph[#graph + 1] = column == 1 and thing.at(world.time % PERIOD) or data.tracks[row][column]:value()
      if #graph > SHOWN_TICKS then table.remove(graph, 1) end
    end
  end
end

function scenario.input(world, event)
  local link = world.data.link
  for key, change in pairs(event.type == "key" and WORSEN or {}) do
    local setting, step, most = change[1], change[2], change[3]
    if event.key == key then link[setting] = math.min(link[setting] + step, most) end
    if event.key == "0" then link[setting] = setting == "latency" and 0.06 or 0 end
  end
end

local function draw_graph(canvas, left, bottom, thing, graph, color)
  local function y_of(value) return bottom - HEIGHT * math.max(-0.3, math.min(value, 1.3)) end
  canvas:rectangle(left, y_of(1), WIDTH + 2, HEIGHT, { color = "#ffffff09", fill = true })
  for _, limit in ipairs { thing.low, thing.high } do
    canvas:line(left, y_of(limit), left + WIDTH + 2, y_of(limit), "#8692a677")
  end
  local step = WIDTH / SHOWN_TICKS
  for i = 2, #graph do
    local x = left + WIDTH - (#graph - i) * step
    canvas:line(x - step, y_of(graph[i - 1]), x, y_of(graph[i]), color)
  end
  if #graph > 0 then canvas:circle(left + WIDTH + 1, y_of(graph[#graph]), 0.45, { color = color, fill = true }) end
end

function scenario.draw(world, canvas)
  local link = world.data.link
  for column, name in ipairs(COLUMNS) do
    local left = 3 + (column - 1) * (WIDTH + 3.4)
    canvas:text(left + WIDTH / 2 + 1, -1.6, name, { color = COLORS[name], size = 18 })
    for row, thing in ipairs(THINGS) do
      draw_graph(canvas, left, row * 8 - 2.4, thing, world.data.graphs[row][column], COLORS[name])
    end
  end
  for row, thing in ipairs(THINGS) do canvas:text(2, row * 8 - 4.7, thing.name, { size = 15, align = "right" }) end
  local legend = "[1] latency %.0f ms    [2] jitter %.0f ms    [3] loss %.0f%%    [4] reordering %.0f%%    [0] clean"
  canvas:screen_text(16, 16, legend:format(link.latency * 1e3, link.jitter * 1e3, link.loss * 100,
    link.reordering * 100), { color = "grey", size = 15 })
end

return scenario
