local core = require "wend.core"
local new_sandbox = require "spec.support.sandbox"
local recording_file = require "wend.cli.recording_file"
local recordings = require "wend.cli.recording"
local tape = require "wend.cli.tape"
local wend = require "wend"

local SCENARIO = [[
local scenario = { seconds = 20 }
function scenario.setup(world, params)
  world.data = { name = params.name, walker = world:spawn { speed = params.speed or 2 } }
  world:every(1, scenario.turn)
end
function scenario.turn(world)
  world.data.walker:move_to(world:random(9), world:random(9))
  %s
end
function scenario.finish(world) print(world.data.name) end
return scenario]]

describe("--record and --replay", function()
  local sandbox
  before_each(function()
    sandbox = new_sandbox()
    sandbox:write("a.lua", SCENARIO:format "")
  end)
  after_each(function() sandbox:remove() end)

  local function run(words) return sandbox:run(sandbox.wend .. " run a.lua " .. words) end
  local function outcome(out) return (out:gsub(" in [%d.]+ s", "")) end

  it("play a run again with its seed, settings and length, on the other VM too", function()
    local _, recorded = run [[--record r --seed=-7 --set speed=3 --set 'name=é "%41 x' --seconds 18]]
    assert.matches('^é "%%41 x\n1080 ticks', recorded)
    local other = jit and "lua5.4" or "luajit"
    local status, out, err = sandbox:run(("env WEND_LUA=%s %s run a.lua --replay r"):format(
      os.getenv "LD_PRELOAD" and sandbox.lua or other, sandbox.wend))
    assert.same({ 0, outcome(recorded), "wend: the run matches r through tick 1080\n" }, { status, outcome(out), err })
  end)

  it("name the first tick that differs, and save there for wend diff", function()
    run "--record r"
    assert.equal(0, (run "--replay r --ticks 1080 --save old"))
    sandbox:write("a.lua", SCENARIO:format "if world.time == 18 then world.data.walker.speed = 3.5 end")
    local status, _, err = run "--replay r --save new"
    assert.equal(1, status)
    assert.matches("diverges from r at tick 1080 %(18 s%).*\nnote: the scenario's code has changed", err)
    local differs, difference = sandbox:run(sandbox.wend .. " diff old new")
    assert.equal(1, differs)
    assert.equal("agent 1: speed is 2, and 3.5 in the other\n", difference)
    assert.matches("at tick 0 .*note: %-%-seed", (select(3, run "--replay r --seed 2")))
  end)

  it("carry the save that a run went on from, and write a trace meanwhile", function()
    run "--ticks 100 --save s"
    local _, recorded = run "--load s --save s --record r --trace first.csv --trace-every 2"
    local status, out = run "--replay r --trace second.csv --trace-every 2"
    assert.same({ 0, outcome(recorded) }, { status, outcome(out) })
    assert.equal(11, select(2, sandbox:read "first.csv":gsub("\n", "")))
    assert.equal(sandbox:read "first.csv", sandbox:read "second.csv")
  end)

  it("keep a run that ends in an error, and meet that error again", function()
    sandbox:write("a.lua", SCENARIO:format "assert(world.time < 3, 'too late')")
    local status, _, err = run "--record r"
    assert.matches("too late", err)
    assert.same({ 1, "", "wend: the run matches r through tick 179\n" .. err }, { run "--replay r" })
    assert.equal(1, status)
  end)

  it("refuse wrong calls before the run", function()
    run "--record r --ticks 1"
    for words, cause in pairs {
      ["--record a.lua"] = "refusing to write over the scenario",
      ["--record x --save x"] = "--record and --save both name x",
      ["--replay r --save r"] = "refusing to write over the recording",
      ["--record nowhere/r"] = "nowhere/r: cannot write it",
      ["--record x --ticks 10000001"] = "limit of 10 million ticks",
      ["--replay a.lua"] = "a.lua: cannot replay it: it is not a wend recording",
    } do
      local status, out, err = run(words)
      assert.same({ 2, "" }, { status, out })
      assert.matches(cause, err, 1, true)
    end
  end)

  describe("have a file that", function()
    local EVENT = {
      type = "drag", button = "right", x = 0.1 + 0.2, y = -1e-300, screen_x = 3, screen_y = 4, start_x = 1 / 3,
      start_y = 1e9, shift = true, ctrl = false, alt = true,
    }
    local KEY = {
      type = "key", key = "", x = 0, y = 0, screen_x = 0, screen_y = 0, shift = false, ctrl = true, alt = false,
    }

    local function sample(ticks)
      local recording = recordings.new(5)
      for tick = 5, 4 + ticks do recording:add(("%016x"):format(tick)) end
      recording.tape:append(6, tape.encode(EVENT))
      recording.tape:append(6, tape.encode(KEY))
      return recording
    end

    local function read(text) return recording_file.read(sandbox:write("r", text)) end

    it("keeps input to the bit, whatever its line endings", function()
      local text = recording_file.encode(sample(3))
      for _, variant in ipairs { text, text:gsub("\n", "\r\n") .. "\r\n", "\239\187\191" .. text:sub(1, -2) } do
        local input = assert(read(variant)).tape
        assert.same({ 6, EVENT, KEY, math.huge }, { input:next_tick(), input:take(), input:take(), input:next_tick() })
      end
    end)

    it("holds the hashes that are left after a cut at any tick", function()
      for _, last in ipairs { 6, 1027, 1028, 1029, 2100 } do
        local recording = sample(2200)
        recording:cut(last)
        recording:add(("f"):rep(16))
        recording = assert(read(recording_file.encode(recording)))
        assert.same({ ("%016x"):format(last), ("f"):rep(16) },
          { recording:hash_at(last), recording:hash_at(last + 1), recording:hash_at(last + 2) })
      end
    end)

    it("is refused if it is cut short or has any byte changed", function()
      local text = recording_file.encode(sample(3))
      for at = 1, #text - 1 do
        assert.matches("cannot replay it", (select(2, read(text:sub(1, at - 1)))))
        local flipped = string.char((text:byte(at) + 1) % 256)
        assert.matches("cannot replay it", (select(2, read(text:sub(1, at - 1) .. flipped .. text:sub(at + 1)))))
      end
      assert.matches("from a newer wend", (select(2, read "wend recording 2\n")))
    end)

    it("is refused by line if it makes no sense under a good checksum", function()
      for _, line in ipairs {
        "9 0000000000000000", "1 short", "seed 1.5", "set x", "load 123", 'input key "a" - 1 2 3', "input",
        'input wheel "a" - 1 2 3 4', 'input key "a" - 1 2 3 nan', "",
      } do
        local text = "wend recording 1\n0 0000000000000000\n" .. line .. "\n"
        text = ("%send %08x"):format(text, core.adler32(text, #text, 1))
        assert.matches("damaged at line 3", (select(2, read(text))))
      end
    end)
  end)
end)

describe("wend diff", function()
  it("finds nothing in equal files, and names a file that it cannot use", function()
    local sandbox, world = new_sandbox(), wend.world()
    finally(function() sandbox:remove() end)
    local function diff(words) return sandbox:run(sandbox.wend .. " diff " .. words) end
    sandbox:write("a", world:snapshot())
    sandbox:write("cut", world:snapshot():sub(1, -9))
    assert.same({ 0, "", "" }, { diff "a a" })
    for words, cause in pairs { ["a cut"] = "cut: ", ["cut cut"] = "cut: ", ["gone a"] = "gone: " } do
      local status, out, err = diff(words)
      assert.same({ 2, "" }, { status, out })
      assert.matches("^wend: " .. cause, err)
    end
  end)
end)
