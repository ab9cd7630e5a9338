-- The command runs on the same VM as the suite, through WEND_LUA.
local json = require "dkjson"
local new_sandbox = require "spec.support.sandbox"
local wend = require "wend"

local WALK = [[
return { setup = function(world, params)
  world:spawn { speed = 2, accel = math.huge }:move_to(params.x or 2, 0)
  print(type(params.x), params.name, params.on == false, world:random(1000000))
end }]]

local function live(body)
  return ([[
local scenario = {}
function scenario.live(agent)
  %s
end
function scenario.setup(world) world:spawn():behave(scenario.live) end
function scenario.finish(world) print("finished with " .. world:count()) end
return scenario]]):format(body)
end

describe("the command", function()
  local sandbox
  before_each(function() sandbox = new_sandbox() end)
  after_each(function() sandbox:remove() end)

  local function run(words) return sandbox:run(sandbox.wend .. " " .. words) end

  local function start(text, words)
    sandbox:write("a.lua", text)
    return sandbox:start(sandbox.wend .. " run a.lua " .. (words or ""))
  end

  local function summary(text, words)
    local status, out, err = start(text, "--json " .. words):wait()
    assert.same({ 0, "" }, { status, err })
    return json.decode(out:match "([^\n]*)\n$"), out
  end

  it("has help and a version", function()
    assert.matches("Usage: wend.*run.*view", (select(2, run "--help")))
    assert.matches("%-%-trace.*%-%-watch", (select(2, run "run --help")))
    local version = ("wend %s (%s)\n"):format(wend.version, jit and jit.version or _VERSION)
    assert.same({ 0, version, "" }, { run "--version" })
  end)

  it("runs until nothing is left to happen, and gives the library's hash", function()
    local result = summary(WALK, "")
    local world = wend.world()
    world:spawn { speed = 2, accel = math.huge }:move_to(2, 0)
    world:random(1000000)
    world:run(9, function() return not world:busy() end)
    assert.same({ world.tick, 1, 1, world:hash() }, { result.ticks, result.agents, result.arrivals, result.hash })
  end)

  it("prefers the given time to the scenario's", function()
    for words, ticks in pairs { [""] = 120, ["--seconds 0.1"] = 6, ["--ticks 0"] = 0, ["--watch --ticks 3"] = 3 } do
      local _, out = start("return { seconds = 2 }", words):wait()
      assert.matches("^" .. ticks .. " ticks", out)
    end
  end)

  it("passes on --set, --seed and --threads", function()
    local result, out = summary(WALK, "--set x=1e1 --set 'name=a=b c' --set on=false --seed 7 --threads 2")
    assert.equal("number\ta=b c\ttrue\t" .. wend.world { seed = 7 }:random(1000000), out:match "[^\n]*")
    assert.equal(2, result.threads)
  end)

  it("writes a trace", function()
    summary(WALK, "--seconds 1.5 --trace t.csv --trace-every 0.75")
    assert.equal("t,id,x,y,vx,vy\n0,1,0,0,0,0\n0.75,1,1.5,0,2,0\n1.5,1,2,0,0,0\n", sandbox:read "t.csv")
  end)

  it("exits with 2 for a wrong call", function()
    sandbox:write("a.lua", WALK)
    for words, expected in pairs {
      [""] = "command is required", ["run none.lua"] = "none.lua: cannot read it", ["run ."] = "cannot read it",
      ["run a.lua --tick 1"] = "--ticks", ["run a.lua --ticks 1.5"] = "whole number",
      ["run a.lua --seconds nan"] = "must be a number", ["run a.lua --ticks 1 --seconds 1"] = "can not be used",
      ["run a.lua --set x"] = "KEY=VALUE", ["run a.lua --trace no/t.csv"] = "cannot write no/t.csv",
      ["run a.lua --trace ./a.lua"] = "refusing to write over",
    } do
      local status, out, err = run(words)
      assert.same({ 2, "" }, { status, out })
      assert.matches(expected, err, 1, true)
    end
  end)

  it("exits with 1 for a script's error, with a traceback of the user's code alone", function()
    sandbox:write("m.lua", "return { go = function(agent)\nagent:move_to(0 / 0, 0)\nend }")
    local status, _, err = start(live "require('m').go(agent)"):wait()
    assert.equal(1, status)
    assert.matches("^wend: m.lua:2: x must be.*agent 1%)\nstack traceback:\n\tm.lua:2:[^\n]*\n\ta.lua:3:[^\n]*\n$", err)
    for _, text in ipairs { "x =", "return {setup = function() x() end}", "return {finish = function() x() end}" } do
      local outcome = { start(text):wait() }
      assert.same({ 1, "wend: a.lua:1:" }, { outcome[1], outcome[3]:sub(1, 14) })
    end
  end)

  it("shows progress on a terminal, and clears it", function()
    if sandbox:run "script --version" ~= 0 then return pending "needs util-linux's script" end
    sandbox:write("a.lua", [[
      local free
      return { seconds = 1000, tick = function()
        free = free or io.open "free" or require("wend.system").sleep(0.005)
      end }]])
    local process = sandbox:start("script -qefc " .. sandbox.quote(sandbox.wend .. " run a.lua") .. " /dev/null")
    process:expect "\r%[[#-]+%] +%d+%%"
    sandbox:write("free", "")
    assert.equal(0, (process:wait()))
    process:expect "\r\27%[K60000 ticks"
  end)

  for _, words in ipairs { "", "--watch" } do
    it("ends on Ctrl-C with its summary: run " .. words, function()
      local process = start(live "print 'started' while true do agent:sleep(1) end", words)
      process:expect "started"
      process:signal "INT"
      assert.equal(130, (process:wait()))
      process:expect "finished with 1\n%d+ ticks"
    end)

    it("ends on Ctrl-C in an endless loop: run " .. words, function()
      local process = start(live "print 'started' while true do end", words)
      process:expect "started"
      process:signal "INT"
      assert.equal(130, (process:wait()))
    end)
  end

  it("ends on a second Ctrl-C if finish never returns", function()
    local process = start [[return { seconds = 1e9, setup = function() print "started" end,
      finish = function() print "finishing" while true do end end }]]
    for _, word in ipairs { "started", "finishing" } do
      process:expect(word)
      process:signal "INT"
    end
    assert.equal(130, (process:wait()))
  end)

  it("with --watch, outlives bad saves, errors and endless loops, and keeps its world", function()
    local process = start(live "agent.data.word = 'kept' print 'started'; agent:sleep(math.huge)", "--watch")
    process:expect "started"
    for step, case in ipairs {
      { "agent.data.word = = 1", "a.lua:3: unexpected symbol.*nothing was changed" },
      { "error 'oops'", "a.lua:3: oops.*paused" },
      { "while true do pcall(function() while true do end end) end", "a.lua:3: [^\n]*endless loop.*paused" },
    } do
      sandbox:write_by_rename("a.lua", live(case[1]))
      process:expect(case[2])
      sandbox:write_by_rename("a.lua", live(("print(agent.data.word .. %d) agent:sleep(math.huge)"):format(step)))
      process:expect("kept" .. step)
    end
    process:signal "INT"
    assert.equal(130, (process:wait()))
    process:expect "finished with 1"
  end)

  it("with --watch, takes no crowd of short calls in one tick for an endless loop", function()
    local status, out, err = start([[
      local function work()
        local done = os.clock() + 0.03
        while os.clock() < done do end
      end
      return { setup = function(world) for _ = 1, 80 do world:spawn():behave(work) end end }]], "--watch --ticks 1")
      :wait()
    assert.equal(0, status, err)
    assert.matches("80 agents", out)
  end)

  it("closes its Lua state on the way out", function()
    local _, out = start([[
      local function farewell() print "collected" end
      local witness = _VERSION == "Lua 5.1" and newproxy(true) or setmetatable({}, { __gc = farewell })
      getmetatable(witness).__gc = farewell
      return { setup = function(world) world.data.witness = witness end }]], ""):wait()
    assert.matches("hash %x+\ncollected\n$", out)
  end)

  it("runs the patrol", function()
    local status, out = run("run " .. sandbox.quote(sandbox.checkout .. "/scripts/patrol.lua") .. " --set guards=5")
    assert.equal(0, status)
    assert.matches("the courier is at 16, 9\n.*5 guards rounded %d+ corners\n1800 ticks", out)
  end)

  it("runs the fast-forward demonstration, with no miss and one hash", function()
    local _, out = run("run " .. sandbox.quote(sandbox.checkout .. "/scripts/fast_forward.lua") .. " --set agents=50")
    local hash = out:match " 1x [^\n]* (%x+)\n"
    for _, scale in ipairs { 1, 16, 1000 } do assert.matches(" " .. scale .. "x +[%d.]+ +0 +" .. hash, out) end
  end)

  it("is installed by make, and then needs no environment and blames the script's line", function()
    local out_folder, config = os.getenv "WEND_BUILD":match "^(.*)/(.*)$"
    -- The other VM's suite is using the build, so it is taken as it is.
    local status, _, err = sandbox:run(("env MAKEFLAGS= make -C %s -o build install OUT=%s CONFIG=%s %s %s"):format(
      sandbox.quote(sandbox.checkout), sandbox.quote(out_folder), config, "PREFIX='/my games'",
      "DESTDIR=" .. sandbox.quote(sandbox:path "stage")))
    assert.same({ 0, "" }, { status, err })
    assert.matches("prefix=/my\\ games\n", sandbox:read "stage/my games/lib/pkgconfig/wend.pc")
    for _, file in ipairs { "include/wend/wend.h", "lib/libwend.a", "lib/libwend.so", "share/lua/5.1/wend.lua" } do
      assert.is_string(sandbox:read("stage/my games/" .. file))
    end
    sandbox:write("a.lua", WALK)
    sandbox:run "ln -s 'stage/my games/bin/wend' link"
    local choice = sandbox.lua == "lua5.4" and "" or 'WEND_LUA="$WEND_LUA"'
    local _, out = sandbox:run(("env -i %s ./link run a.lua"):format(choice))
    assert.matches("1 agents, 1 arrivals", out)
    sandbox:write("b.lua", '\nrequire("wend").tracks { dims = 9 }')
    assert.matches("^wend: b.lua:2: dims", (select(3, sandbox:run(("env -i %s ./link run b.lua"):format(choice)))))
  end)
end)
