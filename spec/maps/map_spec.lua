local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local wend = require "wend"

local tmx, layer, properties, drawn = maps.tmx, maps.layer, maps.properties, maps.drawn
local WALLS, TWIN_WALLS = { walls = "Walls" }, { walls = "Murs été" }

describe("a map in any of Tiled's formats", function()
  for path, text in pairs(maps.TWINS) do
    it("gives the same grid, layers and objects from " .. path, function()
      local map = assert(maps.load(path, text, TWIN_WALLS))
      assert.equal(maps.PICTURE, maps.picture(map.grid))
      assert.same({ 16, 0, 0 }, { map.grid.cell, map.grid.x, map.grid.y })
      assert.same({
        id = 3, name = "Stone", path = "Murs été/Stone", type = "tilelayer", class = "", visible = false,
        x = 0, y = 0, properties = {}, tiles = 3, flipped = 1,
      }, map.layers[3])
      assert.same({ {
        id = 1, name = 'Zoë\'s "beat"', class = "patrol", layer = "Routes", shape = "polyline", visible = true,
        x = 24, y = 8, width = 0, height = 0, rotation = 0, points = { { 24, 8 }, { 40, 8 }, { 40, 3.5 } },
        properties = { next = { id = 1 }, pace = 1.5 },
      } }, map.objects)
    end)

    it("gives that grid whatever the line ends, mark and spacing of " .. path, function()
      for _, variant in ipairs {
        text:gsub("\n", "\r\n"), text:gsub("\n", "\r"), "\239\187\191" .. text, "\n\n" .. text .. "\n\n",
        text:gsub("\n *", " \n\t"), text:gsub("%s+$", ""), (text:gsub(",\n", " ,\n\n")),
      } do
        assert.equal(maps.PICTURE, drawn(path, variant, TWIN_WALLS))
      end
    end)
  end

  it("may be the table that a Lua export returns, which stays as it was", function()
    local export = (loadstring or load)(maps.TWINS["twin.lua"])
    local given = export()
    assert.equal(maps.PICTURE, maps.picture(assert(wend.load_map(given, TWIN_WALLS)).grid))
    assert.same(export(), given)
  end)

  it("is known by its contents, not its ending", function()
    assert.equal(maps.PICTURE, drawn("level.map", maps.TWINS["twin.tmx"], TWIN_WALLS))
  end)
end)

describe("tile data", function()
  it("reads alike as CSV, elements, base64, zlib and gzip", function()
    expect.for_seeds(12, function(_, seed)
      local width, ids, elements, cells = 30 + seed, {}, {}, {}
      for at = 1, width * 9 do
        local is_wall = math.floor(at * at / (seed ^ 3 + 2)) % 3 == 0
        ids[at] = is_wall and 0x40000000 + at % seed + 300 or 0
        elements[at] = is_wall and ('<tile gid="%d"/>'):format(ids[at]) or "<tile/>"
        cells[at] = (is_wall and "#" or ".") .. (at % width == 0 and at < width * 9 and "|" or "")
      end
      local bytes = maps.bytes(ids)
      for _, body in ipairs {
        layer("Walls", table.concat(ids, ",")), maps.binary_layer("Walls", bytes),
        '<layer name="Walls"><data>' .. table.concat(elements, "\n") .. "</data></layer>",
        maps.binary_layer("Walls", maps.pack(bytes, "zlib"), "zlib"),
        maps.binary_layer("Walls", maps.pack(bytes, "gzip"), "gzip"),
      } do
        assert.equal(table.concat(cells), drawn("a.tmx", tmx(body, width, 9), WALLS))
      end
    end)
  end)

  it("takes id 2147483987 for tile 339", function()
    local tileset = '<tileset firstgid="1"><tile id="338">' .. properties { solid = true } .. "</tile></tileset>"
    local body = tileset .. layer("L", "2147483987,338,339,340")
      .. '<objectgroup><object gid="2147483987"/></objectgroup>'
    local map = assert(maps.load("a.tmx", tmx(body, 4, 1), { wall_property = "solid" }))
    assert.equal("#.#.", maps.picture(map.grid))
    assert.equal(339, map.objects[1].tile)
  end)

  it("shifts walls by (2, 1) cells for an offset of (32, 16) pixels, a group's included", function()
    local csv = "1,0,1,0,0,0,0,0"
    assert.equal("....|..#.", drawn("a.tmx", tmx(layer("Walls", csv, 'offsetx="32" offsety="16"')), WALLS))
    local grouped = '<group offsetx="16" offsety="16">' .. layer("Walls", csv, 'offsetx="19"') .. "</group>"
    assert.equal("....|..#.", drawn("a.tmx", tmx(grouped), WALLS))
  end)

  it("gives a chunk at (-16, 0) a negative origin, whatever size the map declares", function()
    local body = [[<layer name="Walls"><data encoding="csv"><chunk x="-16" y="0" width="2" height="1">1,0</chunk>
      <chunk x="-13" y="1" width="2" height="1">0,1</chunk></data></layer>]]
    local map = assert(maps.load("a.tmx", tmx(body, 1, 1, 'infinite="1"'), WALLS))
    assert.same({ -256, 0, 2 }, { map.grid.x, map.grid.y, map.layers[1].chunks })
    assert.equal("#....|....#", maps.picture(map.grid))
  end)

  it("may be missing from a layer of an infinite map", function()
    assert.equal("....|....", drawn("a.tmx", tmx(layer("Walls", ""), 4, 2, 'infinite="1"'), WALLS))
  end)
end)

