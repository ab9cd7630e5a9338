-- A random grid with terrains, classes and portals, and beside it a plain model of what each cell should cost.
local wend = require "wend"

local WALL, floor, min = wend.WALL, math.floor, math.min

local TERRAINS, CLASSES = { "road", "mud", "door", "water" }, { "raider", "boat", "bird" }
local COSTS = { 0.25, 0.5, 1, 1.5, 2, 3, 6, WALL } -- Each is exact in 32 bits.

local Level = {}
Level.__index = Level

local function any_cost(dice)
  if dice:chance(0.8) then return dice:pick(COSTS) end
  return { cost = dice:pick { 0.5, 1, 3 }, route_cost = dice:pick { 0.5, 1, 4 } }
end

function Level:terrain(name, cost)
  self.terrains[name] = cost
  self.grid:terrain(name, cost)
end

function Level:class(name, costs)
  self.classes[name] = costs
  self.grid:class(name, costs)
end

function Level:fill(i, j, width, height, ground)
  width, height = min(width, self.width - i), min(height, self.height - j)
  self.grid:fill(i, j, width, height, ground)
  for row = j, j + height - 1 do
    for at = row * self.width + i, row * self.width + i + width - 1 do self.cells[at] = ground end
  end
end

function Level:any_cell() return self.dice:whole(0, self.width - 1), self.dice:whole(0, self.height - 1) end
function Level:any_class() return self.dice:chance(0.65) and self.dice:pick(CLASSES) or nil end

function Level:any_area()
  local i, j = self:any_cell()
  return { i = i, j = j, width = self.dice:pick { 1, 1, 2, 5 }, height = self.dice:pick { 1, 1, 3, 9 } }
end

function Level:add_portal()
  local dice, portal = self.dice, {}
  portal.i0, portal.j0 = self:any_cell()
  portal.i1, portal.j1 = self:any_cell()
  if portal.i0 == portal.i1 and portal.j0 == portal.j1 then return end
  portal.options = {
    one_way = dice:chance(0.4), seconds = dice:pick { 0, 0.25 },
    route_cost = dice:chance(0.5) and dice:pick { 0, 3, 40 } * self.grid.cell or nil,
    classes = dice:chance(0.3) and { dice:pick(CLASSES) } or nil,
  }
  portal.object = self.grid:portal(portal.i0, portal.j0, portal.i1, portal.j1, portal.options)
  self.portals[#self.portals + 1] = portal
end

function Level:paint()
  local dice, i, j = self.dice, self:any_cell()
  local ground = dice:chance(0.45) and WALL or self.is_uniform and 1 or dice:chance(0.6) and dice:pick(TERRAINS)
    or dice:pick { 1, 1, 0.75, 2.5 }
  local long, thin = dice:pick { 1, 2, 7, floor(self.width / 3) }, dice:pick { 1, 1, 2, 5 }
  if dice:chance(0.5) then self:fill(i, j, long, thin, ground) else self:fill(i, j, thin, long, ground) end
end

function Level:edit()
  local dice, luck = self.dice, self.dice:whole(1, 20)
  if luck == 1 then self:terrain(dice:pick(TERRAINS), any_cost(dice))
  elseif luck == 2 then
    self:class(dice:pick(CLASSES), { [dice:pick(TERRAINS)] = any_cost(dice), default = dice:chance(0.2) and 2 or nil })
  elseif luck <= 4 and self.has_portals then self:add_portal()
  elseif luck == 5 and self.portals[1] then table.remove(self.portals, dice:whole(1, #self.portals)).object:remove()
  else self:paint() end
end

-- What a route of that class pays on each cell, as a function of i and j. `blocked` is an area of plain wall.
function Level:route_costs(class, blocked)
  local own, width, height, cells, known = self.classes[class] or {}, self.width, self.height, self.cells, {}
  local function cost_of(ground)
    local cost = own[ground] or own.default or self.terrains[ground] or ground
    known[ground] = type(cost) == "table" and cost.route_cost or cost
    return known[ground]
  end
  return function(i, j)
    if i < 0 or j < 0 or i >= width or j >= height then return WALL end
    local is_blocked = blocked and i >= blocked.i and i < blocked.i + blocked.width and j >= blocked.j
      and j < blocked.j + blocked.height
    local ground = is_blocked and WALL or cells[j * width + i]
    return known[ground] or cost_of(ground)
  end
end

-- A new grid with the same contents and no history, whose names and cells were given in another order.
function Level:rebuilt()
  local old = self.grid
  local grid = wend.grid { width = old.width, height = old.height, cell = old.cell, x = old.x, y = old.y }
  for at = #TERRAINS, 1, -1 do grid:terrain(TERRAINS[at], self.terrains[TERRAINS[at]]) end
  for at = #CLASSES, 1, -1 do grid:class(CLASSES[at], self.classes[CLASSES[at]]) end
  for _, portal in ipairs(self.portals) do grid:portal(portal.i0, portal.j0, portal.i1, portal.j1, portal.options) end
  for at = self.width * self.height - 1, 0, -1 do
    if self.cells[at] ~= 1 then grid:set(at % self.width, floor(at / self.width), self.cells[at]) end
  end
  return grid
end

-- A wall right across, with a door or two, so that who can get where depends on the class and on portals.
local function divide(level)
  local dice, i, j = level.dice, level:any_cell()
  local is_upright, gap = dice:chance(0.5), dice:pick { 1, 2, 4 }
  if is_upright then level:fill(i, 0, 1, level.height, WALL) else level:fill(0, j, level.width, 1, WALL) end
  if dice:chance(0.6) then
    level:fill(i, j, is_upright and 1 or gap, is_upright and gap or 1, level.is_uniform and 1 or "door")
  end
end

-- A large one has room for trips that cross several sectors of the hierarchy.
return function(dice, is_large)
  local width = is_large and dice:whole(100, 150) or dice:whole(10, 40)
  local height = is_large and dice:whole(100, 130) or dice:whole(8, 24)
  local level = setmetatable({
    dice = dice, width = width, height = height, cells = {}, terrains = {}, classes = {}, portals = {},
    is_uniform = dice:chance(0.15), has_portals = dice:chance(0.65),
    grid = wend.grid {
      width = width, height = height, cell = dice:pick { 1, 1, 0.1, 16, 2.5 },
      x = dice:pick { 0, -7.3, -1e6 }, y = dice:pick { 0, -100, 12345.6 },
    },
  }, Level)
  level:fill(0, 0, width, height, 1)
  for at, cost in ipairs { 0.5, { cost = 3, route_cost = 2 }, 2, WALL } do level:terrain(TERRAINS[at], cost) end
  level:class("raider", { door = WALL })
  level:class("boat", { water = 1, road = 3, default = dice:pick { WALL, 4, 4 } })
  level:class("bird", { default = 1, door = dice:pick { 1, WALL } })
  for _ = 1, floor(width * height * dice:between(0.004, is_large and 0.015 or 0.04)) do level:paint() end
  for _ = 1, dice:whole(0, 2) do divide(level) end
  for _ = 1, level.has_portals and dice:whole(1, 5) or 0 do level:add_portal() end
  return level
end
