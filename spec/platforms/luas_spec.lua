-- What must come out the same on every Lua. `make luas` runs this on Lua 5.1 and 5.3 too.
local manual = require "spec.support.manual"
local new_project = require "spec.support.project"
local subprocess = require "spec.support.subprocess"
local vm = require "spec.support.vm"
local wend = require "wend"

describe("on this Lua and on another", function()
  local function assert_same_hash(code)
    code = code .. "\nprint(world.tick, world:hash())"
    local here = subprocess.on_this_vm(code)
    assert.matches("[1-9]%d*\t%x+\n$", here)
    assert.equal(subprocess.on_other_vm(code), here)
  end

  it("the README's example ends with one hash", function()
    assert_same_hash(manual.pages["README.md"]:match "```lua\n(.-)```")
  end)

  it("the colony has one hash after 20 seconds", function()
    assert_same_hash 'local world = assert(require("wend").scenario "scripts/colony.lua").world world:run(20)'
  end)
end)

describe("past 32 bits", function()
  it("ticks are counted, shown and saved", function()
    local project = new_project "function S.setup(w) w:after(2 ^ 33 / 60 + 1, S.ring) end function S.ring() end"
    project.world:step(2 ^ 33 + 5)
    assert.equal("world of 0 agents at tick 8589934597", tostring(project.world))
    local options = { from = assert(project.scene:save()), read = function(path) return project.files[path] end }
    assert.equal(2 ^ 33 + 5, assert(wend.scenario("main.lua", options)).world.tick)
  end)

  it("world:random keeps to its interval, and fills it", function()
    local world, least, most = wend.world { seed = 2 ^ 40 + 1 }, math.huge, -math.huge
    for _ = 1, 100 do
      local number = world:random(2 ^ 40, 2 ^ 41)
      least, most = math.min(least, number), math.max(most, number)
    end
    assert.is_true(least >= 2 ^ 40 and least < 1.1 * 2 ^ 40 and most > 1.9 * 2 ^ 40 and most <= 2 ^ 41)
    assert.equal(-2 ^ 53, world:random(-2 ^ 53, -2 ^ 53))
  end)

  it("an id is not taken for the one that shares its low bits", function()
    local world = wend.world()
    local agent = world:spawn()
    assert.equal(agent, world:agent(1))
    assert.is_nil(world:agent(2 ^ 32 + 1))
  end)
end)

describe("a behaviour that waits inside pcall", function()
  it(vm.is_plain_51 and "is told that Lua 5.1 cannot" or "goes on afterwards", function()
    local world, outcome = wend.world(), nil
    world:spawn():behave(function(agent) outcome = { pcall(function() agent:sleep(0.5) end) } end)
    world:run(1)
    assert.equal(not vm.is_plain_51, outcome[1])
    if vm.is_plain_51 then assert.matches("luas_spec.lua:%d+: Lua 5.1 cannot yield inside pcall", outcome[2]) end
  end)
end)

describe("a behaviour that waits in old code", function()
  it("sees a file's constants through any number of reloads", function()
    local project = new_project [[
      local WORD = "a"
      local function talk(agent) while true do agent:sleep(1) log(agent, WORD) end end
      function S.setup(w) w:spawn():behave(talk) end]]
    project:run(0.5)
    assert.same({}, project:save('"a"', '"b"'))
    assert.same({}, project:save('"b"', '"c"'))
    assert.equal("c", project:run(1))
  end)

  it(vm.is_plain_51 and "is named if it has only a copy of a local that changes" or "shares its locals", function()
    local project = new_project [[
      local count
      local function add(agent) while true do agent:sleep(1) count = (count or 0) + 1 end end
      function S.count() return count end
      function S.setup(w) w:spawn():behave(add) end]]
    project:run(1.5)
    local warnings = project:save("local count", "local count -- edited")
    assert.equal(1, project.scene.script.count())
    project:run(1)
    if vm.is_plain_51 then
      assert.equal(1, #warnings)
      assert.matches("^main.lua:2: Lua 5.1 cannot share a local .* its own 'count'", warnings[1])
    else
      assert.same({ 2, {} }, { project.scene.script.count(), warnings })
    end
  end)
end)
