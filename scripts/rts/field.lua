-- The battlefield, and building on it.
local units = require "rts.units"
local wend = require "wend"

local field = { WIDTH = 64, HEIGHT = 36 }

local ROCKS = { { 38, 0, 3, 9 }, { 39, 24, 3, 12 }, { 8, 26, 6, 3 }, { 50, 27, 4, 2 }, { 17, 6, 4, 3 } }

function field.make()
  local grid = wend.grid { width = field.WIDTH, height = field.HEIGHT }
  grid:terrain("water", wend.WALL)
  grid:terrain("bridge", 1)
  grid:terrain("bog", 2)
  grid:terrain("bunker", wend.WALL)
  grid:class("air", { default = 1 })
  grid:class("sea", { water = 1, bridge = 1, default = wend.WALL })
  grid:fill(27, 0, 6, field.HEIGHT, "water")
  grid:fill(27, 14, 6, 4, "bridge")
  grid:fill(19, 27, 8, 9, "bog")
  for _, rock in ipairs(ROCKS) do grid:fill(rock[1], rock[2], rock[3], rock[4], wend.WALL) end
  return grid
end

local function why_not_build(world, site)
  local grid = world.grid
  for j = site.j, site.j + site.height - 1 do
    for i = site.i, site.i + site.width - 1 do
      if grid:get(i, j) ~= 1 or grid:terrain_at(i, j) then return "A bunker needs firm, open ground" end
    end
  end
  local area = { x = site.i, y = site.j, width = site.width, height = site.height, tag = "ground", touching = true }
  if world:find(area)[1] then return "Someone is in the way" end
end

-- A march that the bunker blocks finds another way by itself.
function field.build(world, side, i, j)
  local site = { i = i, j = j, width = 2, height = 2 }
  local reason = why_not_build(world, site)
  world.data.refusal = reason and { site = site, reason = reason, time = world.time }
  if reason then return end
  world.grid:fill(i, j, site.width, site.height, "bunker")
  units.spawn(world, side, "bunker", i + 1, j + 1).data.site = site
end

return field
