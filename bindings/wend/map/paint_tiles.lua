-- Paints a layer of tiles. It counts them too, since decoding them is the slow part.
local collisions = require "wend.map.collisions"
local fault = require "wend.map.fault"
local projection = require "wend.map.projection"
local shapes = require "wend.map.shapes"
local tiles = require "wend.map.tiles"

local WALL = math.huge
-- Tiles that lie alike on their cells, to this part of a cell, share a stamp.
local PHASES = 1024

---What to paint for the tiles of one id.
---@class wend.TilePlan
---@field whole? wend.Ground
---@field within_shapes? wend.Ground
---@field stamps? table<number, wend.Stamp>

---@class wend.TilePainter
---@field painter wend.Painter
---@field layer wend.LayerDraft
---@field layout wend.Layout
---@field ground? wend.Ground The layer's.
---@field plans table<integer, wend.TilePlan> By id with flags, for the tiles that the file says something about.
---@field checked? integer The id whose size was last checked.
---@field has_walls? boolean
---@field is_cut_off? boolean
local Tiles = {}
Tiles.__index = Tiles

---@param id integer
---@param tile wend.TileDraft
---@return wend.TilePlan
function Tiles:plan(id, tile)
  local ground = self.painter.reader:ground(tile.properties, self.ground, tile.is_wall, tile.terrain)
  if not tile.shapes then return { whole = ground } end
  local whole, within_shapes = self.painter:with_shapes(ground, self.layer, id)
  return { whole = whole, within_shapes = within_shapes, stamps = {} }
end

---@param id integer
function Tiles:check_size(id)
  local painter, tilesets = self.painter, self.painter.map.tilesets
  if id == self.checked or not tilesets or painter.options.shapes == false then return end
  self.checked = id
  if painter:is_oversized(tilesets:tile(id)) then painter:warn("oversized", self.layer, ("tile %d"):format(id)) end
end

---@param x number
---@param y number
---@param length integer
---@param is_wall boolean
function Tiles:whole(x, y, length, is_wall)
  local painter, layer, layout = self.painter, self.layer, self.layout
  local canvas = painter.canvas
  local left, top, right, bottom = layout:area(x, y, length, 1, layer.offset_x, layer.offset_y)
  if left < canvas.left or top < canvas.top or right > canvas.right or bottom > canvas.bottom then
    self.is_cut_off = is_wall and painter:is_cut_off(left, top, right, bottom) or self.is_cut_off
    if not canvas:touches(left, top, right, bottom) then return end
  end
  if layout.is_staggered then
    layout:cover(x, y, length, layer.offset_x, layer.offset_y, canvas.box)
  else
    canvas.box(left, top, right, bottom)
  end
end

---@param flagged_id integer
---@param x number Of the image's bottom left corner within its cell, in pixels.
---@param y number
---@return wend.Stamp
function Tiles:new_stamp(flagged_id, x, y)
  local painter, layout, id = self.painter, self.layout, flagged_id % tiles.FIRST_FLAG
  local map = painter.map --[[@as wend.TiledMap]]
  local tile = map.tilesets:tile(id)
  local stamp = painter.canvas:stamp(collisions.outlines(map, {
    id = flagged_id, width = tile.set.fits_grid and layout.drawn_width or tile.width,
    height = tile.set.fits_grid and layout.drawn_height or tile.height,
    place = function(dx, dy)
      dx, dy = projection.offset_from_screen(layout.view, dx, dy)
      return x + dx, y + dy
    end,
  }))
  if painter.is_coarse and stamp.is_fence then
    painter:warn("fence", self.layer, ("a collision shape of tile %d"):format(id))
  end
  return stamp
end

---@param x number
---@param y number
---@param flagged_id integer
---@param stamps table<number, wend.Stamp>
---@return integer rows
function Tiles:shapes(x, y, flagged_id, stamps)
  local painter, layer, cell = self.painter, self.layer, self.layout.cell_pixels
  local foot_x, foot_y = self.layout:foot(x, y)
  foot_x, foot_y = (foot_x + layer.offset_x) / cell, (foot_y + layer.offset_y) / cell
  local i, j = math.floor(foot_x), math.floor(foot_y)
  local phase_x, phase_y = math.floor((foot_x - i) * PHASES + 0.5), math.floor((foot_y - j) * PHASES + 0.5)
  local phase = phase_x * (PHASES + 1) + phase_y
  local stamp = stamps[phase] or fault.within(("tile %d"):format(flagged_id % tiles.FIRST_FLAG),
    self.new_stamp, self, flagged_id, phase_x / PHASES * cell, phase_y / PHASES * cell)
  stamps[phase] = stamp
  painter.canvas:press(stamp, i, j)
  self.is_cut_off = painter:is_cut_off(i + stamp.left, j + stamp.top, i + stamp.right, j + stamp.bottom)
    or self.is_cut_off
  return #stamp.rows
end

---@param x number
---@param y number
---@param length integer
---@param id integer
---@param flagged_id integer
function Tiles:run(x, y, length, id, flagged_id)
  local tile, plan = self.layer.tiles[id], self.plans[flagged_id]
  if tile and not plan then
    plan = fault.within(("tile %d"):format(id), self.plan, self, id, tile)
    self.plans[flagged_id] = plan
  end
  local ground = self.ground
  if plan then ground = plan.whole end
  if ground and self.painter:dip(ground) then
    self:whole(x, y, length, ground.cost == WALL)
    if ground.cost == WALL then
      self.has_walls = true
      self:check_size(id)
    end
  end
  if plan and self.painter:dip(plan.within_shapes) then
    shapes.charge(self.painter.canvas.work, length * (1 + self:shapes(x, y, flagged_id, plan.stamps)))
    for column = x + 1, x + length - 1 do self:shapes(column, y, flagged_id, plan.stamps) end
  end
end

---@param pixels number
---@return boolean
function Tiles:is_between_cells(pixels)
  return math.abs(pixels / self.layout.cell_pixels - self.layout:snap(pixels)) > 0.25
end

---@param painter wend.Painter
---@param layer wend.LayerDraft
return function(painter, layer)
  local self = setmetatable({
    painter = painter, layer = layer, layout = layer.layout or painter.map.layout, plans = {},
    ground = painter:layer_ground(layer),
  }, Tiles)
  local count, flipped = 0, 0
  local function visit(x, y, length, flagged_id)
    local id = flagged_id % tiles.FIRST_FLAG
    count, flipped = count + length, flipped + (id == flagged_id and 0 or length)
    if self.ground or layer.tiles[id] then self:run(x, y, length, id, flagged_id) end
  end
  for _, block in ipairs(layer.blocks or {}) do tiles.each_run(block, visit) end
  for _, tile in ipairs(layer.loose or {}) do visit(tile.x, tile.y, 1, tile.id) end
  layer.info.tiles, layer.info.flipped = count, flipped

  -- An LDtk layer with larger tiles than the level's own may end beyond it, and loses nothing by that.
  local is_moved = layer.offset_x ~= 0 or layer.offset_y ~= 0
  if self.is_cut_off and (is_moved or not layer.layout) then painter:warn("cut_off", layer) end
  if self.has_walls and painter.is_coarse
    and (self:is_between_cells(layer.offset_x) or self:is_between_cells(layer.offset_y)) then
    painter:warn("offset", layer)
  end
end
