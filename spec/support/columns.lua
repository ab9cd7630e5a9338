-- Two columns of tanks and infantry, which have to pass each other in a gap.
local dice_for = require "spec.support.dice"
local vehicles = require "spec.support.vehicles"
local wend = require "wend"

local WIDTH, HEIGHT = 60, 30

-- Options: seed, gap (cells), tanks, infantry, tank and soldier (spawn options), cell, tick_rate, and `is_one_way`.
-- Returns the world, the orders, and a watcher of the tanks.
return function(options)
  local dice, cell, gap = dice_for(options.seed or 1), options.cell or 1, options.gap or 4
  local grid = wend.grid { width = WIDTH, height = HEIGHT, cell = cell }
  grid:fill(WIDTH / 2 - 1, 0, 2, HEIGHT, wend.WALL)
  grid:fill(WIDTH / 2 - 1, HEIGHT / 2 - math.floor(gap / 2), 2, gap, 1)
  local world = wend.world { grid = grid, tick_rate = options.tick_rate, agent = { avoid = true } }
  local tank = options.tank or { speed = 3, accel = 4, turn_rate = 1.5, radius = 0.9 }
  local soldier = options.soldier or { speed = 4, radius = 0.4 }

  local places = {}
  for i = 0, 79 do
    table.insert(places, dice:whole(1, #places + 1), { 4 + i % 8 * 2.5, 4 + math.floor(i / 8) * 2.5 })
  end
  local orders, watchers, tanks = {}, {}, options.tanks or 8
  for i = 1, tanks + (options.infantry or 40) do
    local kind, is_east = i <= tanks and tank or soldier, i % 2 == 0 and not options.is_one_way
    local function across(x) return (is_east and WIDTH - x or x) * cell end
    local from, to = places[i], places[#places + 1 - i]
    local agent = world:spawn {
      x = across(from[1]), y = from[2] * cell, heading = dice:between(-3, 3), speed = kind.speed * cell,
      accel = kind.accel, turn_rate = kind.turn_rate, radius = kind.radius * cell,
    }
    orders[i] = agent:go_to(across(WIDTH - to[1]), to[2] * cell, { facing = i <= tanks and 1 or nil })
    if kind.turn_rate then watchers[i] = vehicles.watcher(agent, true) end
  end
  return world, orders, function()
    for _, watch in ipairs(watchers) do watch() end
  end
end
