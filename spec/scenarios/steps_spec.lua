local new_dice = require "spec.support.dice"
local new_project = require "spec.support.project"
local wend = require "wend"

local function copy_of(project)
  local from = assert(project.scene:save())
  local scene = assert(wend.scenario("main.lua", { from = from, read = function(path) return project.files[path] end }))
  return setmetatable({ files = project.files, scene = scene, world = scene.world }, getmetatable(project))
end

describe("a step", function()
  local world, agent, heard, arrivals
  local function note(_, ...) heard[#heard + 1] = { world.tick, select("#", ...), ... } end
  before_each(function()
    world, heard, arrivals = wend.world { tick_rate = 10 }, {}, {}
    world:on("arrive", function(who) arrivals[who.id] = world.tick end)
    agent = world:spawn { accel = math.huge }
  end)

  it("waits for seconds, an order or a group's order, and passes its arguments on", function()
    agent:behave(function() return 0.25, note, "slept", nil end)
    world:spawn { accel = math.huge }:behave(function(own) return own:move_to(1, 0), note, "walked" end)
    world:behave(function() return world:group { agent }:move_to(2, 0), note end)
    world:run(5)
    assert.same({ { 4, 2, "slept" }, { arrivals[2], 1, "walked" }, { arrivals[1], 0 } }, heard)
    assert.is_nil(agent:behaviour())
  end)

  it("with an order and seconds goes on once, at the first of them, and leaves the order alone", function()
    local far, near = agent:move_to(3, 0), world:spawn { accel = math.huge }:move_to(0.5, 0)
    local function after(_, word)
      note(_, word, far.status)
      return math.huge, note
    end
    agent:behave(function() return { far, 1 }, after, "time" end)
    world:behave(function() return { near, 2 }, after, "order" end)
    world:run(10)
    assert.same({ { arrivals[2], 2, "order", "active" }, { 11, 2, "time", "active" } }, heard)
    assert.equal("arrived", far.status)
  end)

  it("wakes each of many that wait for one order, whichever of them have given up", function()
    local order = agent:move_to(3, 0)
    for id, seconds in ipairs { 9, 1, 9, 2, 0.5, 9, 1.5 } do
      world:spawn():behave(function() return { order, seconds }, note, id end)
    end
    world:step(2)
    world:agent(4):despawn()
    world:run(20)
    local last = arrivals[1]
    assert.same({ { 6, 1, 5 }, { 11, 1, 2 }, { 16, 1, 7 }, { 21, 1, 4 }, { last, 1, 1 }, { last, 1, 6 } }, heard)
  end)

  it("goes on at once if its order has ended, but lets the tick end", function()
    local order, links = agent:move_to(1, 0), 0
    order:cancel()
    local function again()
      links = links + 1
      return order, again
    end
    agent:behave(again)
    world:step(2)
    assert.equal(2000, links)
  end)

  it("has the timing of await and sleep, through changes of time scale and cancelled orders", function()
    local function play(uses_steps)
      local own, log, dice = wend.world { seed = 5, agent = { speed = 5 } }, {}, new_dice(3)
      local function job(who)
        log[#log + 1] = own.tick .. ":" .. who.id
        local wait = own:random(2) == 1 and own:random() or who:move_to(own:random() * 4, own:random() * 4)
        if uses_steps then return wait, job end
        if type(wait) == "number" then who:sleep(wait) else wait:await() end
        return job
      end
      for _ = 1, 6 do own:spawn():behave(job) end
      for _ = 1, 200 do
        own:step(dice:whole(1, 9))
        local who = own:agent(dice:whole(1, 6))
        if dice:chance(0.3) then who:stop() else who.time_scale = dice:pick { 0, 0.3, 1, 2.5 } end
      end
      assert.is_true(#log > 100)
      return own:hash() .. table.concat(log, " ")
    end
    assert.equal(play(false), play(true))
  end)

  it("may follow a wait in a coroutine, and be followed by one", function()
    local function inside(own)
      own:sleep(1)
      note(own)
      return 1, inside
    end
    agent:behave(inside)
    world:run(4)
    assert.same({ { 11, 0 }, { 31, 0 } }, heard)
  end)

  it("takes the place of a wait that could not yield", function()
    local order = agent:move_to(1, 0)
    agent:behave(function()
      assert.is_false(pcall(string.gsub, "a", "a", function() order:await() end))
      return order, note
    end)
    world:run(5)
    assert.same({ { arrivals[1], 0 } }, heard)
  end)

  it("is none unless a function follows the wait, or if the behaviour has been ended", function()
    agent:behave(function() return 1, "note" end)
    world:behave(function()
      world:behave(nil)
      return 1, note
    end)
    world:step()
    assert.same({ false }, { world:busy(), agent:behaviour() })
  end)

  it("says what it waits for, and where it goes on", function()
    local place = ("steps_spec.lua:%d$"):format(debug.getinfo(note, "S").linedefined)
    agent:behave(function() return 1, note end)
    world:step()
    assert.matches("^sleeping at .*" .. place, agent:behaviour())
    agent:behave(function() return agent:move_to(5, 0), note end)
    world:step()
    assert.matches("^awaiting an order at .*" .. place, agent:behaviour())
  end)

  it("with a bad wait stops that behaviour, and names the function, the cause and the agent", function()
    local order = agent:move_to(50, 0)
    for _, case in ipairs {
      { nil, "its wait must be an order, seconds or { order, seconds }, got nil" }, { "1", "its wait must be" },
      { agent, "its wait must be" }, { world:after(99, note), "its wait must be" }, { -1, "0 or more, got -1" },
      { 0 / 0, "0 or more" }, { { 1, order }, "must start with an order" }, { { order }, "must be a number, got nil" },
      { { order, -1 }, "0 or more" }, { wend.world():spawn():move_to(1, 0), "belongs to another world" },
    } do
      agent:behave(function() return case[1], note end)
      local message = select(2, pcall(world.step, world))
      assert.matches("steps_spec.lua:%d+: this function returned a step, but .*in the behaviour of agent 1", message)
      assert.matches(case[2], message, 1, true)
      assert.matches("^died of an error", agent:behaviour())
    end
    world:run(60)
    assert.same({}, heard)
  end)
end)

describe("a scenario of steps", function()
  local JOBS = [[
    function S.start(agent) return 30, S.finish, "wood" end
    function S.finish(agent, load) log(agent, "old " .. load .. agent.world.tick) end
    function S.setup(world) world:spawn {}:behave(S.start) end]]

  it("ends a job of 30 s on time, though it was saved at 29 s", function()
    local project = new_project(JOBS)
    project:run(29)
    assert.same({ "old wood1801", "old wood1801" }, { copy_of(project):run(2), project:run(2) })
  end)

  it("gets the new function from a reload, and keeps the wait", function()
    local project = new_project(JOBS)
    project:run(29)
    project:edit("main.lua", "return 30", "return 99")
    assert.same({}, project:save('"old "', '"new "'))
    assert.equal("new wood1801", project:run(2))
  end)

  it("keeps a frozen sleep frozen through a save, with what was left of it", function()
    local project = new_project(JOBS)
    project.world:step(901)
    project.world:agent(1).time_scale = 0
    local copy = copy_of(project)
    assert.equal("", copy:run(60))
    copy.world:agent(1).time_scale = 3
    assert.equal("old wood" .. 901 + 3600 + 300, copy:run(60))
  end)

  it("keeps a behaviour that has died dead through a save, until a reload", function()
    local project = new_project((JOBS:gsub("return 30", "error 'oops' return 30")))
    assert.error_matches(function() project:run(1) end, "oops")
    local copy = copy_of(project)
    assert.equal("", copy:run(1))
    copy:save("error 'oops' return 30", "return 1")
    assert.equal("old wood122", copy:run(2))
  end)

  it("is exact, unless a behaviour waits in a coroutine", function()
    local project = new_project(JOBS .. "\nfunction S.nap(owner)\n  owner:sleep(1)\n  return 9, S.nap\nend")
    local scene, world = project.scene, project.world
    for _ = 1, 3 do world:spawn():behave(scene.script.nap) end
    assert.same({ true }, { scene:exact() })
    world:step()
    local message = "main.lua:5: the behaviour of %s waits in a coroutine, "
      .. "so it starts again after a load or a rollback"
    assert.same({ false, message:format "agent 2" }, { scene:exact() })
    world:run(2)
    assert.is_true(scene:exact())
    world:behave(scene.script.nap)
    world:step()
    assert.same({ false, message:format "the world" }, { scene:exact() })
  end)
end)
