-- Maps that other people saved, from the folder that WEND_DATA names.
local contents_of = require "spec.support.contents_of"
local maps = require "spec.support.maps"
local wend = require "wend"

local DATA = os.getenv("WEND_DATA")
if not DATA then
  pending("real maps load and agree with their known counts (set WEND_DATA)")
  return
end

local function text_of(path) return contents_of(DATA .. "/" .. path) end

local function load(path, options) return wend.load_map(DATA .. "/tiled/" .. path, options) end

local function count_walls(grid) return select(2, maps.picture(grid):gsub("#", "")) end

local function tally(objects, key_of)
  local counts = {}
  for _, object in ipairs(objects) do counts[key_of(object)] = (counts[key_of(object)] or 0) + 1 end
  return counts
end

local function check_layer(path, expected, layer)
  assert.same({ expected.path, expected.type, expected.nonempty, expected.flipped, expected.chunks, expected.objects },
    { layer.path, layer.type, layer.tiles, layer.flipped, layer.chunks, layer.objects and #layer.objects })
  if layer.tiles then assert.equal(expected.nonempty, count_walls(assert(load(path, { walls = layer.path })).grid)) end
  if not layer.objects then return end
  assert.same(expected.shapes, tally(layer.objects, function(object) return object.shape end))
  local names = {}
  for _, row in ipairs(expected.names_types) do names[row[1] .. "/" .. row[2]] = row[3] end
  assert.same(names, tally(layer.objects, function(object) return object.name .. "/" .. object.class end))
end

describe("a real Tiled map", function()
  for path, expected in pairs((require("dkjson").decode(text_of("tiled/expected.json")))) do
    it("has the known layers, tiles and objects: " .. path, function()
      local map = assert(load(path))
      assert.same({ expected.orientation, expected.width, expected.height, #expected.layers },
        { map.orientation, map.width, map.height, #map.layers })
      for at, layer in ipairs(map.layers) do check_layer(path, expected.layers[at], layer) end
    end)
  end

  for _, twins in ipairs {
    { "sti/ortho.lua", "sti/tmx/ortho.tmx", { walls = "Group 1" } },
    { "sti/ortho-inf.lua", "sti/tmx/ortho-inf.tmx", { walls = "Object Layer 1" } },
    { "sti/objects.lua", "sti/tmx/objects.tmx", { wall_property = "collidable", subdivide = 2 } },
    { "sti/iso.lua", "sti/tmx/iso.tmx", { walls = "Objects", subdivide = 8 } },
    { "sti/stag.lua", "sti/tmx/stag.tmx", { walls = "Objects" } },
    { "sti/hex.lua", "sti/tmx/hex.tmx", { walls = "Objects" } },
    { "phaser-posts/level.json", "phaser-posts/level.tmx", { shapes = true, subdivide = 4 } },
    { "legend-of-lua/test.lua", "legend-of-lua/test.tmx", { walls = { "Walls", "Water" } } },
    { "phaser-posts/level.json", "phaser-posts/level.tmx", { wall_property = "collides" } },
    { "rs-tiled/tiled_base64.tmx", "rs-tiled/tiled_base64_gzip.tmx", { walls = { "Tile Layer 1", "Object group" } } },
  } do
    it("gives the same grid as its twin: " .. twins[1], function()
      local one, other = assert(load(twins[1], twins[3])).grid, assert(load(twins[2], twins[3])).grid
      assert.same({ one.x, one.y, one.cell, maps.picture(one) }, { other.x, other.y, other.cell, maps.picture(other) })
      assert.is_true(count_walls(one) > 0 and count_walls(one) < one.width * one.height)
    end)
  end
end)

describe("a real LDtk project", function()
  for name, layer in pairs { Typical_TopDown_example = "Collisions", SeparateLevelFiles = "IntGrid" } do
    it("has a wall for each IntGrid value, and each entity, in every level: " .. name, function()
      local decode = require("dkjson").decode
      for at, level in ipairs(decode(text_of("ldtk/" .. name .. ".ldtk")).levels) do
        local map, file = assert(wend.load_map(DATA .. "/ldtk/" .. name .. ".ldtk", { walls = layer, level = at })), nil
        if level.externalRelPath then
          file = assert(wend.load_map(DATA .. "/ldtk/" .. level.externalRelPath, { walls = layer }))
          level = decode(text_of("ldtk/" .. level.externalRelPath))
        end
        local values, entities = "", 0
        for _, instance in ipairs(level.layerInstances) do
          values, entities = values .. table.concat(instance.intGridCsv), entities + #instance.entityInstances
        end
        for _, each in ipairs { map, file } do
          assert.equal(values, (maps.picture(each.grid):gsub(".", { ["#"] = "1", ["."] = "0", ["|"] = "" })))
          assert.same({ level.identifier, entities, { "walls" }, {} },
            { each.level, #each.objects, each.grid:terrains(), each.warnings })
        end
      end
    end)
  end
end)

describe("a real Moving AI map", function()
  for _, name in ipairs { "arena", "den312d", "Berlin_0_256", "battleground" } do
    it("has a wall for each impassable character: " .. name, function()
      local rows = text_of("movingai/" .. name .. ".map"):match("\nmap%s+(.-)%s*$")
      local expected = rows:gsub("[GS]", "."):gsub("[@OTW]", "#"):gsub("%s+", "|")
      assert.is_true(expected == maps.picture(assert(wend.load_map(DATA .. "/movingai/" .. name .. ".map")).grid))
    end)
  end
end)
