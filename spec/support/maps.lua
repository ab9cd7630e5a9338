-- Small maps in each of Tiled's formats, and grids as pictures.
local assert = require "luassert"
local wend = require "wend"

local maps = {}

-- Rows joined by "|": "#" is wall, "." is open ground and a digit is a cost.
function maps.picture(grid)
  local rows = {}
  for j = 0, grid.height - 1 do
    local row = {}
    for i = 0, grid.width - 1 do
      local cost = grid:get(i, j)
      row[i + 1] = cost == wend.WALL and "#" or cost == 1 and "." or ("%g"):format(cost)
    end
    rows[j + 1] = table.concat(row)
  end
  return table.concat(rows, "|")
end

-- Loads files[path], where `files` may be just that file's text.
function maps.load(path, files, options)
  if type(files) == "string" then files = { [path] = files } end
  local all = { read = function(name) return files[name] end }
  for key, value in pairs(options or {}) do all[key] = value end
  return wend.load_map(path, all)
end

function maps.drawn(path, files, options) return maps.picture(assert(maps.load(path, files, options)).grid) end

-- Checks that the map is refused with its name and the given words.
function maps.refused(words, path, files, options)
  local map, message = maps.load(path, files, options)
  assert.is_nil(map)
  assert.equal(path .. ": ", message:sub(1, #path + 2))
  assert.matches(words, message, 1, true)
end

function maps.tmx(body, width, height, attributes)
  return ('<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="%d" height="%d" '
    .. 'tilewidth="16" tileheight="16" %s>\n%s\n</map>\n'):format(width or 4, height or 2, attributes or "", body)
end

-- The same map, with another orientation and size of tile.
function maps.oriented(orientation, tile_width, tile_height, text)
  return (text:gsub("orthogonal", orientation, 1)
    :gsub('tilewidth="16" tileheight="16"', ('tilewidth="%d" tileheight="%d"'):format(tile_width, tile_height), 1))
end

function maps.layer(name, csv, attributes)
  return ('<layer name="%s" %s><data encoding="csv">\n%s\n</data></layer>'):format(name, attributes or "", csv)
end

-- Takes the properties as name = value, and gives each the type that Tiled would.
function maps.properties(values)
  local text = ""
  for name, value in pairs(values) do
    local kind = ({ boolean = "bool", number = "float" })[type(value)] or "string"
    text = text .. ('<property name="%s" type="%s" value="%s"/>'):format(name, kind, tostring(value))
  end
  return "<properties>" .. text .. "</properties>"
end

function maps.base64(bytes)
  local digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return (bytes:gsub("..?.?", function(group)
    local a, b, c = group:byte(1, 3)
    local bits, text = a * 65536 + (b or 0) * 256 + (c or 0), ""
    for place = 3, 3 - #group, -1 do
      local digit = math.floor(bits / 64 ^ place) % 64 + 1
      text = text .. digits:sub(digit, digit)
    end
    return text .. ("="):rep(3 - #group)
  end))
end

function maps.bytes(ids)
  local bytes = {}
  for _, id in ipairs(ids) do
    for place = 0, 3 do bytes[#bytes + 1] = string.char(math.floor(id / 256 ^ place) % 256) end
  end
  return table.concat(bytes)
end

function maps.pack(bytes, compression)
  return (require("zlib").deflate(6, compression == "gzip" and 31 or 15)(bytes, "finish"))
end

function maps.binary_layer(name, bytes, compression)
  return ('<layer name="%s"><data encoding="base64" compression="%s">\n  %s\n</data></layer>'):format(
    name, compression or "", maps.base64(bytes))
end

-- One map in each format: with walls = "Murs été", its picture is maps.PICTURE.
maps.PICTURE = "#..#|.3.#"
maps.TWINS = {
  ["twin.tmx"] = maps.tmx([[
 <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16">
  <tile id="1"><properties><property name="cost" type="int" value="3"/></properties></tile>
 </tileset>
 <layer id="1" name="Floor" width="4" height="2"><data encoding="csv">
1,1,1,1,
1,2,1,1
</data></layer>
 <group id="2" name="Murs été">
  <layer id="3" name="Stone" width="4" height="2" visible="0"><data encoding="csv">
3,0,0,2147483651,
0,0,0,3
</data></layer>
 </group>
 <objectgroup id="4" name="Routes">
  <object id="1" name="Zoë's &quot;beat&quot;" type="patrol" x="24" y="8">
   <properties><property name="next" type="object" value="1"/><property name="pace" type="float" value="1.5"/>
   </properties>
   <polyline points="0,0 16,0 16,-4.5"/>
  </object>
 </objectgroup>]]),
  ["twin.tmj"] = [[
{ "type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16,
  "tilesets": [{ "firstgid": 1, "name": "ground", "tilewidth": 16, "tileheight": 16,
    "tiles": [{ "id": 1, "properties": [{ "name": "cost", "type": "int", "value": 3 }] }] }],
  "layers": [
    { "id": 1, "name": "Floor", "type": "tilelayer", "width": 4, "height": 2, "data": [1, 1, 1, 1,
      1, 2, 1, 1] },
    { "id": 2, "name": "Murs \u00e9té", "type": "group", "layers": [
      { "id": 3, "name": "Stone", "type": "tilelayer", "visible": false, "data": [3, 0, 0, 2147483651, 0, 0, 0, 3] }] },
    { "id": 4, "name": "Routes", "type": "objectgroup", "objects": [
      { "id": 1, "name": "Zoë's \"beat\"", "class": "patrol", "x": 24, "y": 8,
        "properties": [{ "name": "next", "type": "object", "value": 1 }, { "name": "pace", "value": 1.5 }],
        "polyline": [{ "x": 0, "y": 0 }, { "x": 16, "y": 0 }, { "x": 16, "y": -4.5 }] }] }] }
]],
  ["twin.lua"] = [=[
-- A comment
return {
  orientation = "orthogonal", width = 4, height = 2, tilewidth = 16, tileheight = 16,
  tilesets = { { firstgid = 1, name = "ground", filename = "gone.tsx", tilewidth = 16, tileheight = 16,
    tiles = { { id = 1, properties = { ["cost"] = 3 } } } } },
  layers = {
    { id = 1, name = [[Floor]], type = "tilelayer", encoding = "lua", data = { 1, 1, 1, 1,
      1, 2, 1, 1 } },
    { id = 2, name = "Murs \195\169té", type = "group", layers = {
      { id = 3, name = 'Stone', type = "tilelayer", visible = false,
        data = { 3, 0, 0, 0x80000003, --[[ row 2 ]] 0, 0, 0, 3 } } } };
    { id = 4, name = "Routes", type = "objectgroup", objects = {
      { id = 1, name = "Zoë's \"beat\"", type = "patrol", shape = "polyline", x = 24, y = 8,
        properties = { ["next"] = { id = 1 }, ["pace"] = 15e-1 },
        polyline = { { x = 0, y = 0 }, { x = 16, y = 0 }, { x = 16, y = -4.5 } } } } },
  }
}
]=],
}

maps.MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n@.GT\nSOW.\n"

return maps
