-- Draws the farm and its workers as one sprite batch.
local wend = require "wend"

local TILE = 16
local GRASS, MUD, WALL, WHEAT, FLOOR, WORKER, LADEN = 1, 2, 3, 4, 5, 6, 7
local TILE_OF_CLASS = { field = WHEAT, barn = FLOOR }
local FIELDS = { "x", "y", "heading" }

local sheet = love.graphics.newImage("sprites.png")
sheet:setFilter("nearest")
local batch, quads, values = love.graphics.newSpriteBatch(sheet), {}, {}
for at = GRASS, LADEN do quads[at] = love.graphics.newQuad((at - 1) * TILE, 0, TILE, TILE, sheet:getDimensions()) end

local function tile_at(map, grid, i, j)
  local cost = grid:get(i, j)
  if cost > 1 then return cost == wend.WALL and WALL or MUD end
  local x, y = grid:to_world(i, j)
  for _, place in ipairs(map.objects) do
    if x > place.x and x < place.x + place.width and y > place.y and y < place.y + place.height then
      return TILE_OF_CLASS[place.class] or GRASS
    end
  end
  return GRASS
end

-- One call gives every agent's place between the last two ticks, into a table that is used again each frame.
local function add_workers(world, quad, tag)
  local _, count = world:read(FIELDS, values, tag)
  for at = 1, count * #FIELDS, #FIELDS do
    batch:add(quad, values[at], values[at + 1], values[at + 2], 1, 1, TILE / 2, TILE / 2)
  end
end

return function(world, map)
  local grid = world.grid
  batch:clear()
  for j = 0, grid.height - 1 do
    for i = 0, grid.width - 1 do batch:add(quads[tile_at(map, grid, i, j)], i * TILE, j * TILE) end
  end
  add_workers(world, quads[WORKER])
  add_workers(world, quads[LADEN], "laden")
  love.graphics.draw(batch)
end
