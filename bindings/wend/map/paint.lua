-- Makes the grid of a map, with its walls, costs and terrains.
local check = require "wend.check"
local collisions = require "wend.map.collisions"
local fault = require "wend.map.fault"
local new_canvas = require "wend.map.canvas"
local new_reader = require "wend.map.ground"
local objects = require "wend.map.objects"
local paint_tiles = require "wend.map.paint_tiles"
local projection = require "wend.map.projection"
local shapes = require "wend.map.shapes"
local wanted = require "wend.map.wanted"

local WALL = math.huge
local PLAIN_WALL = { cost = WALL }
-- The part of a tile by which a wall may miss the map's edge, or an image its tile, with no warning.
local LEEWAY = 0.25

---@class wend.Painter
---@field map wend.MapDraft
---@field options wend.MapOptions
---@field canvas wend.MapCanvas
---@field wall_names table<string, true>
---@field reader wend.GroundReader
---@field is_coarse boolean Whether cells are as large as tiles, and not because the caller has said so.
---@field walls_only? boolean
---@field has_walls? boolean
---@field walls_covered? boolean Whether other ground was painted after a wall, and so perhaps over it.
local Painter = {}
Painter.__index = Painter

---@param layer? wend.LayerDraft
---@return wend.Ground?
function Painter:layer_ground(layer)
  if not layer then return nil end
  local is_wall = self.wall_names[layer.info.name] or self.wall_names[layer.info.path]
  if is_wall and not self.reader.terrain_property then return PLAIN_WALL end -- Whatever its groups say.
  return self.reader:ground(layer.info.properties, self:layer_ground(layer.parent), is_wall)
end

---Gets the canvas ready to paint some ground.
---@param ground? wend.Ground
---@return boolean is_wanted
function Painter:dip(ground)
  if not ground then return false end
  if ground.cost == WALL then
    self.has_walls = true
  elseif self.walls_only then
    return false
  else
    self.walls_covered = self.has_walls
  end
  self.reader:note_use(ground)
  self.canvas.fill = ground.terrain or ground.cost --[[@as number]]
  return true
end

---@param kind string
---@param layer wend.LayerDraft
---@param what? string Something in it.
function Painter:warn(kind, layer, what)
  self.map.warnings:note(kind, ("%slayer %s"):format(what and what .. " in " or "", fault.show(layer.info.path)))
end

---What to paint a tile with. A tile that is wall and has collision shapes is wall only within those.
---@param ground? wend.Ground
---@param layer wend.LayerDraft
---@param id integer
---@return wend.Ground? whole
---@return wend.Ground? within_shapes
function Painter:with_shapes(ground, layer, id)
  local is_wall = ground and ground.cost == WALL
  if self.options.shapes then return not is_wall and ground or nil, is_wall and ground or PLAIN_WALL end
  if self.options.shapes == nil and not is_wall then self:warn("unused_shapes", layer, ("tile %d"):format(id)) end
  return ground, nil
end

---@param left number
---@param top number
---@param right number
---@param bottom number
---@return boolean
function Painter:is_cut_off(left, top, right, bottom)
  local layout = self.map.layout
  local leeway = LEEWAY * math.min(layout.tile_width, layout.tile_height) / layout.cell_pixels
  return self.canvas:overhang(left, top, right, bottom) > leeway
end

---@param tile wend.Tile
---@return boolean
function Painter:is_oversized(tile)
  local layout = self.map.layout
  if tile.set.fits_grid then return false end
  -- In the other views images stand upright and overlap, so only a much wider one is a sign of a larger base.
  if self.map.orientation ~= "orthogonal" then return tile.width > layout.drawn_width * (1 + 2 * LEEWAY) end
  return math.max(tile.width / layout.drawn_width, tile.height / layout.drawn_height) > 1 + LEEWAY
end

---@param object wend.MapObject
---@return wend.Outline
function Painter:outline_of(object)
  local layout, points = self.map.layout, {}
  local cell = layout.cell
  for at, point in ipairs(object.points or {}) do points[at] = { point[1] / cell, point[2] / cell } end
  if not object.points then
    local place = projection.frame(layout.view, object.x / cell, object.y / cell, object.rotation)
    points = shapes.rounded_box(object.shape, object.width / cell, object.height / cell, place)
  end
  return shapes.outline(object.shape, points)
end

