local maps = require "spec.support.maps"
local new_desktop = require "spec.support.desktop"
local new_project = require "spec.support.project"
local new_sandbox = require "spec.support.sandbox"

local tmx, layer = maps.tmx, maps.layer
local WALLS = { walls = "W" }

local function group(objects) return '<objectgroup name="W">' .. objects .. "</objectgroup>" end
local function warnings(text, options) return assert(maps.load("maps/a.tmx", text, options)).warnings end

local function warns(pattern, text, options)
  local list = warnings(text, options)
  assert.equal(1, #list)
  assert.matches("^a%.tmx: " .. pattern, list[1])
end

local FENCE = '<object id="1" x="16" y="16"><polyline points="0,0 32,0"/></object>'

describe("map.warnings", function()
  it("tells of fences that took whole cells, once, until subdivide is given", function()
    for _, object in ipairs {
      FENCE, '<object id="1" x="15" width="2" height="32"/>', '<object id="1" y="16" width="32"/>',
      '<object id="1" x="8" y="8"><polyline points="0,0 9,0 7,20"/></object>',
    } do
      warns("object 1 in layer 'W' is a fence .*whole cells.*subdivide", tmx(group(object)), WALLS)
      assert.same({}, warnings(tmx(group(object)), { walls = "W", subdivide = 4 }))
      assert.same({}, warnings(tmx(group(object))))
    end
    warns("object 1 in layer 'W' %(and 1 more%)", tmx(group(FENCE .. FENCE:gsub('"1"', '"2"'))), WALLS)
    local sound = '<object x="8" y="8"><polyline points="0,0 32,0"/></object><object width="16" height="16"/>'
    assert.same({}, warnings(tmx(group(sound)), WALLS))
  end)

  it("tells of collision shapes that make no wall, and of shapes = true with none", function()
    local tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">'
      .. group '<object width="16" height="16"/>' .. "</tile></tileset>"
    for _, body in ipairs { layer("W", "1,0,0,0,0,0,0,0"), group '<object gid="1" y="16"/>' } do
      warns("tile 1 in layer 'W' has collision shapes that are not used; pass shapes = true", tmx(tileset .. body))
      for _, options in ipairs { WALLS, { shapes = true }, { shapes = false } } do
        assert.same({}, warnings(tmx(tileset .. body), options))
      end
    end
    assert.same({}, warnings(tmx(tileset)))
    warns("the map has no tile with a collision shape", tmx "", { shapes = true })
    warns("a collision shape of tile 1 in layer 'W' is a fence",
      tmx(tileset:gsub('" height="16"', '" height="2"') .. layer("W", "1"), 1, 1), { shapes = true })
  end)

  it("tells of a wall tile that is larger than its cell, but not of a tall isometric one", function()
    local function map(size) return tmx('<tileset firstgid="1" ' .. size .. "/>" .. layer("W", "1"), 1, 1) end
    local large = map 'tilewidth="32" tileheight="32"'
    warns("tile 1 in layer 'W' is larger .* only its one cell is wall.*shapes = true", large, WALLS)
    assert.same({}, warnings(large))
    assert.same({}, warnings(large, { walls = "W", shapes = false }))
    assert.same({}, warnings(map 'tilewidth="32" tileheight="32" tilerendersize="grid"', WALLS))
    assert.same({}, warnings(maps.oriented("isometric", 32, 16, large), WALLS))
  end)

  it("tells of walls that the edge cut off, or that an offset put between cells", function()
    warns("object 'pier' in layer 'W' .* cut off",
      tmx(group '<object name="pier" x="56" width="16" height="16"/>'), WALLS)
    assert.same({}, warnings(tmx(group '<object x="-2" width="18" height="16"/>'), WALLS))
    warns("layer 'W' .* cut off", tmx(layer("W", "0,1", 'offsetx="16"'), 2, 1), WALLS)
    assert.same({}, warnings(tmx(layer("W", "1,0", 'offsetx="16"'), 2, 1), WALLS))
    warns("layer 'W' has an offset .*subdivide", tmx(layer("W", "1,0", 'offsetx="8"'), 2, 1), WALLS)
  end)

  it("is empty for an infinite map, which grows to hold its walls, unless no grid could", function()
    local function infinite(x)
      return tmx('<layer><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk></data></layer>'
        .. group(('<object id="1" x="%d" y="-16" width="16" height="16"/>'):format(x)), 1, 1, 'infinite="1"')
    end
    local map = assert(maps.load("a.tmx", infinite(48), WALLS))
    assert.same({ "...#|....", 0, -16, {} }, { maps.picture(map.grid), map.grid.x, map.grid.y, map.warnings })
    assert.equal("..", maps.drawn("a.tmx", infinite(48)))
    warns("object 1 in layer 'W' .* cut off", infinite(1000000), WALLS)
  end)
end)

describe("a map's warnings", function()
  local LOAD = 'require("wend").load_map("a.tmx", { walls = "W" })'

  it("are the scene's too, and follow the file as it is saved", function()
    local project = new_project("S.map = " .. LOAD, { ["a.tmx"] = tmx(group(FENCE)) })
    local map = project.scene.script.map
    assert.same({ map.warnings[1] }, project.scene.warnings)
    project:edit("a.tmx", 'y="16"', 'y="8"')
    assert.same({ {}, {} }, { project:save(), map.warnings })
    project:edit("a.tmx", 'y="8"', 'y="16"')
    project:edit("main.lua", "return S", "error() return S")
    project:refused()
    assert.same({ {}, {} }, { project.scene.warnings, map.warnings })
    assert.matches("is a fence", project:save("error()", "")[1])
  end)

  it("are printed once by the command, whenever the map is loaded", function()
    local sandbox = new_sandbox()
    finally(function() sandbox:remove() end)
    sandbox:write("a.tmx", tmx(group(FENCE)))
    for _, body in ipairs { LOAD, "world:every(1, function() " .. LOAD .. " end)" } do
      sandbox:write("a.lua", "return { seconds = 3, setup = function(world) " .. body .. " end }")
      local status, _, errors = sandbox:run(sandbox.wend .. " run a.lua")
      assert.equal(0, status)
      assert.matches("^wend: warning: a%.tmx: object 1 in layer 'W' is a fence[^\n]*\n$", errors)
    end
  end)

  it("are shown by the viewer", function()
    local desktop = new_desktop()
    finally(function() desktop:close() end)
    desktop:write("a.lua", LOAD .. " return { seconds = 0 }")
    for text, is_shown in pairs { [tmx(group(FENCE))] = true, [tmx(group "")] = false } do
      desktop:write("a.tmx", text)
      assert.equal(0, (desktop:run "run a.lua --screenshot a.png --size 300x200"))
      local picture, has_its_color = desktop:png "a.png", false
      for at = 0, 300 * 200 - 1 do
        has_its_color = has_its_color or picture.at(at % 300, math.floor(at / 300)) == "#ffb454"
      end
      assert.equal(is_shown, has_its_color)
    end
  end)
end)
