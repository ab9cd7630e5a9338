local damage = require "spec.support.damage"
local maps = require "spec.support.maps"
local new_dice = require "spec.support.dice"

local OBJECT = '<objectgroup name="L"><object id="1" x="8" y="4" rotation="30"><polygon points="0,0 30,2 9,20"/>'
  .. maps.properties { cost = 2 } .. "</object></objectgroup>"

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
  ["a.map"] = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\nG..S\n",
}

describe("a damaged map", function()
  for name, text in pairs(SAMPLES) do
    it("is refused by name or gives a grid, and never raises: " .. name, function()
      local dice, options, refused = new_dice(#text), { walls = name ~= "a.map" and "L" or nil }, 0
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
