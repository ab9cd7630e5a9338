local new_project = require "spec.support.project"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local function load(project, text)
  return wend.scenario("main.lua", { from = text, read = function(path) return project.files[path] end })
end

-- A second project that goes on from a save of the first.
local function copy_of(project)
  local scene = assert(load(project, assert(project.scene:save())))
  return setmetatable({ files = project.files, scene = scene, world = scene.world }, getmetatable(project))
end

local function refusal(body)
  local text, message = new_project(body).scene:save()
  assert.is_nil(text)
  return message
end

describe("a save", function()
  it("keeps shared tables, cycles, any key, and every kind of number and string", function()
    local project = new_project ""
    local shared, bytes = { 1 }, "\0\255\r\n\26"
    local numbers = { 0, -1, 2 ^ 32, -2 ^ 53, 0.1, -1e308, 5e-324, math.huge, -math.huge, 4294967295, -4294967297 }
    local data = { a = shared, b = shared, [shared] = true, [bytes] = bytes, [1.5] = false, numbers = numbers }
    data.self, data.nan, data.zero = data, 0 / 0, -1 / math.huge
    project.world.data = data
    local copy = copy_of(project).world.data
    assert.equal(copy, copy.self)
    assert.equal(copy.a, copy.b)
    assert.same({ { 1 }, true, bytes, false }, { copy.a, copy[copy.a], copy[bytes], copy[1.5] })
    assert.same(numbers, copy.numbers)
    for at, number in ipairs(numbers) do assert.equal(tostring(number), tostring(copy.numbers[at])) end
    assert.is_true(copy.nan ~= copy.nan)
    assert.equal(-math.huge, 1 / copy.zero)
  end)

  it("keeps an order's miss, and how agents avoid and keep their places", function()
    local project = new_project ""
    local world = project.world
    world:spawn { x = 3, y = 0, speed = 0, avoid = true }
    local walker = world:spawn { x = 0, y = 0, speed = 4, avoid = "soft", keep_place = true }
    world.data = { exact = walker:move_to(1, 0), short = walker:move_to(3, 0, { queue = true }) }
    world:run(10)
    local x = walker:position()
    walker:shove(-2, 0)
    world:step(1)
    local copy = copy_of(project).world
    assert.is_true(world.data.short.miss > 0.7)
    assert.same({ world.data.short.miss }, { copy.data.short.miss, copy.data.exact.miss })
    copy:run(3)
    local twin = copy:agent(walker.id)
    assert.same({ "soft", true }, { twin.avoid, twin.keep_place })
    assert.near(x, twin:position(), 0.05)
  end)

  it("carries numbers from the other VM exactly, or says that it cannot", function()
    local function from_other_vm(numbers)
      local hex = subprocess.on_other_vm(([[
        local text = require("wend").scenario({ world = { data = { %s } } }):save()
        io.write((text:gsub(".", function(byte) return ("%%02x"):format(byte:byte()) end)))]]):format(numbers))
      local text = hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end)
      return wend.scenario({}, { from = text })
    end
    local data = assert(from_other_vm "3, -7, 0.1, 5e-324, -1e300, 9007199254740992, -1 / math.huge").world.data
    assert.same({ 3, -7, 0.1, 5e-324, -1e300, 2 ^ 53, 0 }, data)
    assert.same({ "3", "-7", -math.huge }, { tostring(data[1]), tostring(data[2]), 1 / data[7] })
    if jit then assert.matches("LuaJIT would round", (select(2, from_other_vm "math.maxinteger"))) end
  end)

  it("takes a chain of any length, and names a fault at its end briefly", function()
    local project = new_project ""
    local last = project.world.data
    for _ = 1, 30000 do last.next = {} last = last.next end
    local length, link = 0, copy_of(project).world.data.next
    while link do length, link = length + 1, link.next end
    assert.equal(30000, length)
    last.file = io.stdout
    local _, message = project.scene:save()
    assert.matches("^cannot save: world%.data%.next.*%.%.%..*next%.file is a userdata$", message)
    assert.is_true(#message < 300)
  end)

  it("keeps references to wend's objects, living or not", function()
    local project = new_project [[
      local wend = require "wend"
      function S.setup(world)
        local data = world.data
        world.grid = wend.grid { width = 20, height = 20 }
        data.world, data.grid, data.spare = world, world.grid, wend.grid { width = 3, height = 2, cell = 4 }
        data.spare:set(2, 1, 7)
        data.path, data.hero = wend.path { 1, 1, 4, 5 }, world:spawn { x = 1, y = 1, data = { hp = 3 } }
        data.ghost = world:spawn { x = 2, y = 3, tags = "red", data = { friend = data.hero } }
        data.lost = data.ghost:move_to(9, 9)
        data.ghost:despawn()
        data.done, data.order = data.hero:move_to(1, 1), data.hero:go_to(15, 15, { queue = true })
        data.group, data.tracks = world:group { data.hero, data.ghost }, world:tracks { dims = 1 }
        data.track, data.zone = data.tracks:add(4), world:zone { x = 1, y = 1, radius = 2, data = "pit" }
        data.gone = world:zone { x = 5, y = 5, width = 2, height = 3 }
        data.gone:remove()
      end]]
    project.world:step(5)
    local world = copy_of(project).world
    local data = world.data
    assert.equal(project.world:hash(), world:hash())
    assert.equal(world, data.world)
    assert.equal(world.grid, data.grid)
    assert.equal(world:agent(1), data.hero)
    assert.equal(data.hero, data.ghost.data.friend)
    assert.equal(data.hero.order, data.order)
    assert.same({ 7, 4, 5, 3 }, { data.spare:get(2, 1), data.spare.cell, data.path.length, data.hero.data.hp })
    assert.same({ false, true, 2, 3 }, { data.ghost:alive(), data.ghost:is "red", data.ghost:position() })
    assert.same({ "cancelled", "arrived", "active" }, { data.lost.status, data.done.status, data.order.status })
    assert.same({ 1, 4, 1 }, { data.group:count(), data.track:value(), data.tracks:count() })
    assert.same({ true, "pit", false, 3 }, { data.zone:alive(), data.zone.data, data.gone:alive(), data.gone.height })
  end)

  it("goes on with the same handlers and timers, in the same order and on the same ticks", function()
    local project = new_project [[
      local function tick(world, name, none, last) log(world, name .. tostring(none) .. last .. world.tick) end
      local function own(agent) log(agent, "own" .. agent.id) end
      function S.heard(agent, detail) log(agent, agent.id .. ":" .. tostring(detail) .. agent.world.tick) end
      function S.together(group) log(group, "group" .. group:count()) end
      function S.on_arrive(agent) log(agent, "hook") end
      function S.setup(world)
        world.data.log = {}
        world:every(0.37, tick, "every", nil, 1)
        world:after(2.22, tick, "after", nil, 2)
        world:on("arrive", S.heard)
        world:zone { x = 3, y = 0, radius = 2.5 }:on("leave", S.heard)
        local walker = world:spawn { speed = 2 }
        walker:on("waypoint", S.heard)
        walker:follow({ 3, 0, 6, 0 }, { on_arrive = own, on_waypoint = own })
        world:group { world:spawn {}, world:spawn {} }:move_to(0, 3, { on_arrive = S.together })
      end
      function S.interrupt(world)
        world:group {}:move_to(0, 0, { on_cancel = S.together })
        local doomed = world:spawn {}
        doomed:on("cancel", S.heard)
        doomed:move_to(5, 5, { on_cancel = own })
        doomed:despawn()
      end]]
    project.world:run(1)
    project.scene.script.interrupt(project.world)
    local copy, heard = copy_of(project), project:run(8)
    for _, part in ipairs { "own4", "group0", "group2", "hook", "zone 1", "afternil2134" } do
      assert.matches(part, heard)
    end
    assert.equal(heard, copy:run(8))
    assert.equal(project.world:hash(), copy.world:hash())
  end)

  it("keeps handles that still cancel", function()
    local copy = copy_of(new_project [[
      function S.ring(owner) log(owner, "ring") end
      function S.setup(world)
        world.data.handles = { world:every(1, S.ring), world:on("arrive", S.ring), world:on("waypoint", S.ring) }
        world.data.handles[3]:cancel()
        world:spawn {}:move_to(1, 0)
      end]])
    for _, handle in ipairs(copy.world.data.handles) do handle:cancel() end
    assert.equal("", copy:run(5))
  end)

  it("starts each behaviour again from the top of the function it had reached, without setup", function()
    local project = new_project([[
      local jobs = require "jobs"
      function S.first(owner) return jobs.second, log, "x" end
      function S.setup(world) world.data.log = {} world:spawn {}:behave(S.first) world:behave(S.first) end]],
      { ["jobs.lua"] = "return { second = function(owner, log, word) log(owner, word) owner:sleep(9) end }" })
    assert.equal("x x", project:run(1))
    project:edit("main.lua", "return jobs.second", "do error() end return jobs.second")
    local copy = copy_of(project)
    assert.same({ "x x", 1 }, { copy:run(1), copy.world:count() })
    assert(copy.scene:restart())
    assert.equal(0, copy.scene.world.tick)
  end)

  it("finds a file's classes and tables again, and the variables that setup filled in", function()
    local project = new_project [[
      local Bag, KINDS, hero, file = {}, { orc = { hp = 5 } }, nil, nil
      Bag.__index = Bag
      function Bag:size() return #self end
      function S.look(world) return world.data.bag:size(), world.data.kind == KINDS.orc, KINDS.orc.hp, hero.id, file end
      function S.setup(world)
        world.data.bag, world.data.kind = setmetatable({ 1, 2 }, Bag), KINDS.orc
        KINDS.orc.hp, hero, file, S.level = 6, world:spawn {}, io.stdout, 3
      end]]
    local copy = copy_of(project)
    assert.same({ 2, true, 6, 1 }, { copy.scene.script.look(copy.world) })
    assert.equal(3, copy.scene.script.level)
    assert.same({ "main.lua: the local file is a userdata, so the local was not saved" }, copy.scene.warnings)
  end)

  it("keeps the scenario's spawn defaults and the time scale, and works after a reload", function()
    local project = new_project [[
      S.world = { tick_rate = 20, agent = { speed = 7, tags = "red", data = { hp = 2 } } }
      function S.ring(world) log(world, "old") end
      function S.setup(world) world:every(1, S.ring) world.time_scale = 3 end]]
    project:save('"old"', '"new"')
    local copy = copy_of(project)
    local agent = copy.world:spawn()
    assert.same({ 7, true, 2 }, { agent.speed, agent:is "red", agent.data.hp })
    assert.same({ 3, 20, "new" }, { copy.world.time_scale, copy.world.tick_rate, copy:run(1) })
    copy:save('"new"', '"newer"')
    assert.equal("newer", copy:run(1))
  end)

  it("works for a scenario that is a table", function()
    local script = {}
    function script.count(world) world.data.count = (world.data.count or 0) + 1 end
    function script.setup(world) world:every(1, script.count) end
    local scene = assert(wend.scenario(script))
    scene.world:run(2)
    local world = assert(wend.scenario(script, { from = assert(scene:save()) })).world
    world:run(1)
    assert.equal(3, world.data.count)
  end)

  it("keeps a map's grid as the world's, with its edits", function()
    local project = new_project([[
      local map = require("wend").load_map "a.map"
      function S.grid() return map.grid end
      function S.setup(world) world.grid, world.data.map = map.grid, require("wend").load_map "a.map" end]],
      { ["a.map"] = "type octile\nheight 1\nwidth 3\nmap\n...\n" })
    project.world.grid:set(0, 0, 5)
    local copy = copy_of(project)
    assert.equal(copy.world.grid, copy.scene.script.grid())
    assert.same({ 3, 1 }, { copy.world.data.map.width, copy.world.data.map.grid:get(0, 0) })
    copy:edit("a.map", "...", "..@")
    copy:save()
    assert.same({ 5, wend.WALL }, { copy.world.grid:get(0, 0), copy.world.grid:get(2, 0) })
  end)

  it("keeps a link, which goes on to deliver the same packets at the same times", function()
    local project = new_project [[
      function S.setup(w)
        local new_link = require "wend.link"
        w.data.link = new_link { latency = 0.2, jitter = 0.1, loss = 0.1, duplication = 0.2, reordering = 0.4 }
      end
      function S.tick(w, dt)
        w.data.link:send(nil, w.tick)
        w.data.link:update(dt, function(_, sent) log(w, sent .. "@" .. w.tick) end)
      end]]
    project:run(1)
    local copy, delivered = copy_of(project), project:run(2)
    assert.matches("^%d%d@6%d ", delivered)
    assert.equal(delivered, copy:run(2))
  end)

  it("names the place of what cannot be saved", function()
    for body, words in pairs {
      ["w.data.x = { 1, coroutine.create(log) }"] = "world.data.x[2] is a coroutine",
      ["w:spawn { data = { ['a b'] = print } }"] = "agent 1.data['a b'] is a function that has no name",
      ["w:after(1,\nfunction() end)"] = "a timer is a function that has no name in the scenario (main.lua:2)",
      ["w:spawn {}:behave(log, io.stdout)"] = "argument 1 of the behaviour of agent 1 is a userdata",
      ["w:spawn {}:move_to(1, 1, { on_fail = function() end })"] = "on_fail of an order of agent 1 is a function",
      ["w:on('arrive', function() end)"] = "the 'arrive' handler of world is a function",
      ["w.data[setmetatable({}, {})] = 1"] = "a key of world.data is a table whose metatable has no name",
      ["w.data.x = require('wend').world():spawn {}"] = "world.data.x is not of this scene's world",
      ["w.data.x = require('wend').tracks()"] = "world.data.x is a set of tracks",
    } do
      assert.matches("cannot save: " .. words, refusal("function S.setup(w) " .. body .. " end"), 1, true)
    end
  end)

  it("names a function that the scenario has since lost", function()
    local project = new_project "function S.ring() end function S.setup(world) world:after(1, S.ring) end"
    local text = assert(project.scene:save())
    project:edit("main.lua", "function S.ring()", "function S.bell()")
    assert.same({ nil, "cannot load the save: it needs the function 'ring', which the scenario no longer has" },
      { load(project, text) })
  end)

  it("is refused in the middle of a tick", function()
    local project = new_project "function S.setup(world) world:spawn {}:move_to(0, 0, { on_arrive = error }) end"
    assert.has_error(function() project.world:run(1) end)
    assert.matches("undelivered", (select(2, project.scene:save())))
    project.world:after(0, function() project.scene:save() end)
    assert.error_matches(function() project.world:step() end, "cannot save from inside a handler")
  end)

  it("of the colony keeps its stock, and goes on alike in a new process on the other VM", function()
    local scene = assert(wend.scenario("scripts/colony.lua", { params = { haulers = 30 } }))
    scene.world:run(40)
    local stock, text, path = scene.world.data.stock, assert(scene:save()), os.tmpname()
    finally(function() os.remove(path) end)
    local file = assert(io.open(path, "wb"))
    file:write(text)
    file:close()
    local world = assert(wend.scenario("scripts/colony.lua", { from = text })).world
    assert.same({ stock, scene.world:hash() }, { world.data.stock, world:hash() })
    world:run(30)
    assert.is_true(stock.wood > 0 and world.data.stock.wood > stock.wood)
    assert.equal(world:hash() .. " " .. world.data.stock.wood, subprocess.on_other_vm(([[
      local world = assert(require("wend").scenario("scripts/colony.lua", { from = io.open(%q, "rb"):read "*a" })).world
      world:run(30)
      io.write(world:hash(), " ", world.data.stock.wood)]]):format(path)))
  end)
end)
