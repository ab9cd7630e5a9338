local new_project = require "spec.support.project"
local new_sandbox = require "spec.support.sandbox"
local wend = require "wend"

local WALK = [[
local scenario = {}
function scenario.setup(world)
  world:spawn():move_to(require("lib.goal").x, 0)
end
function scenario.tick(world)
  if world.tick == 200 then error "late" end
end
return scenario
]]

local function message_for(text)
  local scene, message = wend.scenario("a.lua", { read = function(path) return path == "a.lua" and text or nil end })
  assert.is_nil(scene)
  return message
end

describe("wend.scenario", function()
  local sandbox
  before_each(function() sandbox = new_sandbox() end)
  after_each(function() sandbox:remove() end)

  it("makes the world, and runs setup once and the hooks in order", function()
    local log = {}
    local script = {
      world = { tick_rate = 10, time_scale = 2 },
      setup = function(world, params) world:spawn():move_to(params.x, 0) end,
      on_arrive = function(agent, order) log[#log + 1] = agent.id .. order.status end,
      tick = function(_, dt) log[#log + 1] = dt end,
    }
    local scene = assert(wend.scenario(script, { params = { x = 0 }, world = { time_scale = 3 } }))
    scene.world:step(2)
    assert.same({ "1arrived", 0.1, 0.1 }, log)
    assert.same({ script, 3, false }, { scene.script, scene.world.time_scale, scene:poll() })
    assert.matches("no file to reload", select(2, scene:reload()))
  end)

  for title, saved in pairs {
    ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
    ["a BOM"] = function(text) return "\239\187\191" .. text end,
    ["a shebang"] = function(text) return "#!/usr/bin/env wend\n" .. text:gsub("\n", " ", 1) end,
    ["all three"] = function(text) return "\239\187\191#!wend\r\n" .. text:gsub("\n", " ", 1):gsub("\n", "\r\n") end,
  } do
    it("loads and reloads files with " .. title .. ", under a path with spaces and accents", function()
      sandbox:write("é 1%/lib/goal.lua", saved "return { x = 2 }\n")
      local scene = assert(wend.scenario(sandbox:write("é 1%/a b.lua", saved(WALK))))
      assert.matches("a b.lua:6: late", select(2, pcall(scene.world.step, scene.world, 200)))
      assert.same({ 2, 0 }, { scene.world:agent(1):position() })
      sandbox:write("é 1%/a b.lua", saved((WALK:gsub("200", "210"))))
      assert.same({ true, {} }, { scene:poll() })
      assert.matches("a b.lua:6: late", select(2, pcall(scene.world.step, scene.world, 10)))
    end)
  end

  for text, expected in pairs {
    ["local s = {}\n-- the end\n"] = "a.lua:2: the file returns nothing",
    ["return 5"] = "a.lua:1: the file returns",
    ["local s = {}\nfunction s.on_arive() end\nreturn s"] = "a.lua:2: unknown hook 'on_arive'; did you mean 'on_arrive",
    ["return { Setup = function() end }"] = "did you mean 'setup'",
    ["return { tick = 5 }"] = "scenario.tick must be a function",
    ["return { seconds = -1 }"] = "scenario.seconds must be a number",
    ["return { world = { sead = 1 } }"] = "a.lua: world: unknown world option 'sead'; did you mean 'seed'",
    ["return {\nsetup = function(w) w:spawn { x = 'a' } end }"] = "a.lua:2: x must be",
    ["\nlocal x = require 'lib.absent'"] = "a.lua:2: module 'lib.absent' not found: there is no lib/absent.lua",
    ["local x = require 'a'"] = "requires itself",
    ["\255\254r\0"] = "UTF-16",
  } do
    it("says: " .. expected, function() assert.matches(expected, message_for(text), 1, true) end)
  end

  it("returns a message for a missing file, and raises for a wrong call", function()
    assert.matches("none.lua: cannot read it", select(2, wend.scenario(sandbox:path "none.lua")))
    assert.error_matches(function() wend.scenario(5) end, "a path or a table")
    assert.error_matches(function() wend.scenario({}, { param = {} }) end, "did you mean 'params'")
  end)

  it("leaves the script's own names alone, and warns of an unused on_ function", function()
    local project = new_project "function S.pick() end function S.drag() end function S.on_lunch() end"
    assert.equal(1, #project.scene.warnings)
    assert.matches("main.lua:1: unknown hook 'on_lunch'", project.scene.warnings[1])
  end)

  it("warns of a next step or handler that is misspelt, in any file and after a reload", function()
    local project = new_project("require 'jobs'\nfunction S.fetch() return 1, S.fecth end", {
      ["jobs.lua"] = "local J = {}\nfunction J.chop(a) return a:move_to(1, 2), J.carry, 3 end\nreturn J",
    })
    table.sort(project.scene.warnings)
    assert.same({
      "jobs.lua:2: J.carry is nil, so this is no step",
      "main.lua:2: S.fecth is nil, so this is no step; did you mean 'fetch'?",
    }, project.scene.warnings)
    assert.same({ "main.lua:2: S.fetc is nil; did you mean 'fetch'?" },
      project:save("return 1, S.fecth", "return { on_arrive = S.fetc }"))
  end)

  it("does not warn of a field that is set later, only tested, or in a comment or string", function()
    assert.same({}, new_project [[
      function S.size() return 1, S.sizes end -- S.siez
      function S.setup(world) S.sizes, world.data.note = {}, "S.siez" if S.debug then print(world.S.siez) end end
      function S.late() function S.lates() end return 1, S.lates end]].scene.warnings)
  end)

  it("gives each scene its own copy of the modules beside it", function()
    local function counted()
      local body = "local m = require 'm' function S.setup(w) m.n = m.n + 1 w.data.n = m.n end"
      return new_project(body, { ["m/init.lua"] = "return { n = 0 }" }).world.data.n
    end
    assert.same({ 1, 1 }, { counted(), counted() })
    assert.is_nil(package.loaded.m)
  end)

  it("restarts from the files as they are now, or keeps the old world", function()
    local project = new_project "function S.setup(w) w:spawn { x = 1 } end"
    local scene = project.scene
    scene.world:step(5)
    project:edit("main.lua", "x = 1", "x = nil + 1")
    assert.matches("main.lua:1:", select(2, scene:restart()))
    assert.equal(project.world, scene.world)
    project:edit("main.lua", "nil", "1")
    assert.is_true(scene:restart())
    assert.same({ 0, 2, 0 }, { scene.world.tick, scene.world:agent(1):position() })
    assert.is_false(scene:poll())
  end)

  it("notices two saves of one size within a second, and a save by rename", function()
    local scene = assert(wend.scenario(sandbox:write("a.lua", "return { n = 1 }")))
    for n, write in ipairs { sandbox.write, sandbox.write, sandbox.write_by_rename } do
      assert.is_false(scene:poll())
      write(sandbox, "a.lua", ("return { n = %d }"):format(n + 1))
      assert.is_true(scene:poll())
      assert.equal(n + 1, scene.script.n)
    end
  end)

  it("reloads a module that the game had required first, for both", function()
    local path, text = package.path, "return { hit = function(w) w.data.n = %d end }"
    finally(function() package.path, package.loaded.rules = path, nil end)
    sandbox:write("rules.lua", text:format(1))
    package.path = sandbox:path "./?.lua;" .. path
    local rules = require "rules"
    local main = "local rules = require 'rules' return { setup = function(w) w:every(1, rules.hit) end }"
    local scene = assert(wend.scenario(sandbox:write("a.lua", main)))
    local old = rules.hit
    sandbox:write("rules.lua", text:format(2))
    assert.same({ true, {} }, { scene:poll() })
    scene.world:run(1)
    assert.equal(2, scene.world.data.n)
    assert.not_equal(old, rules.hit)
  end)
end)
