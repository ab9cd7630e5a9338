-- LDtk's entities as objects, and fields as properties, in world units.
local check = require "wend.check"
local fault = require "wend.map.fault"
local field = require "wend.map.field"

local entities = {}

---@alias wend.EntityLayer { offset_x: number, offset_y: number, layout: wend.Layout }

---@param node table
---@param key string
---@return number x
---@return number y
function entities.pair(node, key)
  local pair = field.table(node, key)
  return field.number({ [key] = pair[1] }, key), field.number({ [key] = pair[2] }, key)
end

---@param layer wend.EntityLayer
---@param x number In the layer's pixels.
---@param y number
---@return number[]
local function in_world(layer, x, y)
  return { layer.layout:to_world(x + layer.offset_x), layer.layout:to_world(y + layer.offset_y) }
end

---@param value any
---@param kind string
---@param layer wend.EntityLayer
---@param project wend.LdtkProject
---@return any
local function value_of(value, kind, layer, project)
  if type(value) ~= "table" then return value end
  local item_kind = kind:match("^Array<(.*)>$")
  if item_kind then
    local items, list = {}, {}
    for at, item in pairs(value) do
      if type(at) == "number" then items[at] = item end
    end
    -- Empty items are left out, since a list with holes has no length.
    for at, key in ipairs(check.sorted_keys(items)) do list[at] = value_of(items[key], item_kind, layer, project) end
    return list
  elseif kind == "Point" then
    local side = layer.layout.tile_width
    return in_world(layer, (field.number(value, "cx") + 0.5) * side, (field.number(value, "cy") + 0.5) * side)
  elseif kind == "EntityRef" then
    return { id = field.text(value, "entityIid"), level = project.name_of[value.levelIid] }
  end
  return field.copy(value)
end

---@param node table An entity or a level.
---@param layer wend.EntityLayer
---@param project wend.LdtkProject
---@return table<string, any>
function entities.fields(node, layer, project)
  local properties = {}
  for _, instance in ipairs(field.list(node, "fieldInstances")) do
    local name, kind = field.text(instance, "__identifier") or "", field.text(instance, "__type") or ""
    properties[name] = fault.within("field " .. fault.show(name), value_of, instance.__value, kind, layer, project)
  end
  return properties
end

---@param node table
---@param layer wend.LayerDraft
---@param project wend.LdtkProject
---@return wend.MapObject
function entities.read(node, layer, project)
  local place = layer --[[@as wend.EntityLayer]]
  local layout, name, tags = place.layout, field.text(node, "__identifier") or "", {}
  local width, height = field.number(node, "width", layout.tile_width), field.number(node, "height", layout.tile_width)
  local x, y = entities.pair(node, "px")
  local pivot_x, pivot_y = entities.pair(node.__pivot and node or { __pivot = { 0, 0 } }, "__pivot")
  local corner = in_world(place, x - pivot_x * width, y - pivot_y * height)
  for at, tag in ipairs(field.table(node, "__tags")) do tags[at] = field.text({ __tags = tag }, "__tags") or "" end
  return {
    id = field.text(node, "iid") or 0, name = name, class = name, layer = layer.info.name, shape = "rectangle",
    x = corner[1], y = corner[2], width = layout:to_world(width), height = layout:to_world(height), rotation = 0,
    pivot = in_world(place, x, y), tags = tags, visible = true, properties = entities.fields(node, place, project),
  }
end

return entities
