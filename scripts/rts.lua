-- Drag to select, right-click to send, and hold Shift to queue. The keys 1 to 4 choose the formation.
--   wend view scripts/rts.lua --set units=120
local wend = require "wend"

local scenario = {
  world = { seed = 3, agent = { radius = 0.4, speed = 5, avoid = true, tags = "unit" } },
  seconds = 40,
  view = {
    area = { x = 0, y = 0, width = 64, height = 36 },
    colors = { unit = "#8d9ab3", selected = "green" },
    grid = false,
  },
}

local FORMATIONS = { "cluster", "line", "box", "keep" }
local ROCKS = { { 22, 0, 3, 13 }, { 22, 21, 3, 15 }, { 36, 15, 4, 4 }, { 50, 22, 14, 2 }, { 9, 27, 5, 3 } }

local function take_flag(group, order)
  local flags = group.world.data.flags
  for at = #flags, 1, -1 do
    if flags[at].order == order then table.remove(flags, at) end
  end
end

local function give_up(group, _, order) take_flag(group, order) end

local function send(group, x, y, formation, queue)
  local order = group:go_to(x, y, {
    formation = formation, queue = queue, on_arrive = take_flag, on_cancel = take_flag, on_fail = give_up,
  })
  table.insert(group.world.data.flags, { x = x, y = y, order = order })
end

local function choose(world, area, adding)
  for unit in world:agents("selected") do unit:tag("selected", adding) end
  for _, unit in ipairs(world:find(area)) do unit:tag("selected") end
end

function scenario.setup(world, params)
  world.grid = wend.grid { width = 64, height = 36 }
  for _, rock in ipairs(ROCKS) do world.grid:fill(rock[1], rock[2], rock[3], rock[4], wend.WALL) end
  world.data = { selection = world:group("selected"), formation = "box", flags = {} }
  local guards, workers = {}, {}
  for _ = 1, params.units or 49 do
    world:spawn { x = 3 + 14 * world:random(), y = 10 + 14 * world:random() }:tag("selected")
  end
  for i = 1, 10 do guards[i] = world:spawn { x = 27 + 8 * world:random(), y = 26 + 8 * world:random() } end
  for i = 1, 20 do workers[i] = world:spawn { x = 52 + 10 * world:random(), y = 26 + 8 * world:random() } end
  send(world:group(guards), 45, 29, "line")
  send(world:group(workers), 57, 30, "cluster")
  send(world.data.selection, 31, 11, "box")
  send(world.data.selection, 50, 11, "box", true)
end

function scenario.input(world, event)
  local data = world.data
  if event.type == "key" then data.formation = FORMATIONS[tonumber(event.key)] or data.formation end
  if event.type == "press" and event.button == "right" then
    send(data.selection, event.x, event.y, data.formation, event.shift)
  elseif event.button ~= "left" then
    return false
  elseif event.type == "drag" then
    data.box = {
      x = math.min(event.x, event.start_x), y = math.min(event.y, event.start_y),
      width = math.abs(event.x - event.start_x), height = math.abs(event.y - event.start_y),
    }
  elseif event.type == "release" then
    choose(world, data.box or { x = event.x, y = event.y, radius = 0.6, sort = "distance", limit = 1 }, event.shift)
    data.box = nil
  end
  return true -- Or the viewer would pan.
end

function scenario.draw(world, canvas)
  local data, box = world.data, world.data.box
  for _, flag in ipairs(data.flags) do
    canvas:circle(flag.x, flag.y, 0.9, "yellow")
    canvas:circle(flag.x, flag.y, 0.2, { color = "yellow", fill = true })
  end
  canvas:agents()
  if box then
    canvas:rectangle(box.x, box.y, box.width, box.height, { color = "#6fdc8c20", fill = true })
    canvas:rectangle(box.x, box.y, box.width, box.height, "green")
  end
  canvas:screen_text(40, 16, ("%d selected"):format(world:count("selected")), { size = 18 })
  for key, name in ipairs(FORMATIONS) do
    canvas:screen_text(40 + 84 * (key - 1), 44, key .. " " .. name, name == data.formation and "yellow" or "grey")
  end
end

return scenario
