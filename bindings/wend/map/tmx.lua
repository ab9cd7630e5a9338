-- Turns Tiled's XML files into the shape of its JSON files.
local fault = require "wend.map.fault"
local xml = require "wend.map.xml"

local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" }
local NUMERIC = { int = true, float = true, object = true }

---@param element wend.Element A property, or an item of a list.
---@return any
local function property_value(element)
  local kind, text = element.attributes.type, element.attributes.value or table.concat(element.text)
  if kind == "bool" then return text == "true" or text == "1" end
  if NUMERIC[kind] then return tonumber(text) or text end
  if kind ~= "class" and kind ~= "list" then return text end
  local value = {}
  for _, child in ipairs(element) do
    if child.tag == "item" then value[#value + 1] = { type = child.attributes.type, value = property_value(child) } end
    for _, member in ipairs(child.tag == "properties" and child or {}) do
      value[member.attributes.name or ""] = property_value(member)
    end
  end
  return value
end

---@param node table
---@param key string
---@param item table
local function append(node, key, item)
  if type(node[key]) ~= "table" then node[key] = {} end
  table.insert(node[key], item)
end

---@type fun(element: wend.Element): table
local convert

---What each kind of child adds to its parent.
---@type table<string, fun(node: table, child: wend.Element)>
local ADD = {}

function ADD.properties(node, child)
  for _, property in ipairs(child) do
    local attributes = property.attributes
    append(node, "properties", { name = attributes.name, type = attributes.type, value = property_value(property) })
  end
end

function ADD.data(node, child)
  node.encoding, node.compression = child.attributes.encoding, child.attributes.compression
  local function tiles(element)
    local text = table.concat(element.text)
    return node.encoding == "base64" and text or { csv = text }
  end
  for _, chunk in ipairs(child) do
    chunk.attributes.data = tiles(chunk)
    append(node, "chunks", chunk.attributes)
  end
  if not node.chunks then node.data = tiles(child) end
end

function ADD.polygon(node, child)
  local points = {}
  for pair in (child.attributes.points or ""):gmatch("%S+") do
    local x, y = pair:match("^([^,]*),(.*)$")
    points[#points + 1] = { x = x or pair, y = y }
    fault.check_values(#points)
  end
  node[child.tag] = points
end
ADD.polyline = ADD.polygon

function ADD.text(node, child) node.text = { text = table.concat(child.text) } end
function ADD.tileoffset(node, child) node.tileoffset = child.attributes end
function ADD.grid(node, child) node.grid = child.attributes end

function ADD.image(node, child)
  local image = child.attributes
  node.image, node.imagewidth, node.imageheight = image.source, image.width, image.height
end

for _, shape in ipairs { "ellipse", "capsule", "point" } do
  ADD[shape] = function(node) node[shape] = true end
end

for _, tag in ipairs { "tileset", "tile", "object" } do
  ADD[tag] = function(node, child) append(node, tag .. "s", convert(child)) end
end

for tag, kind in pairs(LAYER_TYPES) do
  ADD[tag] = function(node, child)
    local layer = convert(child)
    layer.type = kind
    append(node, "layers", layer)
  end
end

function convert(element)
  local node = element.attributes
  for _, child in ipairs(element) do
    if ADD[child.tag] then ADD[child.tag](node, child) end
  end
  return node
end

---@param text string A map, tileset or template.
---@return table document
return function(text)
  local root = xml(text)
  local document = convert(root)
  document.type = root.tag
  if root.tag == "map" then document.layers = document.layers or {} end
  if root.tag == "template" then
    document.object, document.tileset = (document.objects or {})[1], (document.tilesets or {})[1]
  end
  return document
end
