local ldtk = require "spec.support.ldtk"
local maps = require "spec.support.maps"
local new_project = require "spec.support.project"
local wend = require "wend"

local WALLS, TEXT = { walls = "Collisions" }, ldtk.text(ldtk.project())

local function edited(edit)
  local project = ldtk.project()
  edit(project, project.levels[1].layerInstances)
  return ldtk.text(project)
end

local function terrains(grid)
  local names = {}
  for cell = 0, 7 do names[cell + 1] = grid:terrain_at(cell % 4, math.floor(cell / 4)) or "-" end
  return table.concat(names, " ")
end

describe("an LDtk project", function()
  it("gives its first level, or the one picked by name, iid or number", function()
    local map = assert(maps.load("a.ldtk", TEXT, WALLS))
    assert.same({ "#..#|...#", "Yard", { "Yard", "Cellar" }, { music = "rain" }, {}, 4, 16 },
      { maps.picture(map.grid), map.level, map.levels, map.properties, map.warnings, map.width, map.tile_width })
    for _, level in ipairs { "Cellar", "cellar-iid", 2 } do
      assert.equal("....|##..", maps.drawn("a.ldtk", TEXT, { walls = "Collisions", level = level }))
    end
    assert.equal("#..#|...#", maps.picture(assert(wend.load_map(require("dkjson").decode(TEXT), WALLS)).grid))
  end)

  it("has its levels in worlds, if there are several", function()
    local text = edited(function(project)
      project.levels[2].identifier = "Yard"
      project.worlds = {
        { identifier = "Day", levels = { project.levels[1] } },
        { identifier = "Night", levels = { project.levels[2] } },
      }
      project.levels = {}
    end)
    local map = assert(maps.load("a.ldtk", text, { walls = "Collisions", level = "Night/Yard" }))
    assert.same({ "....|##..", { "Day/Yard", "Night/Yard" } }, { maps.picture(map.grid), map.levels })
  end)

  it("makes terrains of named values, which are wall only where that is asked for", function()
    local grid = assert(maps.load("a.ldtk", TEXT, WALLS)).grid
    assert.equal("stone road water ladder - - - dirt", terrains(grid))
    grid:terrain("ladder", 2)
    assert.equal("#..2|...#", maps.picture(grid))
    assert.equal("....|....", maps.drawn("a.ldtk", TEXT))
    assert.equal("#...|...#", maps.drawn("a.ldtk", TEXT, { walls = "Collisions/solid" }))
    assert.equal("..#.|#..#", maps.drawn("a.ldtk", TEXT, { walls = { "Ground/water", "Ground/3", "Collisions/dirt" } }))
    assert.same(grid:terrains(), assert(maps.load("a.ldtk", TEXT, { level = 2 })).grid:terrains())
  end)

  it("keeps apart a name that is wall in one layer and open in another, and says so", function()
    local map = assert(maps.load("a.ldtk", (TEXT:gsub('"road"', '"stone"')), WALLS))
    assert.same({ "#..#|...#", "Ground/stone" }, { maps.picture(map.grid), map.grid:terrain_at(1, 0) })
    assert.matches("the value 'Ground/stone' cannot give a terrain its own name", map.warnings[1])
    map = assert(maps.load("a.ldtk", (TEXT:gsub("road", ("r"):rep(64))), WALLS))
    assert.is_nil(map.grid:terrain_at(1, 0))
    assert.matches("too long a name", map.warnings[1])
  end)

  it("gives entities as objects, with their fields in world units", function()
    local map = assert(maps.load("a.ldtk", TEXT, { cell = 1 }))
    assert.same({ {
      id = "guard-iid", name = "Guard", class = "Guard", layer = "Things", shape = "rectangle", visible = true,
      x = 1, y = 0.5, width = 1, height = 0.5, rotation = 0, pivot = { 1.5, 1 }, tags = { "actor" },
      properties = { life = 3, patrol = { { 2.5, 0.5 }, { 2.5, 1.5 } }, post = { id = "chest-iid", level = "Cellar" } },
    } }, map.objects)
    assert.is_true(map:object "guard-iid" == map.objects[1] and map:layer "Things" == map.layers[3])
    assert.equal(".#..|....", maps.drawn("a.ldtk", TEXT, { wall_property = "life" }))
    assert.equal("....|....", maps.drawn("a.ldtk", TEXT, { wall_property = "life", level = "Cellar" }))
  end)

  it("has cells that suit all its IntGrid layers, whatever their sizes and offsets", function()
    local text = edited(function(project, layers)
      project.levels[1].pxWid, project.levels[1].pxHei = 24, 16
      layers[2] = ldtk.int_grid("Collisions", 1, 2, { 0, 1 })
      layers[3] = ldtk.int_grid("Ground", 2, 3, { 1, 0, 0, 0, 0, 0 }, 8)
      layers[3].__pxTotalOffsetY = 8
    end)
    local map = assert(maps.load("a.ldtk", text, { walls = { "Collisions", "Ground" } }))
    assert.same({ "..#|#.#", 8, {} }, { maps.picture(map.grid), map.grid.cell, map.warnings })
  end)

  it("makes walls of a layer of tiles, or of the tiles that have an enum tag", function()
    local text = edited(function(project, layers)
      project.defs.tilesets = { { uid = 7, enumTags = { { enumValueId = "Solid", tileIds = { 0 } } } } }
      layers[4] = {
        __identifier = "Props", __type = "Tiles", __gridSize = 16, __tilesetDefUid = 7,
        gridTiles = { { px = { 0, 16 }, t = 0, f = 1 }, { px = { 32, 16 }, t = 5, f = 0 } },
      }
    end)
    local map = assert(maps.load("a.ldtk", text, { walls = "Props" }))
    assert.same({ "....|#.#.", 2, 1 }, { maps.picture(map.grid), map.layers[1].tiles, map.layers[1].flipped })
    assert.equal("....|#...", maps.drawn("a.ldtk", text, { wall_property = "Solid" }))
  end)

  it("reads alike from separate files, whatever their line ends, mark and path", function()
    for _, ending in ipairs { "\n", "\r\n", "" } do
      local files = ldtk.separate "my maps/été 1"
      for path, text in pairs(files) do files[path] = "\239\187\191" .. text:gsub("\n", ending) end
      for _, path in ipairs { "my maps/été 1.ldtk", "my maps/été 1/Yard.ldtkl" } do
        local map = assert(maps.load(path, files, WALLS))
        assert.same({ "#..#|...#", "Yard", {} }, { maps.picture(map.grid), map.level, map.warnings })
        assert.equal("stone road water ladder - - - dirt", terrains(map.grid))
      end
    end
  end)

  it("may be one level's file alone, with a warning", function()
    local map = assert(maps.load("lost/Yard.ldtkl", ldtk.separate "a"["a/Yard.ldtkl"], WALLS))
    assert.same({ "#..#|...#", {} }, { maps.picture(map.grid), map.grid:terrains() })
    assert.matches("read without its project", map.warnings[1])
  end)

  it("is refused with the cause", function()
    local refused, files = maps.refused, ldtk.separate "a"
    refused("no level 'Celar'; did you mean 'Cellar'? (there are: 'Yard', 'Cellar')",
      "a.ldtk", TEXT, { level = "Celar" })
    refused("no level 3: the project has 2", "a.ldtk", TEXT, { level = 3 })
    refused("no layer 'water'; did you mean 'Ground/water'?", "a.ldtk", TEXT, { walls = "water" })
    refused("no collision shapes", "a.ldtk", TEXT, { shapes = true })
    refused("it is a single level", "a/Yard.ldtkl", files, { level = 2 })
    refused("a Tiled map has no levels", "a.tmx", maps.tmx "", { level = 1 })
    files["a/Yard.ldtkl"], files["a/Cellar.ldtkl"] = nil, '{\n"pxWid": [1'
    refused("level file a/Yard.ldtkl: cannot read it", "a.ldtk", files)
    refused("level file a/Cellar.ldtkl: line 2: the file ends early", "a.ldtk", files, { level = 2 })
    for words, edit in pairs {
      ["the project has no levels"] = function(project) project.levels = {} end,
      ["beyond the limit of 8192"] = function(project) project.levels[1].pxWid = 16 * 8193 end,
      ["layer 'Ground': 1000000 x 2 cells is beyond the limit"] = function(_, layers) layers[3].__cWid = 1000000 end,
      ["level 'Yard': layer 'Ground': its data ends after 7"] = function(_, layers) layers[3].intGridCsv[8] = nil end,
      ["LDtk 0.7 or older"] = function(_, layers) layers[3].intGridCsv, layers[3].intGrid = nil, {} end,
      ["entity 'Guard': px must be a number"] = function(_, layers) layers[1].entityInstances[1].px = { 1 } end,
    } do
      refused(words, "a.ldtk", edited(edit))
    end
  end)
end)

