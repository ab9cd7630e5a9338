local collect = require "spec.support.collect"
local interpreted = require "spec.support.interpreted"
local new_project = require "spec.support.project"

local TIMER = [[
local function beat(w) log(w, "old") end
function S.setup(w) w:every(1, beat) end]]

describe("a reload", function()
  it("leaves a 1 s timer at one call a second", function()
    local project, calls = new_project(TIMER), ""
    for _ = 1, 10 do
      calls = calls .. project:run(0.5)
      assert.same({ true, {} }, { project.scene:reload() })
    end
    assert.equal(("old"):rep(5), calls)
  end)

  it("runs only the new code of handlers edited on the way, once", function()
    local project = new_project [[
      local function own(a) log(a, "own1") end
      function S.mine(a) log(a, "agent1") end
      function S.all(a) log(a, "world1") end
      function S.on_arrive(a) log(a, "hook1") end
      function S.setup(w)
        local a = w:spawn()
        a:on("arrive", S.mine)
        w:on("arrive", S.all)
        a:move_to(2, 0, { on_arrive = own })
      end]]
    project:run(1)
    project.files["main.lua"] = project.files["main.lua"]:gsub('1"', '2"')
    assert.same({}, project:save())
    assert.equal("own2 agent2 hook2 world2", project:run(5))
  end)

  it("warns of a renamed handler, and takes it back with its name", function()
    local project = new_project(TIMER)
    project.files["main.lua"] = project.files["main.lua"]:gsub("beat", "pulse"):gsub("old", "new")
    local warning = { "main.lua:1: 'beat' was renamed or deleted, but it still runs its old code" }
    assert.same(warning, project:save())
    assert.same(warning, project:save("new", "newer"))
    assert.equal("old", project:run(1))
    project.files["main.lua"] = project.files["main.lua"]:gsub("pulse", "beat")
    assert.same({}, project:save())
    assert.equal("newer", project:run(1))
  end)

  it("drops deleted hooks without a warning, and binds new ones", function()
    local hooks = "function S.tick(w) log(w, 't') end function S.on_cancel(a) log(a, 'c') end"
    local project = new_project(hooks)
    assert.same({}, project:save(hooks, "function S.on_arrive(a) log(a, 'a') end"))
    local agent = project.world:spawn()
    agent:move_to(5, 0)
    agent:move_to(0.1, 0)
    assert.equal("a", project:run(1))
  end)

  for title, case in pairs {
    ["a syntax error"] = { "local S = {}\nfunction (", "^main.lua:2:" },
    ["an error halfway"] = { "wend_spec_leak = 1\nerror 'half'\nreturn {}", "^main.lua:2: half" },
    ["an empty file"] = { "", "^main.lua:1: the file returns nothing" },
    ["a half-written file"] = { "local S = {}\nfunction S.tick() end", "^main.lua:2: the file returns nothing" },
    ["a misspelt hook"] = { "return { on_arive = function() end }", "^main.lua:1: unknown hook" },
    ["a missing file"] = { nil, "^main.lua: cannot read it" },
  } do
    it("changes nothing after " .. title .. ", and applies the next good save", function()
      local project = new_project(TIMER)
      local good, hash = project.files["main.lua"], project.world:hash()
      project.files["main.lua"] = case[1]
      assert.matches(case[2], project:refused())
      assert.is_false(project.scene:poll())
      assert.same({ hash, "old" }, { project.world:hash(), project:run(1) })
      assert.is_nil(rawget(_G, "wend_spec_leak"))
      project.files["main.lua"] = good
      project:save("old", "new")
      assert.equal("new", project:run(1))
    end)
  end

  it("of a comment at tick 600 leaves the hash at tick 1200 alone", function()
    local function hash_after(between)
      local project = new_project [[
        function S.rest(a) a:sleep(a.world:random()) return S.roam end
        function S.roam(a) a:move_to(a.world:random(9), a.world:random(9)):await() return S.rest end
        local function add(w) w:spawn { speed = 3 }:behave(S.roam) end
        function S.setup(w) w:every(0.7, add) end]]
      project.world:step(600)
      between(project)
      project.world:step(600)
      return project.world:hash()
    end
    assert.equal(hash_after(function() end), hash_after(function(project)
      assert.same({}, project:save("return S.rest", "--[[ then\nrest ]] return   S.rest"))
    end))
  end)

  it("gives locals their new values, and keeps those that only setup fills in", function()
    local project = new_project [[
      local PACE, boss = 1
      function S.setup(w) boss, S.note = w:spawn(), "kept" w:every(1, function() log(w, PACE) end) end
      function S.reload(w) w.data.seen = { boss.id, S.note, w:count() } end]]
    assert.same({ "main.lua:2: an anonymous function cannot be reloaded, so it still runs its old code" },
      project:save("boss = 1", "boss = 2"))
    assert.same({ 1, "kept", 1 }, project.world.data.seen)
    assert.equal("2", project:run(1))
    project:save("boss = 2", "boss = 3")
    assert.equal("3", project:run(1))
  end)

  it("replaces a function in data, keys, arguments, closures and a waiting behaviour's locals", function()
    local project = new_project [[
      local function word() return "old" end
      local function call(w, fn) log(w, fn()) end
      local function from_data(w) log(w, w.data.deep.er() .. next(w.data.set)() .. w:agent(1).data.fn()) end
      local function wait(a, fn, ...) local held = { fn } a:sleep(1) log(a, fn() .. held[1]() .. (...)()) end
      function S.setup(w)
        local captured = word
        w.data.deep, w.data.set = { er = word }, { [word] = true }
        w.data.deep.cycle = w.data
        w:spawn { data = { fn = word } }:behave(wait, word, word)
        w:after(1, call, word)
        w:after(1, from_data)
        w:after(1, function() log(w, captured()) end)
      end]]
    project:run(0.5)
    project:save('"old"', '"n"')
    local in_dots = require("spec.support.vm").is_plain_51 and "old" or "n" -- Lua 5.1 lets nothing reach a `...`.
    assert.equal("n nnn n nn" .. in_dots, project:run(1))
  end)

  it("follows a function, not the variables and lists that hold it", function()
    local project = new_project [[
      -- A line apart from log, so that each heading holds one name.
      local function a(w) log(w, "a") end
      local function b(w) log(w, "b") end
      local function c(w) log(w, "c") end
      local STEPS, current = { a, b, c }, a
      function S.setup(w) w:every(1, current) w:every(1, STEPS[2]) end]]
    assert.same({}, project:save("{ a, b, c }, a", "{ c, a, b }, b"))
    assert.equal("a b", project:run(1))
    assert.equal(1, #project:save("{ c, a, b }", "{ b, c }"))
    assert.equal("a b", project:run(1))
  end)

  it("updates global functions and the tables that hold them", function()
    finally(function() _G.Spec_rules, _G.spec_beat = nil, nil end)
    local project = new_project [[
      Spec_rules = {}
      function Spec_rules.beat(w) log(w, "old") end
      function spec_beat(w) log(w, "old") end
      function S.setup(w) w:every(1, Spec_rules.beat) w:every(1, spec_beat) end]]
    project.files["main.lua"] = project.files["main.lua"]:gsub("old", "new")
    assert.same({}, project:save())
    assert.equal("new new", project:run(1))
  end)

  it("restarts an edited behaviour with its arguments, and lets the others carry on", function()
    local project = new_project [[
      function S.one(a, word) log(a, word) a:sleep(2) log(a, "old") end
      function S.two(a) log(a, "two") a:sleep(2) log(a, "end") end
      function S.first() return S.one, "top" end
      function S.setup(w) w:behave(S.first) w:spawn():behave(S.two) end]]
    assert.equal("top two", project:run(1))
    assert.same({}, project:save('"old"', '"new"'))
    assert.equal("top end new", project:run(3))
  end)

  it("warns of a behaviour that waits inside an edited function", function()
    local project = new_project [[
      local function nap(a) a:sleep(1) log(a, "old") end
      function S.live(a) while true do nap(a) end end
      function S.setup(w) w:spawn():behave(S.live) end]]
    project:run(0.5)
    assert.matches("main.lua:1: a behaviour is waiting inside 'nap'", project:save("old", "new")[1])
    assert.equal("old new", project:run(2))
  end)

  it("revives a behaviour that died, and not one that finished", function()
    local project = new_project [[
      local LOAD = nil
      function S.dies(a) log(a, LOAD + 1) end
      function S.ends(a) log(a, "end") end
      function S.setup(w) w:spawn():behave(S.ends) w:spawn():behave(S.dies) end]]
    assert.error_matches(function() project:run(1) end, "behaviour of agent 2")
    project:save("LOAD = nil", "LOAD = 1")
    assert.equal("2", project:run(1))
  end)

  it("reaches hot loops, also where a constant becomes a variable", function()
    local project = new_project [[
      local step = 1
      local function get() return step end
      function S.sum() local total = 0 for _ = 1, 1000 do total = total + get() end return total end]]
    local function sum()
      for _ = 1, 20 do project.scene.script.sum() end
      return project.scene.script.sum()
    end
    assert.equal(1000, sum())
    project:save("step = 1", "step = 2")
    assert.equal(2000, sum())
    project:save("return step", "step = 3 - step return step")
    assert.equal(1500, sum())
  end)

  it("reaches the hot loop of a version before the last, once a closure assigns its constant", function()
    local project = new_project [[
      local step = 1
      function S.sum() local total = 0 for _ = 1, 1000 do total = total + step end return total end
      function S.setter() return function(value) return value end end]]
    local oldest = project.scene.script.sum
    project:save("step = 1", "step = 2")
    project:save("return value", "step = value")
    for value = 3, 9 do
      project.scene.script.setter()(value)
      local seen = require("spec.support.vm").is_plain_51 and 2 or value -- On Lua 5.1, old code has a copy.
      for _ = 1, 20 do assert.equal(1000 * seen, oldest()) end
    end
  end)

  if jit then
    it("leaves its files to be compiled", function()
      local project = new_project [[
        local step, calls = 1, 0
        function S.sum() calls = calls + 1 local sum = 0 for _ = 1, 1000 do sum = sum + step end return sum end]]
      for step = 1, 2 do
        project:save("step, calls = " .. step, "step, calls = " .. step + 1)
        local sum, is_traced = project.scene.script.sum, false
        local function listen(what, _, fn) is_traced = is_traced or what == "stop" and fn == sum end
        jit.attach(listen, "trace")
        -- Loops share 64 counters, and one that failed to compile may have set this one back by 32,768 rounds.
        for _ = 1, 500 do sum() end
        jit.attach(listen)
        assert.same({ true, 1000 * (step + 1) }, { is_traced, sum() })
      end
    end)
  end

  it("reports a failing reload hook as a warning", function()
    local project = new_project(TIMER)
    local warnings = project:save("function S.setup", "function S.reload() error 'oops' end function S.setup")
    assert.matches("scenario.reload failed: main.lua:2: oops", warnings[1])
  end)

  it("is refused from inside a tick", function()
    local project = new_project ""
    for _, verb in ipairs { "reload", "poll", "restart" } do
      project.world:after(0, function() project.scene[verb](project.scene) end)
      assert.error_matches(function() project.world:step() end, "from inside a handler")
    end
  end)

  it("keeps memory flat over 1,000 saves", function()
    local project = new_project([[
      local m = require "m"
      function S.live(a) while true do m.nap(a, 0) end end
      function S.setup(w) w:spawn():behave(S.live) w:every(1, function() end) end]],
      { ["m.lua"] = "return { nap = function(a) a:sleep(0) end }" })
    local function bytes_after(from, to)
      for n = from, to do
        project:edit("m.lua", ("(%d)"):format(n - 1), ("(%d)"):format(n))
        project:save(("a, %d"):format(n - 1), ("a, %d"):format(n))
        project.world:step()
      end
      return collect()
    end
    local before = interpreted(bytes_after, 1, 100)
    assert.is_true(interpreted(bytes_after, 101, 1100) - before < 50 * 1024)
  end)
end)
