-- A small battle. Drag to select, and right-click to march there, with Shift to queue or Ctrl to attack on the way.
-- S holds position, B builds a bunker at the pointer, and the keys 1 to 3 choose the formation.
--   wend view scripts/rts.lua --set infantry=40
local field = require "rts.field"
local picture = require "rts.picture"
local units = require "rts.units"

local scenario = {
  world = { seed = 3 },
  seconds = 60,
  view = {
    area = { x = 0, y = 0, width = field.WIDTH, height = field.HEIGHT },
    colors = { blue = "#0000", red = "#0000" }, -- The picture has shapes of its own.
    terrains = { water = "#2f78c4", bridge = "#c8a878", bog = "#7d8a3c", bunker = "grey" },
    grid = false,
    waits = false,
  },
  draw = picture.draw,
}

local function muster(world, side, kind, count, x, y, files)
  local list, spacing = {}, 3 * units.KINDS[kind].radius
  for at = 0, count - 1 do
    local rank, file = math.floor(at / files), at % files - (files - 1) / 2
    list[at + 1] = units.spawn(world, side, kind, x + (side == "blue" and -rank or rank) * spacing, y + file * spacing)
  end
  return list
end

function scenario.setup(world, params)
  world.grid = field.make()
  world.data = { formation = "keep" }
  local infantry = params.infantry or 24
  muster(world, "blue", "tank", 3, 16, 16, 3)
  muster(world, "blue", "infantry", infantry, 13.5, 16, 6)
  muster(world, "blue", "flyer", 2, 6, 16, 2)
  for unit in world:agents("blue") do unit:tag("selected") end
  units.send(world:group("selected"), 55, 16, { attack = true })
  units.send(world:group(muster(world, "blue", "boat", 2, 29, 33, 2)), 30, 7, { attack = true })

  units.hold(world:group(muster(world, "red", "infantry", math.ceil(infantry / 2), 51, 15, 6)))
  muster(world, "red", "tank", 2, 55, 15, 2)
  muster(world, "red", "boat", 2, 30, 3, 2)
  units.send(world:group(muster(world, "red", "flyer", 3, 60, 32, 3)), 54, 24, { attack = true, formation = "line" })
  field.build(world, "red", 49, 8)
  field.build(world, "blue", 22, 21)
end

local function select_units(world, area, adding)
  for unit in world:agents("selected") do unit:tag("selected", adding) end
  area.all_tags, area.touching = { "blue", "mobile" }, true
  for _, unit in ipairs(world:find(area)) do unit:tag("selected") end
end

local function press_key(world, event)
  world.data.formation = units.FORMATIONS[tonumber(event.key)] or world.data.formation
  if event.key == "s" then units.hold(world:group("selected")) end
  if event.key == "b" then field.build(world, "blue", world.grid:to_cell(event.x, event.y)) end
  return event.key == "s" or event.key == "b"
end

function scenario.input(world, event)
  local data = world.data
  if event.type == "key" then return press_key(world, event) end
  if event.type == "press" and event.button == "right" then
    local options = { formation = data.formation, queue = event.shift, attack = event.ctrl }
    units.send(world:group("selected"), event.x, event.y, options)
  elseif event.button ~= "left" then
    return false
  elseif event.type == "drag" then
    data.box = {
      x = math.min(event.x, event.start_x), y = math.min(event.y, event.start_y),
      width = math.abs(event.x - event.start_x), height = math.abs(event.y - event.start_y),
    }
  elseif event.type == "release" then
    select_units(world, data.box or { x = event.x, y = event.y, radius = 0 }, event.shift)
    data.box = nil
  end
  return true -- Or the viewer would pan.
end

function scenario.finish(world)
  print(("%d blue and %d red are left"):format(world:count("blue"), world:count("red")))
end

return scenario
