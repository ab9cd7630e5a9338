local maps = require "spec.support.maps"
local new_project = require "spec.support.project"
local wend = require "wend"

local picture = maps.picture

local function level_files()
  return {
    ["level.tmx"] = maps.tmx('<tileset firstgid="1" source="ground.tsx"/>' .. maps.layer("Floor", "0,0,0,0,2,0,0,0")
      .. maps.layer("Walls", "1,0,0,1,0,0,0,0") .. [[<objectgroup name="Routes">
        <object id="1" name="beat" x="8" y="8"><polyline points="0,0 16,0"/></object></objectgroup>]]),
    ["ground.tsx"] = '<tileset><tile id="1">' .. maps.properties { cost = 3 } .. "</tile></tileset>",
  }
end

local LOAD = 'assert(require("wend").load_map("level.tmx", { walls = "Walls" }))'
local AT_FILE_LEVEL = "local map = " .. LOAD .. " function S.setup(w) w.data.map, w.grid = map, map.grid end"
local IN_SETUP = "function S.setup(w) w.data.map = " .. LOAD .. " w.grid = w.data.map.grid end"

for where, body in pairs { ["at file level"] = AT_FILE_LEVEL, ["in setup"] = IN_SETUP } do
  describe("a scenario's map, loaded " .. where .. ",", function()
    local project, map, grid
    before_each(function()
      project = new_project(body, level_files())
      map, grid = project.world.data.map, project.world.grid
    end)

    it("reloads into the same map and grid when it is saved", function()
      assert.is_false(project.scene:poll())
      project:edit("level.tmx", "1,0,0,1", "0,1,0,1")
      assert.same({}, project:save())
      assert.equal(".#.#|3...", picture(grid))
      assert.is_true(map.grid == grid and project.world.grid == grid and project.world.data.map == map)
      assert.is_false(project.scene:poll())
    end)

    it("reloads when its tileset is saved", function()
      project:edit("ground.tsx", '"3"', '"5"')
      project:save()
      assert.equal("#..#|5...", picture(grid))
    end)

    it("keeps the game's edits, except where the file changed", function()
      grid:fill(0, 0, 3, 1, 7)
      project:edit("level.tmx", "1,0,0,1", "1,1,0,0")
      project:save()
      assert.equal("7#7.|3...", picture(grid))
      project:edit("level.tmx", "1,1,0,0", "1,0,0,0")
      project:save()
      assert.equal("7.7.|3...", picture(grid))
    end)

    it("keeps the game's terrains, classes and portals", function()
      grid:terrain("door", 2)
      grid:class("raider", { door = wend.WALL })
      grid:set(2, 0, "door")
      local near, far = grid:portal(1, 0, 2, 1, { data = "stairs" }), grid:portal(1, 0, 3, 1)
      project:edit("level.tmx", "1,0,0,1", "0,0,0,1")
      project:save()
      assert.same({ "..2#|3...", "door" }, { picture(grid), grid:terrain_at(2, 0) })
      assert.equal(wend.WALL, grid:get(2, 0, "raider"))
      assert.is_true(near:alive() and far:alive())
      project.files["level.tmx"] = maps.tmx(maps.layer("Walls", "0,0,0,0,0,0"), 3, 2)
      project:save()
      assert.same({ "..2|...", 1, false }, { picture(grid), #grid:portals(), far:alive() })
      assert.is_true(grid:portals()[1] == near and near.data == "stairs")
    end)

    it("may change its size and origin, and edits keep their place", function()
      grid:set(1, 0, 7)
      project.files["level.tmx"] = maps.tmx([[<layer name="Walls"><data encoding="csv">
        <chunk x="-2" y="0" width="5" height="1">1,0,1,0,0</chunk></data></layer>]])
      project:save()
      assert.same({ -32, "#.#7." }, { grid.x, picture(grid) })
    end)

    it("updates the objects that the game holds", function()
      local beat = map:object("beat")
      local points = beat.points
      beat.owner = "night watch"
      project:edit("level.tmx", '<object id="1" name="beat" x="8"', '<object id="2"/><object id="1" name="round" x="9"')
      project:save()
      assert.is_true(map.objects[2] == beat and map:layer("Routes").objects[2] == beat and beat.points == points)
      assert.same({ "round", "night watch", { { 9, 8 }, { 25, 8 } } }, { beat.name, beat.owner, points })
    end)

    it("stays as it was after a broken save, and follows the next good one", function()
      local hash, good = project.world:hash(), project.files["level.tmx"]:gsub("1,0,0,1", "0,0,0,1")
      project.files["level.tmx"] = good:sub(1, -20)
      assert.matches("level.tmx: line %d+: the file ends early", project:refused())
      assert.is_false(project.scene:poll())
      assert.same({ hash, "#..#|3..." }, { project.world:hash(), picture(grid) })
      project.files["level.tmx"] = good
      project:save()
      assert.equal("...#|3...", picture(grid))
    end)

    it("waits for code that was broken in the same save", function()
      project:edit("level.tmx", "1,0,0,1", "0,0,0,1")
      project:edit("level.tmx", 'x="8"', 'x="9"')
      project:edit("main.lua", "\nreturn S", "\nerror('oops') return S")
      assert.matches("oops", project:refused())
      assert.same({ 8, { 8, 8 }, "#..#|3..." }, { map.objects[1].x, map.objects[1].points[1], picture(grid) })
      project:save("error('oops')", "")
      assert.same({ 9, "...#|3..." }, { map.objects[1].x, picture(grid) })
    end)

    it("waits for a tileset that is not there yet", function()
      project:edit("level.tmx", "ground.tsx", "new.tsx")
      assert.matches("new.tsx: cannot read it", project:refused())
      project.files["new.tsx"] = "<tileset/>"
      project:save()
      assert.equal("#..#|....", picture(grid))
    end)

    it("is left alone by a reload of the code, and made anew by a restart", function()
      grid:set(1, 1, 7)
      local hash = project.world:hash()
      project:save("\nreturn S", "\nS.seconds = 1 return S")
      assert.same({ hash, "#..#|37.." }, { project.world:hash(), picture(grid) })
      assert(project.scene:restart())
      assert.equal("#..#|3...", picture(project.scene.world.grid))
    end)
  end)
end

describe("a scenario's map", function()
  it("is current when the file that loads it runs again", function()
    local project = new_project(AT_FILE_LEVEL .. " S.map, S.start = map, map:object('beat').x", level_files())
    project:edit("level.tmx", 'x="8"', 'x="9"')
    project:save()
    assert.equal(9, project.scene.script.start)
    assert.equal(project.world.data.map, project.scene.script.map)
  end)

  it("follows the options in the scenario's file", function()
    local project = new_project(AT_FILE_LEVEL, level_files())
    project:edit("level.tmx", '"Walls"', '"Stone"')
    assert.matches("no layer 'Walls'", project:refused())
    project:save('walls = "Walls"', 'walls = { "Stone", "Floor" }')
    assert.equal("#..#|#...", picture(project.world.grid))
  end)

  it("reloads when only its grid is held", function()
    local project = new_project("function S.setup(w) w.grid = " .. LOAD .. ".grid " .. LOAD .. " end", level_files())
    collectgarbage()
    project:edit("level.tmx", "1,0,0,1", "0,0,0,1")
    project:save()
    assert.equal("...#|3...", picture(project.world.grid))
  end)

  it("is watched from the save that first loads it, until the one that stops", function()
    local project = new_project("--[[here]]", level_files())
    project:save("--[[here]]", "S.map = " .. LOAD)
    project:edit("level.tmx", "1,0,0,1", "0,0,0,1")
    project:save()
    assert.equal("...#|3...", picture(project.scene.script.map.grid))
    project:save("S.map = " .. LOAD, "")
    project.files["level.tmx"] = nil
    assert.is_false(project.scene:poll())
  end)

  it("is found beside the scenario, and belongs to its own scene", function()
    local files = { ["game/main.lua"] = "local S = {} " .. AT_FILE_LEVEL .. " return S" }
    for path, text in pairs(level_files()) do files["game/" .. path] = text end
    local options = { read = function(path) return files[path] end }
    local one, other = assert(wend.scenario("game/main.lua", options)), assert(wend.scenario("game/main.lua", options))
    files["game/level.tmx"] = files["game/level.tmx"]:gsub("1,0,0,1", "0,0,0,1")
    assert.is_true((one:poll()))
    assert.same({ "...#|3...", "#..#|3..." }, { picture(one.world.grid), picture(other.world.grid) })
  end)
end)

describe("scripts/guards.lua", function()
  it("sends every guard to every alarm, and never into a wall, also after its map is edited", function()
    local is_edited = false
    local function read(path)
      local file = io.open(path, "rb")
      if not file then return nil end
      local text = file:read("*a")
      file:close()
      return is_edited and (text:gsub('name="cart" x="240" y="144"', 'name="cart" x="176" y="128"')) or text
    end
    local scene = assert(wend.scenario("scripts/guards.lua", { read = read }))
    local world, grid = scene.world, scene.world.grid
    local function is_anyone_in_a_wall()
      for guard in world:agents() do
        if grid:get(grid:to_cell(guard:position())) == wend.WALL then return true end
      end
    end
    assert.is_falsy(world:run(45, is_anyone_in_a_wall))
    is_edited = true
    assert.same({ true, {} }, { scene:poll() })
    assert.same({ wend.WALL, 1 }, { grid:get(11, 8), grid:get(15, 9) })
    assert.is_falsy(world:run(50, is_anyone_in_a_wall))
    assert.equal(9, world.data.answered)
  end)
end)
