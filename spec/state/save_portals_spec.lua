local new_project = require "spec.support.project"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local CELLAR = [[
  local wend = require "wend"
  local grid = wend.grid { width = 11, height = 3 }
  grid:terrain("door", 2)
  grid:class("cat", { door = 1 })
  grid:fill(5, 0, 1, 3, wend.WALL)
  grid:set(2, 1, "door")
  local stairs = grid:portal(3, 1, 7, 1, { seconds = 1, classes = { "cat" } })
  function S.greet() return "hello" end
  function S.setup(world)
    world.grid, stairs.data.greet = grid, S.greet
    world:spawn({ x = 0.5, y = 1.5, speed = 8, class = "cat" }):go_to(10.5, 1.5)
  end
  function S.on_portal(agent, portal) log(agent, portal.data.greet() .. (portal == stairs and " stairs" or "")) end
]]

local function copy_of(project)
  local read = function(path) return project.files[path] end
  local scene = assert(wend.scenario("main.lua", { from = assert(project.scene:save()), read = read }))
  return setmetatable({ files = project.files, scene = scene, world = scene.world }, getmetatable(project))
end

describe("a save with portals", function()
  it("goes on from the middle of a hop, with their data and the file's own variables", function()
    local project = new_project(CELLAR)
    assert.equal("", project:run(1))
    local copy = copy_of(project)
    assert.same({ "hello stairs", "hello stairs" }, { project:run(2), copy:run(2) })
    assert.equal(project.world:hash(), copy.world:hash())
  end)

  it("keeps one object for each, living or not, in any grid", function()
    local project = new_project(CELLAR)
    local world, grid = project.world, project.world.grid
    local ladder, spare = grid:portal(0, 0, 9, 0, { data = "ladder", route_cost = 0.1 }), grid:clone()
    spare:portal(1, 1, 2, 2, { data = world:agent(1) })
    world.data = { stairs = grid:portals()[1], ladder = ladder, spare = spare, before = world:snapshot() }
    ladder:remove()

    local copy = copy_of(project).world
    local data = copy.data
    assert.equal(copy.grid:portals()[1], data.stairs)
    assert.same({ false, "ladder", 0.1 }, { data.ladder:alive(), data.ladder.data, data.ladder.route_cost })
    assert.same({ "door", 1 }, { data.spare:terrain_at(2, 1), data.spare:get(2, 1, "cat") })
    assert.equal(data.stairs.data, data.spare:portals()[1].data)
    assert.equal(copy:agent(1), data.spare:portals()[3].data)
    assert(copy:restore(data.before))
    assert.is_true(data.ladder:alive() and data.ladder == copy.grid:portals()[2])
  end)

  it("is the same whether or not the script has looked at them", function()
    local made = wend.world { grid = wend.grid { width = 2, height = 1 } }
    made.grid:portal(0, 0, 1, 0)
    local blind, curious = assert(wend.scenario {}), assert(wend.scenario {})
    assert(blind.world:restore(made:snapshot()) and curious.world:restore(made:snapshot()))
    assert.equal(1, #curious.world.grid:portals())
    assert.is_true(assert(blind:save()) == curious:save())
  end)

  it("loads on the other VM", function()
    local hex = subprocess.on_other_vm [[
      local wend = require "wend"
      local scene, grid = wend.scenario {}, wend.grid { width = 4, height = 1 }
      grid:terrain("road", 0.5)
      grid:class("cat", { road = 3 })
      grid:set(1, 0, "road")
      scene.world.grid, scene.world.data = grid, grid:portal(0, 0, 3, 0, { seconds = 2, classes = "cat", data = "up" })
      io.write((scene:save():gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)))]]
    local text = hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end)
    local world = assert(wend.scenario({}, { from = text })).world
    local portal = world.grid:portals()[1]
    assert.equal(world.data, portal)
    assert.same({ "up", 2, { "cat" }, 3 }, { portal.data, portal.seconds, portal.classes, world.grid:get(1, 0, "cat") })
  end)

  it("names the portal whose data cannot be saved", function()
    local project = new_project(CELLAR)
    project.world.grid:portal(0, 0, 9, 0, { data = { log = io.stdout } })
    assert.same({ [2] = "cannot save: portal 2.data.log is a userdata" }, { project.scene:save() })
  end)
end)

describe("a reload", function()
  it("reaches the functions in a portal's data", function()
    local project = new_project [[
      function S.greet() return "hello" end
      function S.setup(world)
        world.grid = require("wend").grid { width = 2, height = 1 }
        world.grid:portal(0, 0, 1, 0, { data = { greet = S.greet } })
      end]]
    assert.same({}, project:save("hello", "welcome"))
    assert.equal("welcome", project.world.grid:portals()[1].data.greet())
  end)
end)