describe("walls and costs", function()
  local TILESET = '<tileset firstgid="1"><tile id="0">' .. properties { cost = 4 } .. '</tile><tile id="1">'
    .. properties { cost = "1", solid = false } .. '</tile><tile id="2">' .. properties { solid = "true" }
    .. "</tile></tileset>"

  it("come from no layer unless it is named", function()
    local text = tmx(layer("A", "9,0,0,0") .. '<group name="G">' .. layer("B", "0,9,0,0") .. "</group>", 4, 1)
    assert.equal("....", drawn("a.tmx", text))
    assert.equal(".#..", drawn("a.tmx", text, { walls = "G/B" }))
    assert.equal("##..", drawn("a.tmx", text, { walls = { "A", "B" } }))
  end)

  it("let a bridge cover mud, but nothing cover a wall", function()
    local text = tmx(TILESET .. layer("Low", "3,1,1,0") .. layer("High", "1,2,9,0"), 4, 1)
    assert.equal("#.4.", drawn("a.tmx", text, { wall_property = "solid" }))
    assert.equal("#...", drawn("a.tmx", text, { wall_property = "solid", cost_property = false }))
  end)

  it("pass from a layer to what has no cost of its own", function()
    local text = tmx(TILESET .. "<group>" .. properties { cost = 2 } .. layer("L", "9,1,0,0,0") .. [[<objectgroup>
      <object x="32" width="16" height="16"/><object x="48" width="16" height="16">]] .. properties { cost = 7 }
      .. '</object><object x="72" y="8"><point/></object></objectgroup></group>', 5, 1)
    assert.equal("2427.", drawn("a.tmx", text))
  end)

  it("follow a property on a layer, an object or a tile object's tile", function()
    local text = tmx(TILESET .. "<objectgroup>" .. properties { solid = true } .. '<object width="16" height="16"/>'
      .. '</objectgroup><objectgroup><object x="16" width="16" height="16">' .. properties { solid = 1 }
      .. '</object><object gid="3" x="48" y="16" width="16" height="16"/></objectgroup>', 4, 1)
    assert.equal("##.#", drawn("a.tmx", text, { wall_property = "solid" }))
  end)

  it("come from tilesets and templates in other files", function()
    local files = {
      ["maps/a.tmx"] = tmx('<tileset firstgid="5" source="../sets/b.tsx"/><tileset firstgid="9" source="c.tsj"/>'
        .. layer("L", "5,9,0,0")
        .. '<objectgroup><object template="../sets/rock.tx" x="48" y="16"/></objectgroup>', 4, 1),
      ["sets/b.tsx"] = '<tileset tilewidth="16" tileheight="16"><tile id="0" type="rock">'
        .. properties { solid = true } .. "</tile></tileset>",
      ["maps/c.tsj"] = '{ "type": "tileset", "tileproperties": { "0": { "cost": 6 } } }',
      ["sets/rock.tx"] = '<template><tileset firstgid="1" source="b.tsx"/><object name="boulder" gid="1"/></template>',
    }
    local map = assert(maps.load("maps/a.tmx", files, { wall_property = "solid" }))
    assert.equal("#6.#", maps.picture(map.grid))
    assert.equal("rock", map:object("boulder").class)
  end)
end)

