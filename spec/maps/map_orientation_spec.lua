local expect = require "spec.support.expect"
local maps = require "spec.support.maps"
local new_project = require "spec.support.project"
local wend = require "wend"

local WALLS = { walls = "W" }

-- 4 x 3 tiles of 64 x 32, so the plane's origin is drawn at (96, 0).
local function isometric(body) return maps.oriented("isometric", 64, 32, maps.tmx(body, 4, 3)) end

describe("an isometric map", function()
  local TILES = "0,1,0,0,0,0,0,0,0,0,0,1"

  it("has a cell for each tile, in a plane that is measured by the tiles' height", function()
    local map = assert(maps.load("a.tmx", isometric(maps.layer("W", TILES)), WALLS))
    assert.same({ ".#..|....|...#", 32, 32, "isometric" },
      { maps.picture(map.grid), map.grid.cell, map.tile_width, map.orientation })
    assert.same({ 96, 0 }, { map:to_screen(0, 0) })
    assert.same({ 224, 64 }, { map:to_screen(128, 0) })
    assert.same({ 0, 96 }, { map:from_screen(0, 48) })
    assert.same({ 128, 112 }, { assert(maps.load("a.tmx", isometric "", { cell = 1 })):to_screen(4, 3) })
  end)

  it("takes a layer's offset, and an object's rotation, on the screen", function()
    local moved = isometric(maps.layer("W", TILES, 'offsetx="32" offsety="16"'))
    assert.equal("..#.|....|....", maps.drawn("a.tmx", moved, WALLS))
    local map = assert(maps.load("a.tmx", isometric [[<objectgroup>
      <object x="32" y="32" rotation="90"><polyline points="0,0 16,-16"/></object></objectgroup>]]))
    assert.same({ { 32, 32 }, { 64, 64 } }, map.objects[1].points) -- 32 pixels to the right become 32 down.
  end)

  it("stands a tile object on the diamond under it, however tall it is", function()
    local map = assert(maps.load("a.tmx", isometric [[<tileset firstgid="1" tilewidth="64" tileheight="128"/>
      <objectgroup name="W"><object gid="1" x="96" y="64"/></objectgroup>]], WALLS))
    local tree = map.objects[1]
    assert.same({ "....|..#.|....", 64, 32, 32, 32 },
      { maps.picture(map.grid), tree.x, tree.y, tree.width, tree.height })
  end)

  it("converts as it should after a save and a load, and after a reload that changes its kind", function()
    local project = new_project('function S.setup(w) w.data.map = require("wend").load_map("a.tmx") end',
      { ["a.tmx"] = isometric "" })
    local function read(path) return project.files[path] end
    local scene = assert(wend.scenario("main.lua", { read = read, from = assert(project.scene:save()) }))
    assert.same({ 128, 16 }, { scene.world.data.map:to_screen(32, 0) })
    project:edit("a.tmx", "isometric", "orthogonal")
    assert.is_true((scene:poll()))
    assert.same({ 32, 0 }, { scene.world.data.map:to_screen(32, 0) })
  end)
end)

