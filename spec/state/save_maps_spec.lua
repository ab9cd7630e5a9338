local maps = require "spec.support.maps"
local sealed = require("spec.support.save_bytes").sealed
local wend = require "wend"

local picture = maps.picture

describe("a map that setup loaded, in a scene that goes on from a save,", function()
  local files, opened

  local function read(path)
    opened[path] = true
    return files[path]
  end

  -- The scenario is in game/, and `load` is what its setup calls.
  local function start(body, map_folder)
    files, opened = {
      ["game/main.lua"] = ([[
        local function load(path, own_read)
          return assert(require("wend").load_map(path, { walls = "Walls", read = own_read }))
        end
        return { setup = function(world, params) %s end }]]):format(body),
      [map_folder .. "level.tmx"] = maps.tmx('<tileset firstgid="1" source="ground.tsx"/>'
        .. maps.layer("Floor", "0,0,0,0,2,0,0,0") .. maps.layer("Walls", "1,0,0,1,0,0,0,0")
        .. '<objectgroup><object id="1" name="door" x="8" y="8"/></objectgroup>'),
      [map_folder .. "ground.tsx"] = '<tileset><tile id="1">' .. maps.properties { cost = 3 } .. "</tile></tileset>",
    }, {}
    local params = { read = function(path) return files[path] end }
    return assert(wend.scenario("game/main.lua", { read = read, params = params }))
  end

  local function go_on(scene, path)
    local text = assert(scene:save())
    opened = {}
    return assert(wend.scenario(path or "game/main.lua", { read = read, from = text }))
  end

  local function edit(path, old, new) files[path] = files[path]:gsub(old, new) end

  local KEEP_MAP = 'world.data.map = load "maps/level.tmx" world.grid = world.data.map.grid'

  it("is not opened by the load, and reloads into the same objects with the game's edits kept", function()
    local first = start(KEEP_MAP, "game/maps/")
    first.world.grid:set(1, 1, 7)
    local scene = go_on(go_on(first))
    assert.same({ ["game/main.lua"] = true }, opened)
    local door = scene.world.data.map:object "door"
    assert.is_false(scene:poll())
    edit("game/maps/level.tmx", "1,0,0,1(.*)x=\"8\"", "0,1,0,1%1x=\"24\"")
    edit("game/maps/ground.tsx", '"3"', '"5"')
    assert.same({ true, {} }, { scene:poll() })
    assert.same({ ".#.#|57..", 24 }, { picture(scene.world.grid), door.x })
  end)

  it("catches up with an edit made since the save, even if only its grid was kept and the folder has moved", function()
    local first = start('world.grid = load("level.tmx").grid', "game/")
    for _, name in ipairs { "main.lua", "level.tmx", "ground.tsx" } do files[name] = files["game/" .. name] end
    edit("level.tmx", "1,0,0,1", "0,1,0,1")
    local scene = go_on(first, "main.lua")
    assert.equal("#..#|3...", picture(scene.world.grid))
    assert.is_true(scene:poll())
    assert.equal(".#.#|3...", picture(scene.world.grid))
  end)

  it("gives the same save again", function()
    local first = start(KEEP_MAP, "game/maps/")
    assert.equal(first:save(), go_on(first):save())
  end)

  it("is not watched if it is outside the scenario's folder, or has a reader of its own", function()
    for call, folder in pairs { ['"../level.tmx"'] = "", ['"game/level.tmx", params.read'] = "game/" } do
      local scene = go_on(start(("world.grid = load(%s).grid"):format(call), folder))
      edit(folder .. "level.tmx", "1,0,0,1", "0,1,0,1")
      assert.same({ false, "#..#|3..." }, { scene:poll(), picture(scene.world.grid) })
    end
  end)

  it("is not watched, with a warning, if the game has put in it what cannot be saved", function()
    local scene = go_on(start('local map = load "level.tmx" world.grid, map.properties.log = map.grid, print', "game/"))
    assert.matches("properties.log is a function.*no longer watched", scene.warnings[1])
    assert.is_false(scene:poll())
  end)

  it("cannot be made to name a file outside that folder", function()
    local good = assert(start(KEEP_MAP, "game/maps/"):save())
    local name = "maps/level.tmx"
    local first = assert(good:find(name, 1, true))
    for _, path in ipairs { "../a.tmx", "maps/../../a", "..\\a.tmx", "/a.tmx", "C:a.tmx" } do
      for _, at in ipairs { first, (assert(good:find(name, first + 1, true))) } do
        local text = sealed(good:sub(1, at - 1) .. path .. ("x"):rep(#name - #path) .. good:sub(at + #name))
        local _, message = wend.scenario("game/main.lua", { read = read, from = text })
        assert.matches("is outside the folder", message)
      end
    end
  end)
end)