describe("an object as a wall", function()
  local function picture(object)
    return drawn("a.tmx", tmx('<objectgroup name="Walls">' .. object .. "</objectgroup>", 5, 5), WALLS)
  end

  for title, case in pairs {
    ["a rectangle, but not those it touches"] =
      { '<object x="16" y="15.95" width="32" height="16.1"/>', ".....|.##..|.....|.....|....." },
    ["a thin rectangle"] = { '<object x="18" y="0" width="2" height="20"/>', ".#...|.#...|.....|.....|....." },
    ["a rectangle of no height"] = { '<object x="0" y="16" width="32"/>', ".....|##...|.....|.....|....." },
    ["a rectangle partly outside"] =
      { '<object x="-1e8" y="64" width="2e8" height="1e8"/>', ".....|.....|.....|.....|#####" },
    ["a rectangle turned by 90 degrees"] =
      { '<object x="32" y="16" width="48" height="16" rotation="90"/>', ".....|.#...|.#...|.#...|....." },
    ["a square turned by 45 degrees"] =
      { '<object x="32" y="0" width="45.2548" height="45.2548" rotation="45"/>', ".##..|####.|####.|.##..|....." },
    ["an ellipse"] =
      { '<object x="8" y="8" width="64" height="64"><ellipse/></object>', ".###.|#####|#####|#####|.###." },
    ["a capsule"] = { '<object y="8" width="80" height="16"><capsule/></object>', "#####|#####|.....|.....|....." },
    ["a concave polygon"] =
      { '<object><polygon points="0,0 80,0 80,80 64,80 64,48 0,48"/></object>', "#####|#####|#####|....#|....#" },
    ["a line, which encloses nothing"] =
      { '<object x="8" y="8"><polyline points="0,0 64,0 64,32 0,64"/></object>', "#####|....#|...##|.###.|##..." },
    ["a tile, which stands on its bottom left corner"] =
      { '<object gid="1" x="16" y="48" width="16" height="32"/>', ".....|.#...|.#...|.....|....." },
    ["a turned tile"] =
      { '<object gid="1" x="16" y="48" width="16" height="32" rotation="90"/>', ".....|.....|.....|.##..|....." },
  } do
    it("takes the cells under " .. title, function() assert.equal(case[2], picture(case[1])) end)
  end

  it("takes every cell under a random turned rectangle, and none clear of it", function()
    expect.for_seeds(60, function(_, seed)
      local world = wend.world { seed = seed }
      local x, y, degrees = world:random(160), world:random(160), world:random(360)
      local width, height = world:random(90), world:random(90)
      local object = ('<object x="%d" y="%d" width="%d" height="%d" rotation="%d"/>')
        :format(x, y, width, height, degrees)
      local text = tmx('<objectgroup name="Walls">' .. object .. "</objectgroup>", 10, 10)
      local grid = assert(maps.load("a.tmx", text, WALLS)).grid
      local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      for cell = 0, 99 do
        local i, j, nearest = cell % 10, math.floor(cell / 10), math.huge
        for sample = 0, 63 do -- Two pixels apart, so any point of the cell is within 1.5 of one.
          local dx, dy = i * 16 + sample % 8 * 2 + 1 - x, j * 16 + math.floor(sample / 8) * 2 + 1 - y
          local along, across = dx * cos + dy * sin, dy * cos - dx * sin
          nearest = math.min(nearest, math.max(-along, along - width, -across, across - height))
        end
        local is_wall = grid:get(i, j) == wend.WALL
        expect.that(is_wall and nearest < 1.5 or not is_wall and nearest > 0, "cell %d, %d under %s", i, j, object)
      end
    end)
  end)

  it("takes none for a point or a text", function()
    local notes = '<object x="8" y="8"><point/></object><object width="32" height="32"><text>Hi</text></object>'
    assert.not_matches("#", picture(notes))
  end)
end)

describe("world units", function()
  it("scale with `cell`, objects included", function()
    local map = assert(maps.load("a.tmx", maps.TWINS["twin.tmx"], { walls = "Stone", cell = 2 }))
    assert.equal(maps.PICTURE, maps.picture(map.grid))
    assert.same({ 2, 2, 0.125 }, { map.grid.cell, map.tile_width, map.scale })
    assert.same({ { 3, 1 }, { 5, 1 }, { 5, 0.4375 } }, map:object(1).points)
  end)

  it("stay pixels when tiles are subdivided", function()
    local map = assert(maps.load("a.tmx", tmx(layer("Walls", "0,1"), 2, 1), { walls = "Walls", subdivide = 2 }))
    assert.same({ 8, "..##|..##" }, { map.grid.cell, maps.picture(map.grid) })
  end)

  it("give tiles that are not square several cells", function()
    local text = tmx(layer("Walls", "0,1"), 2, 1):gsub('tilewidth="16"', 'tilewidth="32"')
    assert.equal("..##", drawn("a.tmx", text, WALLS))
  end)
end)

describe("a map's objects and layers", function()
  it("are found by name, and nil comes with a reason", function()
    local map = assert(maps.load("a.tmx", maps.TWINS["twin.tmx"]))
    assert.equal(map:layer("Routes").objects[1], map:object('Zoë\'s "beat"'))
    assert.equal(map:layer("Stone"), map:layer("Murs été/Stone"))
    assert.same({ nil, "the map has no object 'ghost'" }, { map:object("ghost") })
  end)

  it("give lines that an agent can follow", function()
    local guard = wend.world():spawn { x = 24, y = 8, speed = 40 }
    expect.arrival(guard:follow(assert(maps.load("a.tmx", maps.TWINS["twin.tmx"])).objects[1].points))
    expect.resting_at(guard, 40, 3.5)
  end)
end)

describe("a Moving AI map", function()
  it("has cells of 1, with only . G and S open", function()
    local map = assert(maps.load("a.map", maps.MOVING_AI))
    assert.same({ 1, "#..#|.##.", {} }, { map.grid.cell, maps.picture(map.grid), map.objects })
    assert.equal(32, assert(maps.load("a.map", maps.MOVING_AI, { cell = 32 })).grid.cell)
  end)

  it("reads alike with other line ends, a mark or other spacing", function()
    for _, ending in ipairs { "\r\n", "\r", " \t\n\n" } do
      assert.equal("#..#|.##.", drawn("a.map", "\239\187\191" .. maps.MOVING_AI:gsub("\n$", ""):gsub("\n", ending)))
    end
  end)
end)