describe("a staggered or hexagonal map", function()
  local WIDTH, HEIGHT = 6, 7

  -- A random map, and for each of its tiles: whether it is wall, its centre, and its place in half tiles and rows.
  local function random_map(dice, tile_width, tile_height, side)
    local has_columns, shifted = dice:chance(0.5), dice:whole(0, 1)
    local along, across = has_columns and tile_height or tile_width, has_columns and tile_width or tile_height
    local half, tip, tiles, data = math.floor(along / 2), math.floor((across - side) / 2), {}, {}
    for at = 1, WIDTH * HEIGHT do
      local column, row = (at - 1) % WIDTH, math.floor((at - 1) / WIDTH)
      if has_columns then column, row = row, column end
      local halves = 2 * column + (row % 2 == shifted and 2 or 1)
      local u, v = halves * half, row * (tip + side) + tip + side / 2
      data[at] = dice:chance(0.45) and 1 or 0
      tiles[at] = { is_wall = data[at] == 1, halves = halves, row = row, x = has_columns and v or u,
        y = has_columns and u or v }
    end
    return {
      orientation = side > 0 and "hexagonal" or "staggered", width = WIDTH, height = HEIGHT, tilewidth = tile_width,
      tileheight = tile_height, hexsidelength = side, staggeraxis = has_columns and "x" or "y",
      staggerindex = shifted == 1 and "odd" or "even",
      layers = { { type = "tilelayer", name = "W", data = data, properties = { ground = "sea" } } },
    }, tiles
  end

  local function flood(tiles, from, region, side)
    from.region = region
    for _, tile in ipairs(tiles) do
      local halves, rows = math.abs(tile.halves - from.halves), math.abs(tile.row - from.row)
      local shares_a_side = halves == 1 and rows == 1 or side > 0 and halves == 2 and rows == 0
      if shares_a_side and not tile.is_wall and not tile.region then flood(tiles, tile, region, side) end
    end
  end

  local function check_passages(grid, tiles, side, radius)
    for at, tile in ipairs(tiles) do
      expect.that(tile.is_wall == (grid:get(grid:to_cell(tile.x, tile.y)) == wend.WALL), "tile %d is wrong", at)
      if not tile.is_wall and not tile.region then flood(tiles, tile, at, side) end
      for before = 1, tile.is_wall and 0 or at - 1 do
        local other = tiles[before]
        expect.that(other.is_wall or grid:reachable(tile.x, tile.y, other.x, other.y, radius)
          == (tile.region == other.region), "the way from tile %d to %d is wrong", at, before)
      end
    end
  end

  it("has a way between two tiles just if open tiles that share sides lead there, at any size", function()
    expect.for_seeds(60, function(dice)
      local width, height = dice:whole(8, 70), dice:whole(8, 70)
      local side = dice:pick { 0, 0, dice:whole(1, 4), dice:whole(1, math.min(width, height)) }
      local document, tiles = random_map(dice, width, height, side)
      local map = assert(wend.load_map(document, { walls = "W", subdivide = dice:whole(1, 2) }))
      check_passages(map.grid, tiles, side, 0)
    end)
  end)

  it("lets through a radius of a quarter of a usual tile's shorter side, also past a terrain made wall", function()
    expect.for_seeds(24, function(dice)
      local size = dice:pick { { 64, 32, 0 }, { 48, 48, 0 }, { 32, 32, 16 }, { 14, 12, 6 }, { 120, 140, 70 } }
      local document, tiles = random_map(dice, size[1], size[2], size[3])
      local grid = assert(wend.load_map(document, { terrain_property = "ground" })).grid
      grid:terrain("sea", wend.WALL)
      check_passages(grid, tiles, size[3], math.min(size[1], size[2]) / 4)
    end)
  end)

  it("is as large as Tiled draws it, in Tiled's pixels, with wall where there is no tile", function()
    local map = assert(maps.load("a.tmx", maps.oriented("hexagonal", 32, 32,
      maps.tmx("", 2, 2, 'hexsidelength="16" staggeraxis="y" staggerindex="odd"'))))
    local grid = map.grid
    assert.same({ 0, 0, 80, 56 }, { grid.x, grid.y, grid.width * grid.cell, grid.height * grid.cell })
    assert.same({ wend.WALL, 1 }, { grid:get(grid:to_cell(72, 16)), grid:get(grid:to_cell(72, 40)) })
    assert.same({ 7, 9 }, { map:to_screen(7, 9) })
  end)

  it("may be infinite, with the same rows shifted on both sides of the origin", function()
    local layer = maps.layer("W", '<chunk x="-2" y="-2" width="2" height="2">0,0,1,0</chunk>')
    local text = maps.oriented("staggered", 64, 32, maps.tmx(layer, 1, 1, 'infinite="1"'))
    local grid = assert(maps.load("a.tmx", text, WALLS)).grid
    assert.same({ -128, -32 }, { grid.x, grid.y })
    assert.same({ wend.WALL, 1 }, { grid:get(grid:to_cell(-64, 0)), grid:get(grid:to_cell(-96, -16)) })
  end)

  it("is refused if it is damaged or too large", function()
    local function hexagonal(width, attributes)
      return maps.oriented("hexagonal", 32, 32, maps.tmx("", width, 2, attributes))
    end
    maps.refused("staggeraxis must be 'y' or 'x', got 'z'", "a.tmx", hexagonal(2, 'staggeraxis="z"'))
    maps.refused("hexsidelength must be a whole number from 0 up", "a.tmx", hexagonal(2, 'hexsidelength="-1"'))
    maps.refused("beyond the limit of 8192", "a.tmx", hexagonal(1024))
  end)
end)

describe("map:to_screen and map:from_screen", function()
  it("undo each other on every kind of map, at any scale", function()
    expect.for_seeds(12, function(dice, seed)
      local kind = ({ "orthogonal", "isometric", "staggered", "hexagonal" })[seed % 4 + 1]
      local text = maps.oriented(kind, dice:whole(16, 90), dice:whole(16, 90), maps.tmx "")
      local map = assert(maps.load("a.tmx", text, { cell = dice:magnitude(0.01, 100) }))
      local x, y = dice:between(-500, 500), dice:between(-500, 500)
      expect.near_point(x, y, 1e-9, map:to_screen(map:from_screen(x, y)))
    end)
    assert.same({ 3, 2 }, { assert(maps.load("a.map", maps.MOVING_AI, { cell = 8 })):to_screen(24, 16) })
  end)

  it("name a bad argument", function()
    local map = assert(maps.load("a.tmx", maps.tmx ""))
    assert.error_matches(function() map:to_screen(1) end, "y must be a number")
    assert.error_matches(function() map.from_screen(1, 2) end, "call it as map:from_screen")
  end)
end)
