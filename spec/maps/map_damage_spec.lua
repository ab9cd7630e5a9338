local damage = require "spec.support.damage"
local maps = require "spec.support.maps"
local new_dice = require "spec.support.dice"

local OBJECT = '<objectgroup name="L"><object id="1" x="8" y="4" rotation="30"><polygon points="0,0 30,2 9,20"/>'
  .. maps.properties { cost = 2 } .. "</object></objectgroup>"

local SHAPED = '<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>'
  .. '<object x="2" width="9" height="7"/></objectgroup></tile></tileset>'

local SAMPLES = {
  ["a.tmx"] = maps.tmx(maps.layer("L", "1,0,0,1,0,1,1,0") .. OBJECT),
  ["zlib.tmx"] = maps.tmx(maps.binary_layer("L", maps.pack(maps.bytes { 1, 0, 0, 1, 0, 1, 1, 0 }, "zlib"), "zlib")),
  ["a.tmj"] = [[{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
    "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "cost", "value": 3}]}]}],
    "layers": [{"type": "tilelayer", "name": "L", "width": 2, "height": 2, "data": [1, 0, 0, 1]},
    {"type": "objectgroup", "name": "L", "objects": [{"id": 1, "x": 3, "y": 4, "width": 9, "height": 7}]}]}]],
  ["a.lua"] = [[return { orientation = "orthogonal", width = 2, height = 2, tilewidth = 16, tileheight = 16,
    tilesets = {}, properties = { ["a"] = 1.5 }, layers = {
    { type = "tilelayer", name = "L", width = 2, height = 2, encoding = "lua", data = { 1, 0, 0, 1 } },
    { type = "objectgroup", name = "L", objects = {
      { id = 1, shape = "polyline", x = 1, y = 2, polyline = { { x = 0, y = 0 }, { x = 20, y = 9 } } } } } } }]],
  ["hex.tmx"] = maps.oriented("hexagonal", 8, 8,
    maps.tmx(SHAPED .. maps.layer("L", "1,0,2,1") .. OBJECT, 2, 2, 'hexsidelength="4" staggeraxis="x"')),
  ["iso.tmx"] = maps.oriented("isometric", 32, 16, maps.tmx(SHAPED .. maps.layer("L", "1,0,2,1") .. OBJECT, 2, 2)),
  ["a.ldtk"] = [[{"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "L", "uid": 1, "intGridValues": [
    {"value": 1, "identifier": "a"}]}]}, "levels": [{"pxWid": 16, "pxHei": 16, "layerInstances": [
    {"__identifier": "L", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 2, "__cHei": 2,
    "intGridCsv": [1, 0, 0, 1]}, {"__identifier": "L", "__type": "Tiles", "__gridSize": 8, "gridTiles": [
    {"px": [8, 0], "t": 1}]}, {"__identifier": "L", "__type": "Entities", "__gridSize": 8, "entityInstances": [
    {"px": [4, 4], "fieldInstances": [{"__type": "Array<Point>", "__value": [{"cx": 1, "cy": 1}]}]}]}]}]}]],
  ["a.map"] = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\nG..S\n",
}

describe("a damaged map", function()
  for name, text in pairs(SAMPLES) do
    it("is refused by name or gives a grid, and never raises: " .. name, function()
      local dice, options, refused = new_dice(#text), { walls = name ~= "a.map" and "L" or nil }, 0
      options.shapes = text:find(SHAPED, 1, true) and true
      assert(maps.load(name, text, options))
      for round = 1, 600 do
        local damaged = round <= #text / 3 and text:sub(1, round * 3 - 1) or damage(dice, text, 1, true)
        local map, message = maps.load(name, damaged, options)
        if map then
          assert.is_true(map.grid:get(0, 0) > 0)
        else
          refused = refused + 1
          assert.equal(name .. ": ", message:sub(1, #name + 2))
        end
      end
      assert.is_true(refused > 100 and refused < 600)
    end)
  end
end)