describe("an LDtk level in a scenario", function()
  local BODY = [[local map = assert(require("wend").load_map("a.ldtk", { walls = "Collisions", level = "Yard" }))
    function S.setup(w) w.data.map, w.grid = map, map.grid end]]

  it("reloads with its level's file or its project, into the same objects", function()
    local project = new_project(BODY, ldtk.separate "a")
    local map, level = project.world.data.map, ldtk.project().levels[1]
    local guard = map:object "Guard"
    map.grid:terrain("road", 3)
    map.grid:set(1, 1, 7)
    level.layerInstances[2].intGridCsv[1], level.layerInstances[1].entityInstances[1].px[1] = 0, 40
    table.insert(level.layerInstances[1].entityInstances, 1, ldtk.entity("Guard", "new-iid", 8, 8))
    project.files["a/Yard.ldtkl"] = ldtk.text(level)
    assert.same({}, project:save())
    assert.same({ "33.#|.7.#", 32, true }, { maps.picture(project.world.grid), guard.x, map.objects[2] == guard })
    project:edit("a.ldtk", '"water"', '"lava"')
    project:save()
    assert.equal("lava", map.grid:terrain_at(2, 0))
    project:save('"Yard"', '"Cellar"')
    assert.same({ "....|##..", "Cellar" }, { maps.picture(project.world.grid), map.level })
  end)

  it("goes on reloading after a save and a load", function()
    local project = new_project([[function S.setup(w)
      w.data.map = assert(require("wend").load_map("a.ldtk", { walls = "Collisions", level = 2 })) end]],
      ldtk.separate "a")
    local function read(path) return project.files[path] end
    local scene = assert(wend.scenario("main.lua", { read = read, from = assert(project.scene:save()) }))
    local map, level = scene.world.data.map, ldtk.project().levels[2]
    level.layerInstances[2].intGridCsv[1] = 1
    project.files["a/Cellar.ldtkl"] = ldtk.text(level)
    assert.is_true((scene:poll()))
    assert.same({ "#...|##..", "Cellar" }, { maps.picture(map.grid), map.level })
  end)
end)
