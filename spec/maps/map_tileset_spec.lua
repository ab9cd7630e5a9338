-- Templates, collections of images, and tiles' collision shapes.
local maps = require "spec.support.maps"
local wend = require "wend"

local tmx, layer, drawn = maps.tmx, maps.layer, maps.drawn
local WALLS = { walls = "W" }

local function group(objects) return '<objectgroup name="W">' .. objects .. "</objectgroup>" end
local function box_of(object) return { object.x, object.y, object.width, object.height } end

describe("a template", function()
  local FILES = {
    ["kit/crate.tx"] = '<template><tileset firstgid="1" source="t.tsx"/><object gid="2" name="crate"/></template>',
    ["kit/t.tsx"] = '<tileset tilewidth="16" tileheight="16" tilecount="2"><tile id="1" type="wood"/></tileset>',
    ["poly.tx"] = '<template><object class="pen"><polygon points="0,0 16,0 16,16 0,16"/></object></template>',
    ["pond.tj"] = '{ "type": "template", "object": { "name": "pond", "ellipse": true, "width": 9, "height": 7 } }',
  }
  local function load(body)
    return assert(maps.load("a.tmx", setmetatable({ ["a.tmx"] = tmx(body) }, { __index = FILES }), WALLS))
  end

  it("brings a tileset that the map does not list, with ids after the map's", function()
    local map = load('<tileset firstgid="1" tilecount="4"><tile id="1" type="stone"/></tileset>'
      .. group '<object template="kit/crate.tx" x="16" y="32"/>')
    assert.same({ "....|.#..", "wood", 6 }, { maps.picture(map.grid), map.objects[1].class, map.objects[1].tile })
  end)

  it("gives way to the object's own shape, class and size, but not to empty ones", function()
    local map = load(group '<object template="poly.tx" type="fence"><polyline points="8,24 56,24"/></object>')
    assert.same({ "....|####", "polyline", "fence" },
      { maps.picture(map.grid), map.objects[1].shape, map.objects[1].class })
    map = load(group [[<object template="poly.tx"><point/></object><object template="pond.tj" name="" width="0"/>
      <object template="pond.tj" width="2" height="3"/>]])
    assert.same({ "point", "pond", 9, 2 },
      { map.objects[1].shape, map.objects[2].name, map.objects[2].width, map.objects[3].width })
  end)
end)

describe("a tile object from a collection of images", function()
  it("has its own tile's size, in each format", function()
    local object = { gid = 1, x = 16, y = 32 }
    local function from_table(tiles)
      return wend.load_map {
        width = 4, height = 2, tilewidth = 16, tileheight = 16,
        layers = { { type = "objectgroup", objects = { object } } },
        tilesets = { { firstgid = 1, tilewidth = 48, tileheight = 48, tiles = tiles } },
      }
    end
    for _, map in ipairs {
      assert(maps.load("a.tmx", tmx('<tileset firstgid="1" tilewidth="48" tileheight="48"><tile id="0">'
        .. '<image width="16" height="8"/></tile></tileset>' .. group '<object gid="1" x="16" y="32"/>'))),
      assert(from_table { { id = 0, imagewidth = 16, imageheight = 8 } }),
      assert(from_table { { id = 0, imagewidth = 99, imageheight = 99, width = 16, height = 8 } }),
      (assert(from_table { ["0"] = { imagewidth = 16, imageheight = 8 } })),
    } do
      assert.same({ 16, 24, 16, 8 }, box_of(map.objects[1]))
    end
  end)

  it("scales its tileset's offset by that size", function()
    local map = assert(maps.load("a.tmx", tmx([[<tileset firstgid="1" tilewidth="48" tileheight="48">
      <tileoffset x="16" y="0"/><tile id="0"><image width="16" height="16"/></tile></tileset>]]
      .. group '<object gid="1" x="16" y="32" width="16" height="16"/><object gid="1" y="32" width="32"/>')))
    assert.same({ { 32, 16, 16, 16 }, { 32, 16, 32, 16 } }, { box_of(map.objects[1]), box_of(map.objects[2]) })
  end)
end)