---@param layer wend.LayerDraft
---@param object wend.MapObject
---@param outline wend.Outline
---@param is_wall boolean
function Painter:outline(layer, object, outline, is_wall)
  self.canvas.brush:paint(outline)
  if not is_wall then return end
  local left, top, right, bottom = outline.left, outline.top, outline.right, outline.bottom
  if self:is_cut_off(left, top, right, bottom) then self:warn("cut_off", layer, objects.describe(object)) end
  if self.is_coarse and self.canvas:touches(left, top, right, bottom) and shapes.is_fence(outline) then
    self:warn("fence", layer, objects.describe(object))
  end
end

---@param layer wend.LayerDraft
---@param object wend.MapObject
---@param layer_ground? wend.Ground
function Painter:object(layer, object, layer_ground)
  local ground, drawing, wall = self.reader:ground(object.properties, layer_ground), self.map.drawings[object], nil
  if drawing then ground, wall = self:with_shapes(ground, layer, object.tile) end
  if ground and self:dip(ground) then self:outline(layer, object, self:outline_of(object), ground.cost == WALL) end
  if not self:dip(wall) then return end
  for _, outline in ipairs(collisions.outlines(self.map --[[@as wend.TiledMap]], drawing)) do
    shapes.charge(self.canvas.work, #outline.points)
    self:outline(layer, object, outline, true)
  end
end

---@param layer wend.LayerDraft
function Painter:objects(layer)
  local ground = self:layer_ground(layer)
  for _, object in ipairs(layer.info.objects) do
    if shapes.has_extent(object) then
      fault.within(objects.describe(object), self.object, self, layer, object, ground)
    end
  end
end

function Painter:layers()
  for _, layer in ipairs(self.map.layers) do
    local paint = layer.tiles and paint_tiles or layer.info.objects and self.objects
    if paint then fault.within("layer " .. fault.show(layer.info.path), paint, self, layer) end
  end
end

---A tileset's terrains are defined even if this map has none of them, so that one script suits every level.
function Painter:define_terrains()
  local reader = self.reader
  for _, all in ipairs(self.map.tile_tables) do
    for _, id in ipairs(check.sorted_keys(all)) do
      local tile = all[id]
      if tile.terrain or tile.properties[reader.terrain_property] ~= nil then
        fault.within(("tile %d"):format(id), reader.ground, reader, tile.properties, nil, tile.is_wall, tile.terrain)
      end
    end
  end
end

---The notches round a staggered map belong to no tile, and would be ways round the walls that end there.
function Painter:close_notches()
  local map, box = self.map, self.canvas.box
  self:dip(PLAIN_WALL)
  map.layout:cover(-1, -1, map.width + 2, 0, 0, box)
  map.layout:cover(-1, map.height, map.width + 2, 0, 0, box)
  for y = 0, map.height - 1 do
    map.layout:cover(-1, y, 1, 0, 0, box)
    map.layout:cover(map.width, y, 1, 0, 0, box)
  end
end

---Higher layers paint over lower ones, but nothing paints over a wall.
---@param map wend.MapDraft
---@param options wend.MapOptions
---@param wall_names table<string, true>
---@param canvas wend.MapCanvas
local function paint(map, options, wall_names, canvas)
  local painter = setmetatable({
    map = map, options = options, wall_names = wall_names, canvas = canvas, reader = new_reader(canvas.grid, options),
    is_coarse = not options.subdivide and not map.layout.is_staggered,
  }, Painter)
  painter:define_terrains()
  painter:layers()
  painter.walls_only = true
  if painter.walls_covered then painter:layers() end
  if map.layout.is_staggered and not map.infinite then painter:close_notches() end
end

---@param map wend.MapDraft
---@param options wend.MapOptions
---@return wend.Grid
return function(map, options)
  local canvas = new_canvas(map.layout, map:bounds())
  if options.wall_property then wanted.property(map, options.wall_property) end
  if options.terrain_property then wanted.property(map, options.terrain_property) end
  local wall_names = wanted.layers(map, options.walls --[[@as string[] ]] or {})
  paint(map, options, wall_names, canvas)

  -- An infinite map has no edge, so it grows to hold its walls, unless they lie further off than a grid can reach.
  local needed = map.infinite and canvas.needed
  local larger = needed and fault.catch(new_canvas, map.layout, needed[1], needed[2], needed[3], needed[4])
  if not larger then return canvas.grid end
  map.warnings:forget("cut_off")
  paint(map, options, wall_names, larger)
  return larger.grid
end
