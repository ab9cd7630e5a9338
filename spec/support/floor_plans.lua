-- Random buildings of rooms, corridors and dead ends, in which every free cell can be reached. The benchmarks use them.
local wend = require "wend"

local floor_plans = {}

local min = math.min

---@class spec.FloorPlan
---@field across integer How many blocks. Each holds a room, or a place where corridors meet.
---@field down integer
---@field block integer The side of a block in cells, with one wall. At least 4.
---@field rooms number The share of the blocks that are rooms.
---@field loops number The share of needless passages that are dug. With 0 there is one way to each block.
---@field wide number The share of the passages that are two cells wide, not one.
---@field cell? number

---@generic T
---@param list T[]
---@return T[] list
function floor_plans.shuffle(dice, list)
  for at = #list, 2, -1 do
    local other = dice:whole(1, at)
    list[at], list[other] = list[other], list[at]
  end
  return list
end

local function dig_passage(grid, from, to, width)
  grid:fill(min(from.i, to.i), from.j, math.abs(to.i - from.i) + width, width, 1)
  grid:fill(to.i, min(from.j, to.j), width, math.abs(to.j - from.j) + width, 1)
end

local function root_of(hub)
  while hub.joined_to do hub = hub.joined_to end
  return hub
end

---@param plan spec.FloorPlan
---@return wend.Grid
function floor_plans.build(dice, plan)
  local block = plan.block
  local grid = wend.grid { width = plan.across * block + 1, height = plan.down * block + 1, cell = plan.cell }
  grid:fill(0, 0, grid.width, grid.height, wend.WALL)
  local hubs, passages = {}, {}
  for row = 0, plan.down - 1 do
    for column = 0, plan.across - 1 do
      local left, top = column * block + 1, row * block + 1
      local hub = { i = left + dice:whole(0, block - 3), j = top + dice:whole(0, block - 3) }
      if dice:chance(plan.rooms) then grid:fill(left, top, block - 1, block - 1, 1) end
      if column > 0 then passages[#passages + 1] = { hubs[#hubs], hub } end
      if row > 0 then passages[#passages + 1] = { hub, hubs[#hubs + 1 - plan.across] } end
      hubs[#hubs + 1] = hub
    end
  end
  for _, ends in ipairs(floor_plans.shuffle(dice, passages)) do
    local one, other = root_of(ends[1]), root_of(ends[2])
    if one ~= other then one.joined_to = other end
    if one ~= other or dice:chance(plan.loops) then
      dig_passage(grid, ends[1], ends[2], dice:chance(plan.wide) and 2 or 1)
    end
  end
  return grid
end

---@param grid wend.Grid
---@param size? integer Default 1.
---@return number[][] spots The middles of the free squares of `size` cells, shuffled.
function floor_plans.spots(dice, grid, size)
  size = size or 1
  local spots = {}
  for j = 0, grid.height - size do
    for i = 0, grid.width - size do
      local is_free = true
      for at = 0, size * size - 1 do
        is_free = is_free and grid:get(i + at % size, j + math.floor(at / size)) ~= wend.WALL
      end
      local middle = { grid.x + (i + size / 2) * grid.cell, grid.y + (j + size / 2) * grid.cell }
      if is_free then spots[#spots + 1] = middle end
    end
  end
  return floor_plans.shuffle(dice, spots)
end

return floor_plans