describe("shapes = true", function()
  local function tileset(shapes, size, more)
    return ('<tileset firstgid="1" tilewidth="%d" tileheight="%d">%s<tile id="0">%s</tile></tileset>')
      :format(size or 16, size or 16, more or "", group(shapes))
  end
  local HOOK = tileset '<object width="12" height="4"/><object y="4" width="4" height="4"/>'
  local FINE = { shapes = true, subdivide = 4 }

  it("makes walls of tiles' collision shapes, flipped and turned with the tile", function()
    for flags, picture in pairs {
      [0] = "###.|#...|....|....", [8] = ".###|...#|....|....", [4] = "....|....|#...|###.",
      [2] = "##..|#...|#...|....", [10] = "..##|...#|...#|....", [14] = "....|...#|...#|..##",
    } do
      assert.equal(picture, drawn("a.tmx", tmx(HOOK .. layer("L", ("%.0f"):format(flags * 2 ^ 28 + 1)), 1, 1), FINE))
    end
  end)

  it("reads them in each format", function()
    local function map(group_key, shape)
      local tile = { id = 0, [group_key] = { objects = { shape } } }
      return maps.picture(assert(wend.load_map({
        width = 2, height = 1, tilewidth = 16, tileheight = 16, layers = { { type = "tilelayer", data = { 1, 1 } } },
        tilesets = { { firstgid = 1, tilewidth = 16, tileheight = 16, tiles = { tile } } },
      }, { shapes = true, subdivide = 2 })).grid)
    end
    local corner = { { x = 0, y = 0 }, { x = 16, y = 0 }, { x = 0, y = 16 } }
    assert.equal("####|#.#.", map("objectgroup", { polygon = corner }))
    assert.equal(".#.#|....", map("objectGroup", { shape = "ellipse", x = 8, width = 8, height = 8 }))
  end)

  it("follows a large tile beyond its cell, with the tileset's offset", function()
    local large = tileset('<object width="32" height="16"/>', 32, '<tileoffset x="16" y="0"/>')
    assert.equal("..##|....", drawn("a.tmx", tmx(large .. layer("L", "0,0,0,0,0,1,0,0")), { shapes = true }))
  end)

  it("scales and turns them with a tile object", function()
    local object = '<object gid="1" width="32" height="32" rotation="90"/>'
    local text = tmx(HOOK .. group(object), 2, 2)
    assert.equal("..##|...#|...#|....", drawn("a.tmx", text, { shapes = true, subdivide = 2 }))
  end)

  it("narrows a wall tile to its shapes, and leaves one that has none whole", function()
    local text = tmx(tileset '<object width="8" height="8"/><object x="9"><point/></object>' .. layer("W", "1,2"), 2, 1)
    assert.equal("#.##|..##", drawn("a.tmx", text, { walls = "W", shapes = true, subdivide = 2 }))
    assert.equal("####|####", drawn("a.tmx", text, { walls = "W", subdivide = 2 }))
  end)

  it("leaves the rest of a tile its cost", function()
    local text = tileset '<object width="8" height="8"/>':gsub("</tile>", maps.properties { cost = 3 } .. "%0")
    assert.equal("#3|33", drawn("a.tmx", tmx(text .. layer("L", "1"), 1, 1), { shapes = true, subdivide = 2 }))
  end)

  it("puts them on the ground of an isometric map, whichever way the tileset measures them", function()
    for _, set in ipairs {
      tileset('<object><polygon points="32,32 48,40 32,48 16,40"/></object>', 64),
      tileset('<object width="16" height="16"/>', 64, '<grid orientation="isometric" width="64" height="32"/>'),
    } do
      local text = maps.oriented("isometric", 64, 32, tmx(set .. layer("L", "0,1"), 2, 1))
      assert.equal("..#.|....", drawn("a.tmx", text, { shapes = true, subdivide = 2 }))
    end
  end)

  it("refuses a damaged shape by its tile, and a map that asks for too many", function()
    local damaged = tmx(tileset '<object width="wide"/>' .. layer("L", "1"), 1, 1)
    maps.refused("layer 'L': tile 1: width must be a number", "a.tmx", damaged, FINE)
    assert.is_table(maps.load("a.tmx", damaged))
    local tall = tileset '<object y="-60000" width="8" height="120000"/>'
    local forest = tmx(tall .. layer("L", ("1,"):rep(4000)), 4000, 1)
    maps.refused("cross more than the limit", "a.tmx", forest, { shapes = true })
  end)
end)
