local contents_of = require "spec.support.contents_of"
local damage = require "spec.support.damage"
local new_dice = require "spec.support.dice"
local new_sandbox = require "spec.support.sandbox"
local save_bytes = require "spec.support.save_bytes"
local wend = require "wend"

local SCENARIO = "spec/fixtures/save.lua"

local sealed, u32 = save_bytes.sealed, save_bytes.u32

local function load(text) return wend.scenario(SCENARIO, { from = text }) end

local function refusal(text)
  local scene, message = load(text)
  assert.is_nil(scene)
  assert.matches("^cannot load the save: [^\n]*$", message)
  return message
end

describe("the save format", function()
  local good
  setup(function()
    local scene = assert(wend.scenario(SCENARIO))
    scene.world:run(2)
    good = assert(scene:save())
  end)

  for version = 1, 4 do
    it(("of version %d still opens, and goes on"):format(version), function()
      local scene = assert(load(contents_of(("spec/fixtures/version%d.save"):format(version))))
      local world, hero = scene.world, scene.script.hero()
      local data = world.data
      assert.same({ 120, 2, 3.25, true }, { world.tick, world:count(), hero.data:total(), hero:is "hero" })
      assert.equal(data, data.self)
      assert.same({ "\0\255", "-5000000000", 6 }, { data.bytes, tostring(data.debt), data.path.length })
      assert.same({ wend.WALL, 2, 6 }, { world.grid:get(4, 1), data.spare.width, data.track:value() })
      assert.same({ "active", true, 2 }, { data.march.status, data.ghost:is "ghost", data.counts.seconds })
      world:run(10)
      assert.same({ "arrived", 12 }, { data.march.status, data.counts.seconds })
      assert.is_true(data.counts.trips >= 2)
    end)
  end

  for version = 2, 4 do
    it(("of version %d keeps group orders in every state, also through another save"):format(version), function()
      local function load_groups(text) return assert(wend.scenario("spec/fixtures/groups.lua", { from = text })) end
      local first = load_groups(contents_of(("spec/fixtures/groups%d.save"):format(version)))
      for _, scene in ipairs { load_groups(assert(first:save())), first } do
        local orders, statuses = scene.world.data.orders, {}
        for name, order in pairs(orders) do statuses[name] = order.status end
        assert.same({
          facing = "active", first = "active", queued = "active", failing = "active", empty = "active",
          called_off = "cancelled", ended = "arrived",
        }, statuses)
        assert.equal(orders.first, orders.queued.group.order)
        scene.world:run(20)
        assert.same({
          facing = "arrived", first = "arrived", queued = "arrived", failing = "failed", empty = "cancelled",
          called_off = "cancelled", ended = "arrived",
        }, scene.world.data.answers)
        assert.equal("unreachable", orders.failing.reason)
        for _, agent in ipairs(orders.facing.group:agents()) do assert.equal(2, agent.heading) end
      end
    end)
  end

  it("of version 3, and its snapshot, open with the traffic, classes and portals of their release", function()
    local save, snapshot = contents_of "spec/fixtures/village3.save", contents_of "spec/fixtures/village3.snapshot"
    local scene = assert(wend.scenario("spec/fixtures/village.lua", { from = save }))
    assert.is_nil(wend.compare(save, assert(scene:save())) or wend.compare(save, snapshot))
    for _, world in ipairs { scene.world, assert(wend.restore(snapshot)) } do
      for field, sum_then in pairs {
        x = 149.72960668854384, y = 79.573022898225105, heading = 0.98423882019751119, vx = -9.8691237001814009,
      } do
        local sum = 0
        for _, value in ipairs((world:read { field })) do sum = sum + value end
        assert.equal(sum_then, sum)
      end
      assert.same({ "road", 1, "soft" }, { world.grid:terrain_at(12, 5), #world.grid:portals(), world:agent(12).avoid })
      world:run(40)
      assert.same({ 14.5, 5.5 }, { world:agent(15):position() })
      assert.same({ 22.5, 1.5 }, { world:agent(14):position() })
    end
    assert.same({ arrivals = 12, boat = 1, climber = 1, ladder = 1, guard = scene.world:agent(15) }, scene.world.data)
  end)

  it("of version 4 keeps every kind of step", function()
    local from = contents_of "spec/fixtures/steps4.save"
    local world = assert(wend.scenario("spec/fixtures/steps.lua", { from = from })).world
    world:agent(2).time_scale = 2
    world:run(4)
    for agent in world:agents() do agent:stop() end
    world:step()
    assert.same({ slept = 181, slowed = 181, timed_out = 241, cancelled = 361, disbanded = 361 }, world.data)
  end)

  it("gives a field that it lacks its default, and skips one that it does not know", function()
    local function renamed(name) return sealed((good:gsub(name, name:upper(), 1))) end
    assert.equal(good, assert(load(renamed "ticks_of_sleep")):save())
    assert.matches("the max dt of a world is not a number", refusal(renamed "max_dt"))
  end)

  -- Its group's order was given to agents 1 and 2. Then a restore left only an order of 1's, which has the same id.
  it("of version 2 opens with a group's order that a restore had half taken back", function()
    local text = contents_of "spec/fixtures/branched2.save"
    local scene = assert(wend.scenario({ setup = function() end }, { from = text }))
    local order = scene.world.data.army.order
    scene.world:run(20)
    assert.same({ "arrived", 10, 0 }, { order.status, scene.world:agent(1):position() })
  end)

  it("loses its orders' handlers to a restore, as any world does", function()
    local function events_heard(restores)
      local scene = assert(load(contents_of "spec/fixtures/version1.save"))
      scene.script.hero():behave(nil)
      if restores then assert(scene.world:restore(scene.world:snapshot())) end
      scene.world:run(10)
      return scene.world.data.counts.events
    end
    assert.equal(events_heard(false) - 1, events_heard(true))
  end)

  it("gives the same bytes for the same state", function() assert.equal(good, assert(load(good)):save()) end)

  it("skips a section that it does not know", function()
    assert(load(sealed(good:sub(1, 16) .. u32(5) .. "later" .. u32(2) .. "hi" .. good:sub(17))))
  end)

  it("refuses a newer version by number, and what is no save", function()
    assert.matches("version 5, from a newer wend", refusal(sealed(good:sub(1, 8) .. u32(5) .. good:sub(13))))
    assert.matches("not a wend save", refusal "return os.exit()")
    assert.matches("not a wend save", refusal(wend.world():snapshot()))
    assert.error_matches(function() load(7) end, "from must be a string")
  end)

  it("refuses a truncation, at every byte of its two ends and all along the middle", function()
    for length = 0, #good - 1 do
      if length < 256 or length > #good - 256 or length % 61 == 0 then refusal(good:sub(1, length)) end
    end
  end)

  it("refuses damage by its checksum", function()
    local dice = new_dice(1)
    for _ = 1, 200 do
      local damaged = damage(dice, good, 1, true)
      if damaged ~= good then refusal(damaged) end
    end
  end)

  it("with damage under a good checksum is refused, or loads as a world that runs", function()
    local dice, objects_at, loaded, refused = new_dice(2), good:find("\7\0\0\0objects", 1, true), 0, 0
    for round = 1, 1500 do
      local scene, message = load(sealed(damage(dice, good, round % 10 == 0 and 17 or objects_at, false)))
      if scene then
        loaded = loaded + 1
        -- The script may trip over its own damaged data, but each such error is spent once it has been raised.
        local world, goal = scene.world, scene.world.tick + 90
        for _ = 1, 200 do pcall(world.step, world, goal - world.tick) end
        assert.equal(goal, world.tick)
        assert(wend.restore(world:snapshot())):close()
        world:close()
      else
        refused = refused + 1
        assert.matches("^cannot load the save: ", message)
        assert.not_matches("attempt to", message)
      end
    end
    assert.is_true(loaded > 50 and refused > 50)
  end)
end)

describe("--save and --load", function()
  local sandbox
  before_each(function()
    sandbox = new_sandbox()
    sandbox:write("game.lua", contents_of(SCENARIO))
  end)
  after_each(function() sandbox:remove() end)

  local function run(words) return sandbox:run(sandbox.wend .. " run " .. words) end

  it("go on from the saved tick, and replace the file rather than write into it", function()
    local _, first = run "game.lua --ticks 100 --save a.save"
    local old = sandbox:read "a.save"
    sandbox:run "ln a.save link"
    assert.equal(first:match "hash %x+", select(2, run "game.lua --ticks 100 --load a.save"):match "hash %x+")
    assert.equal(0, (run "game.lua --ticks 150 --load a.save --save a.save"))
    assert.same({ 150, old }, { assert(load(sandbox:read "a.save")).world.tick, sandbox:read "link" })
    assert.not_matches("%.new", (select(2, sandbox:run "ls")))
  end)

  it("write through symbolic links, also to a file that is not there yet", function()
    sandbox:run "sh -c 'mkdir slots; ln -s slots/last a.save; ln -s one slots/last; ln -s loop loop; ln -s game.lua g'"
    for ticks = 1, 2 do
      assert.equal(0, (run("game.lua --save a.save --ticks " .. ticks)))
      assert.equal(ticks, assert(load(sandbox:read "slots/one")).world.tick)
    end
    assert.equal("slots/last\none\n", (select(2, sandbox:run "readlink a.save slots/last")))
    assert.matches("go round in a circle", (select(3, run "game.lua --ticks 1 --save loop")))
    assert.matches("refusing to write over the scenario", (select(3, run "game.lua --ticks 1 --save g")))
  end)

  it("warn of the options that a load leaves unused", function()
    run "game.lua --ticks 1 --save a.save"
    for words, warns in pairs { ["--seed 2"] = true, ["--set a=1"] = true, ["--threads 1"] = false } do
      local status, _, errors = run("game.lua --ticks 2 --load a.save " .. words)
      assert.same({ 0, warns }, { status, errors:find "warning: %-%-seed and %-%-set" ~= nil })
    end
  end)

  it("put the new save on the disk before it takes the old one's place, or else keep the old", function()
    local save_file, system = require "wend.cli.save_file", require "wend.system"
    local path, sync, seen = sandbox:write("a.save", "old"), system.sync, {}
    finally(function() system.sync = sync end)
    function system.sync(name)
      seen[#seen + 1] = { name:find "%.new$" and contents_of(name) or name, contents_of(path), sync(name) }
      return true
    end
    assert(save_file.replace(path, "new"))
    assert.same({ { "new", "old", true }, { sandbox:path ".", "new", true } }, seen)

    function system.sync(name) return sync(name .. ".missing") end
    assert.same({ nil, path .. ": cannot write it: No such file or directory" }, { save_file.replace(path, "newer") })
    assert.equal("new", contents_of(path))
    assert.not_matches("%.new", (select(2, sandbox:run "ls")))
  end)

  it("say what is wrong, and leave the old save", function()
    sandbox:write("a.save", "old")
    sandbox:write("bad.lua", "return { setup = function(world) world.data.out = io.stdout end }")
    for words, expected in pairs {
      ["bad.lua --save a.save"] = { 1, "world.data.out is a userdata" },
      ["game.lua --load a.save"] = { 2, "a.save: cannot load the save: it is not a wend save" },
      ["game.lua --load none"] = { 2, "none: cannot read it" },
      ["game.lua --save no/a.save"] = { 2, "no/a.save: cannot write it" },
      ["game.lua --save ."] = { 2, "it is not a file" },
      ["game.lua --save game.lua"] = { 2, "refusing to write over the scenario" },
      ["game.lua --load a.save --trace ./a.save"] = { 2, "refusing to write over the save" },
      ["game.lua --load a.save --screenshot a.save"] = { 2, "refusing to write over the save" },
    } do
      local status, _, errors = run(words .. " --ticks 1")
      assert.equal(expected[1], status)
      assert.matches(expected[2], errors, 1, true)
    end
    assert.equal("old", sandbox:read "a.save")
  end)
end)
