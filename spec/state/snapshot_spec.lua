local contents_of = require "spec.support.contents_of"
local everything = require "spec.support.everything"
local garbage_of = require "spec.support.garbage"
local new_dice = require "spec.support.dice"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

describe("a snapshot of a world with every feature in use", function()
  it("goes on alike in a new process, on the other VM and another back end", function()
    for seed = 1, 4 do
      local world, path = everything.new(seed), os.tmpname()
      everything.play(world, math.floor(new_dice(seed):between(20, 400)))
      local file = assert(io.open(path, "wb"))
      file:write(world:snapshot())
      file:close()
      local output = subprocess.on_other_vm(([[
        local world = assert(require("wend").restore(io.open(%q, "rb"):read "*a", { threads = 2 }))
        io.write(world:stats().simd, " ", require("spec.support.everything").play(world, 600))
      ]]):format(path), "WEND_SIMD=scalar")
      os.remove(path)
      assert.equal("scalar " .. everything.play(world, 600), output)
    end
  end)

  it("replays 8 ticks alike after each rollback, and ends where the unbroken run does", function()
    for seed = 5, 10 do
      local world, unbroken = everything.new(seed), everything.new(seed)
      for _ = 1, 40 do
        local snapshot, expected = world:snapshot(), everything.play(unbroken, 8)
        everything.play(world, 13)
        assert(world:restore(snapshot))
        assert.is_true(snapshot == world:snapshot())
        assert.equal(expected, everything.play(world, 8))
      end
    end
  end)

  it("turns any world into the one that it came from", function()
    local world = wend.world { tick_rate = 30, grid = wend.grid { width = 3, height = 70 } }
    for seed = 11, 16 do
      local source = everything.new(seed, 5 * seed)
      everything.play(source, 9 * seed)
      assert(world:restore(source:snapshot()))
      assert.equal(60, world.tick_rate)
      assert.equal(everything.play(source, 60), everything.play(world, 60))
    end
  end)

  it("opens whole if it is of version 1, and goes on", function()
    local old = contents_of "spec/fixtures/version1.snapshot"
    local function total(values)
      local sum = 0
      for _, value in ipairs(values) do sum = sum + value end
      return sum
    end
    local world, remaining, shown = assert(wend.restore(old)), {}, {}
    for agent in world:agents() do table.insert(remaining, agent:remaining()) end
    for i, set in ipairs(world:track_sets()) do shown[i] = total((set:read())) end
    assert.same({ 203, 14, 9, 2 }, { world.tick, world:count(), world:count "red", #world:zones() })
    assert.equal(318.8125595527099, total((world:read { "x", "y", "heading" })))
    assert.equal(117.8440273046503, total(remaining))
    assert.same({ 43.865558241608539, 42.828288366049016, 17.797683273249216 }, shown)
    local again = assert(wend.restore(world:snapshot()))
    assert.equal(everything.play(world, 120), everything.play(again, 120))
    assert.matches("checksum", select(2, wend.restore(old:sub(1, 32) .. "W" .. old:sub(34))))
  end)

  it("opens whole if it is of version 2, and goes on", function()
    local world = assert(wend.restore(contents_of "spec/fixtures/version2.snapshot"))
    assert.same({ 205, 14 }, { world.tick, world:count() })
    local again = assert(wend.restore(world:snapshot()))
    assert.equal(everything.play(world, 120), everything.play(again, 120))
  end)

  it("is refused with a message when cut, changed or newer, and the world stays as it was", function()
    local world = everything.new(3, 4)
    everything.play(world, 30)
    local snapshot, fired = world:snapshot(), false
    everything.play(world, 30)
    world:after(0, function() fired = true end)
    local before = world:snapshot()
    local function refusal(bytes)
      local ok, message = world:restore(bytes)
      assert.is_nil(ok)
      assert.same({ nil, message }, { wend.restore(bytes) })
      return message
    end
    for length = 1, #snapshot - 1, 97 do assert.matches("cut short", refusal(snapshot:sub(1, length))) end
    assert.matches("not a wend snapshot", refusal "a letter to the editor")
    assert.matches("newer version", refusal(snapshot:sub(1, 8) .. "\4" .. snapshot:sub(10)))
    assert.matches("checksum", refusal(snapshot:sub(1, 32) .. "W" .. snapshot:sub(34)))
    assert.is_true(before == world:snapshot())
    world:step()
    assert.is_true(fired)
  end)
end)

describe("a snapshot", function()
  it("holds equal paths once", function()
    local points, world = {}, wend.world {}
    for i = 1, 2000 do points[i] = i end
    for _ = 1, 20 do world:spawn():follow(points) end
    assert.is_true(#world:snapshot() < 2 * 8 * #points)
  end)

  it("takes only the options that it lacks", function()
    local snapshot = wend.world { time_scale = 9 }:snapshot()
    local world = wend.restore(snapshot, { time_scale = 2, agent = { speed = 7 }, data = { a = 1 } })
    assert.same({ 2, 7, 1 }, { world.time_scale, world:spawn().speed, world.data.a })
    assert.error_matches(function() wend.restore(snapshot, { seed = 2 }) end, "seed")
    assert.error_matches(function() wend.restore(42) end, "snapshot must be a string")
  end)
end)

describe("a snapshot buffer", function()
  it("holds the same bytes as a string, as the world grows and shrinks, and serves both restores", function()
    local buffer = wend.snapshot_buffer()
    for seed, agents in ipairs { 3, 90, 10 } do
      local world = everything.new(seed, agents)
      everything.play(world, 20)
      assert.equal(buffer, world:snapshot(buffer))
      local text, expected = world:snapshot(), everything.play(world, 30)
      assert.is_true(text == buffer:string())
      assert.equal(#text, buffer.size)
      assert(world:restore(buffer))
      assert.equal(expected, everything.play(world, 30))
      assert.equal(expected, everything.play(assert(wend.restore(buffer)), 30))
    end
  end)

  it("is filled again without garbage", function()
    local world, buffer = everything.new(1), wend.snapshot_buffer()
    assert.equal(0, garbage_of(function() world:snapshot(buffer) end))
  end)

  it("is no snapshot while it is empty, and nothing else stands in for one", function()
    local world, buffer = wend.world(), wend.snapshot_buffer()
    assert.same({ "", 0 }, { buffer:string(), buffer.size })
    assert.matches("not a wend snapshot", select(2, world:restore(buffer)))
    assert.error_matches(function() world:snapshot {} end, "takes a wend.snapshot_buffer")
    assert.error_matches(function() world:restore {} end, "a string or a snapshot buffer, got a table")
    assert.error_matches(function() buffer.string() end, "call methods with ':'")
    assert.error_matches(function() buffer.size = 9 end, "read%-only")
    world:snapshot(buffer)._size = 1e9
    assert.error_matches(function() world:restore(buffer) end, "more than there is")
  end)
end)

describe("world:restore", function()
  local world, scout
  before_each(function()
    world = wend.world {}
    scout = world:spawn { speed = 4, tags = "red", data = { hp = 3 } }
  end)

  it("keeps the agents of the snapshot, ends the others, and rolls the id counter back", function()
    local snapshot = world:snapshot()
    local late = world:spawn { x = 5, y = 6, tags = "blue" }
    scout:teleport(1, 1)
    scout.data.hp, world.data.gold, world.time_scale = 2, 9, 4
    assert.is_true(world:restore(snapshot))
    assert.same({ 0, 0 }, { scout:position() })
    assert.same({ 2, 9, 4 }, { scout.data.hp, world.data.gold, world.time_scale })
    assert.equal(late.id, world:spawn().id)
    assert.same({ false, true, 5, 6 }, { late:alive(), late:is "blue", late:position() })
    assert.error_matches(function() late:stop() end, "despawned")
  end)

  it("brings despawned agents back, as the objects that the script still holds", function()
    local id = world:spawn { x = 7 }.id
    local snapshot = world:snapshot()
    scout:despawn()
    world:agent(id):despawn()
    collectgarbage()
    world:restore(snapshot)
    assert.equal(scout, world:agent(scout.id))
    assert.same({ true, 3, 7 }, { scout:alive(), scout.data.hp, (world:agent(id):position()) })
  end)

  it("answers each order of the snapshot once, and none given since", function()
    local doomed, answers = world:spawn(), {}
    for _, event in ipairs { "arrive", "cancel" } do
      world:on(event, function(agent, order) answers[#answers + 1] = ("%d %s"):format(agent.id, order.status) end)
    end
    scout:move_to(1, 0)
    scout:move_to(2, 0, { queue = true })
    doomed:move_to(1, 1)
    doomed:despawn()
    local snapshot = world:snapshot()
    world:run(3)
    local late = scout:move_to(9, 9)
    world:restore(snapshot)
    assert.equal("active", scout.order.status)
    scout:move_to(3, 0, { queue = true })
    assert.equal("cancelled", late.status)
    answers = {}
    world:run(5)
    assert.same({ "2 cancelled", "1 arrived", "1 arrived", "1 arrived" }, answers)
  end)

  it("drops timers, behaviours and order handlers, and keeps other handlers", function()
    local log = {}
    local function note(word) return function() log[#log + 1] = word end end
    local order = scout:follow({ 1, 0, 2, 0 }, { on_arrive = note "order" })
    local snapshot, timer = world:snapshot(), world:after(1, note "timer")
    scout:behave(note "behaviour")
    world:behave(note "world's behaviour")
    scout:on("waypoint", note "waypoint")
    world:on("arrive", note "arrive")
    world:on("restore", function(restored) log[#log + 1] = "restore at " .. restored.tick end)
    world:restore(snapshot)
    world:after(2, note "new timer")
    timer:cancel()
    world:run(3)
    assert.same({ "restore at 0", "waypoint", "waypoint", "arrive", "new timer" }, log)
    assert.equal("arrived", order.status)
  end)

  it("drops an order's handlers each time, also while it waits in a queue", function()
    local snapshot, heard = world:snapshot(), 0
    for _ = 1, 2 do
      scout:move_to(1, 0)
      local order = scout:move_to(2, 0, { queue = true, on_arrive = function() heard = heard + 1 end })
      world:restore(world:snapshot())
      world:run(3)
      assert.same({ "arrived", 0 }, { order.status, heard })
      world:restore(snapshot)
    end
  end)

  it("is an error from a handler, where a snapshot is not", function()
    local snapshot
    world:after(0, function() snapshot = world:snapshot() end)
    world:after(0, function() world:restore(snapshot) end)
    assert.error_matches(function() world:step() end, "cannot restore from inside a handler")
    assert.equal(world:hash(), wend.restore(snapshot):hash())
  end)

  it("keeps the grid, with the snapshot's cells, or takes it away", function()
    local bare, grid = world:snapshot(), wend.grid { width = 9, height = 9 }
    world.grid = grid
    local snapshot = world:snapshot()
    grid:fill(4, 0, 1, 9, wend.WALL)
    assert.is_false(grid:reachable(1, 1, 8, 8))
    world:restore(snapshot)
    assert.equal(grid, world.grid)
    assert.is_true(grid:reachable(1, 1, 8, 8))
    world:restore(bare)
    assert.is_nil(world.grid)
    assert.equal(9, wend.restore(snapshot).grid.width)
  end)

  it("keeps the tracks and zones of the snapshot, and ends the others", function()
    local set, zone = world:tracks { dims = 1, mode = "buffer" }, world:zone { x = 0, y = 0, radius = 2, tag = "red" }
    local track = set:add(4)
    local snapshot = world:snapshot()
    local late_track, late_set, late_zone = set:add(5), world:tracks(), world:zone { x = 1, y = 1, radius = 1 }
    track:remove()
    zone:remove()
    world:restore(snapshot)
    assert.same({ 4, true, false }, { track:value(), zone:alive(), late_zone:alive() })
    assert.equal(late_track.id, set:add(6).id)
    assert.error_matches(function() late_track:value() end, "removed")
    assert.error_matches(function() late_set:count() end, "closed")
    local copy = wend.restore(snapshot)
    local copied_set, copied_zone = copy:track_sets()[1], copy:zones()[1]
    assert.same({ "buffer", 4 }, { copied_set.mode, copied_set:track(track.id):value() })
    assert.same({ 2, "red" }, { copied_zone.radius, copied_zone.tag })
  end)
end)
