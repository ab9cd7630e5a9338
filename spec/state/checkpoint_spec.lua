local garbage_of = require "spec.support.garbage"
local new_project = require "spec.support.project"
local wend = require "wend"

local function nothing() end

describe("a rollback", function()
  local scene, world
  before_each(function()
    scene = assert(wend.scenario {})
    world = scene.world
  end)

  it("puts tables back in place, with their keys, values and metatables", function()
    local class, inner, data = { __newindex = error, __pairs = error }, { 1, 2, 3 }, world.data
    data.inner, data.zero, data.one, data.fn, data[inner] = inner, 0.0, 1, nothing, setmetatable({ hp = 1 }, class)
    data.self = data
    local checkpoint = scene:checkpoint()
    for _ = 1, 2 do
      inner[2], inner[4], inner.extra, data.zero, data.one, data.fn = nil, 4, true, -1 / math.huge, 1.0, print
      setmetatable(data[inner], nil).hp = nil
      setmetatable(inner, class)
      world.data = {}
      assert.is_true(scene:rollback(checkpoint))
      assert.is_true(world.data == data and data.self == data and data.inner == inner and data.fn == nothing)
      assert.same({ { 1, 2, 3 }, 1, math.huge, "1" }, { inner, data[inner].hp, 1 / data.zero, tostring(data.one) })
      assert.is_true(getmetatable(data[inner]) == class and getmetatable(inner) == nil)
    end
  end)

  it("reaches through metatables, and the defaults of spawn", function()
    local hidden, shared = { gold = 1 }, {}
    scene = assert(wend.scenario { world = { agent = { data = { shared = shared } } } })
    scene.world.data.proxy = setmetatable({}, { __index = hidden, __newindex = hidden })
    local checkpoint = scene:checkpoint()
    scene.world.data.proxy.gold, scene.world:spawn().data.shared.seen = 2, true
    scene:rollback(checkpoint)
    assert.same({ { gold = 1 }, {} }, { hidden, shared })
  end)

  it("takes a chain of any length", function()
    local last = world.data
    for _ = 1, 30000 do last.next = {} last = last.next end
    local checkpoint = scene:checkpoint()
    last.added = true
    scene:rollback(checkpoint)
    assert.is_nil(last.added)
  end)

  it("makes an ended order active again, with its handlers, and raises no event", function()
    local heard = {}
    local function hear(word) return function() heard[#heard + 1] = word .. world.tick end end
    world:on("restore", hear "restore")
    local order = world:spawn():follow({ 1, 0, 1, 1 }, { on_arrive = hear "arrive", on_waypoint = hear "point" })
    local march = world:group { world:spawn() }:move_to(0, 3, { on_arrive = hear "group" })
    local checkpoint = scene:checkpoint()
    world:run(5)
    local first = heard
    heard = {}
    scene:rollback(checkpoint)
    assert.same({ "active", "active", 0 }, { order.status, march.status, checkpoint.tick })
    assert.is_true(order == world:agent(1).order and march == march.group.order)
    world:run(5)
    assert.same(first, heard)
    assert.matches("^point.*arrive.*group", table.concat(heard))
  end)

  it("gives an order that only a variable holds the ending that it has in that branch of play", function()
    local agent = world:spawn()
    local order, march = agent:move_to(1, 0), world:group { world:spawn() }:move_to(0, 1)
    local start = scene:checkpoint()
    world:run(5)
    local arrived = scene:checkpoint()
    scene:rollback(start)
    order:cancel()
    march:cancel()
    world:step()
    local cancelled = scene:checkpoint()
    for _, visit in ipairs {
      { arrived, "arrived" }, { start, "active" }, { cancelled, "cancelled" }, { arrived, "arrived" },
      { cancelled, "cancelled" }, { start, "active" }, { arrived, "arrived" },
    } do
      scene:rollback(visit[1])
      assert.same({ visit[2], visit[2] }, { order.status, march.status })
    end
  end)

  it("brings back an agent with its data, handlers and step, and ends one that came later", function()
    local heard = {}
    local agent = world:spawn { data = { hp = 3 } }
    agent:on("waypoint", function() heard[#heard + 1] = "point" end)
    agent:behave(function() return 1, function() agent:follow { 1, 0, 2, 0 } end end)
    world:step()
    local checkpoint, data = scene:checkpoint(), agent.data
    agent:despawn()
    local later = world:spawn { x = 7, tags = "new" }
    local order = later:move_to(9, 9)
    scene:rollback(checkpoint)
    local twin = world:spawn()
    assert.is_true(agent:alive() and agent.data == data and world:agent(1) == agent and twin.id == later.id)
    assert.same({ false, true, 7, "cancelled" }, { later:alive(), later:is "new", (later:position()), order.status })
    world:run(5)
    assert.equal("point", heard[1])
  end)

  it("gives a group that only a variable holds the orders and the hash of the unbroken run", function()
    local function play(guesses)
      local own = assert(wend.scenario {})
      local army = own.world:group { own.world:spawn(), own.world:spawn() }
      local start = own:checkpoint()
      if guesses then
        own.world:agent(1):move_to(1, 1)
        army:move_to(5, 5)
        own:rollback(start)
        assert.is_nil(army.order)
      end
      army:move_to(1, 0)
      own.world:run(5)
      local idle = own:checkpoint()
      if guesses then assert(own:rollback(start) and own:rollback(idle)) end
      army:move_to(2, 2)
      return own.world:hash()
    end
    assert.equal(play(false), play(true))
  end)

  it("starts a coroutine again, and leaves variables and the time scale alone", function()
    local starts = {}
    world:behave(function(_, word)
      starts[#starts + 1] = word .. world.tick
      world:sleep(9)
    end, "at")
    world:step(5)
    local checkpoint = scene:checkpoint()
    world.time_scale = 4
    world:step(5)
    scene:rollback(checkpoint)
    world:step(5)
    assert.same({ { "at1", "at6" }, 4 }, { starts, world.time_scale })
  end)

  it("leaves alone libraries, checkpoints, and the objects of other worlds", function()
    local other, library = assert(wend.scenario {}), { version = 1 }
    package.loaded["spec.library"] = library
    local stranger = other.world:spawn { data = { hp = 1 } }
    local order, timer = stranger:move_to(1, 0), other.world:after(1, nothing)
    world.data = { library, other, other.world, stranger, order, timer, io.stdout, kept = scene:checkpoint() }
    local checkpoint = scene:checkpoint()
    library.version, stranger.data.hp, other.world.data.late = 2, 2, true
    other.world:run(5)
    scene:checkpoint(world.data.kept)
    scene:rollback(checkpoint)
    package.loaded["spec.library"] = nil
    assert.same({ 2, 2, true, "arrived" }, { library.version, stranger.data.hp, other.world.data.late, order.status })
    assert.equal(io.stdout, world.data[7])
    assert.is_true(scene:rollback(world.data.kept))
  end)

  it("goes back to a grid with no agent yet, to no grid, and to another shape", function()
    local without = scene:checkpoint()
    local grid = wend.grid { width = 8, height = 8 }
    world.grid = grid
    grid:set(3, 3, 5)
    local checkpoint, hash = scene:checkpoint(), world:hash()
    for _, change in ipairs {
      function() scene:rollback(without) assert.is_nil(world.grid) end,
      function() grid:assign(wend.grid { width = 20, height = 9 }) end,
      function() world.grid = wend.grid { width = 7, height = 7 } end,
    } do
      world:spawn { x = 1, y = 1 }:go_to(5, 5)
      world:step()
      change()
      scene:rollback(checkpoint)
      assert.same({ true, hash, 8, 5 }, { world.grid == grid, world:hash(), grid.width, grid:get(3, 3) })
    end
  end)

  it("undoes a world:restore, and a tick that an error has cut short", function()
    local empty, arrivals = world:snapshot(), 0
    local function arrive()
      arrivals = arrivals + 1
      assert(arrivals > 1, "oops")
    end
    for _ = 1, 2 do world:spawn():behave(function(own) return own:move_to(1, 0, { on_arrive = arrive }), arrive end) end
    world:step()
    local checkpoint = scene:checkpoint()
    assert.error_matches(function() world:run(5) end, "oops")
    assert.error_matches(function() scene:checkpoint(checkpoint) end, "undelivered")
    scene:rollback(checkpoint)
    assert(world:restore(empty))
    scene:rollback(checkpoint)
    world:run(5)
    assert.equal(5, arrivals)
  end)

  it("refuses what is not one of its checkpoints, and a call from inside a tick", function()
    local checkpoint, other = scene:checkpoint(), assert(wend.scenario {})
    assert.error_matches(function() scene:rollback(world:snapshot()) end, "must be a checkpoint")
    assert.error_matches(function() scene:checkpoint {} end, "must be a checkpoint")
    assert.error_matches(function() other:rollback(checkpoint) end, "of another scene")
    for _, method in ipairs { "checkpoint", "rollback" } do
      world:after(0, function() scene[method](scene, checkpoint) end)
      assert.error_matches(function() world:step() end, "from inside a handler")
    end
    assert(scene:restart())
    assert.error_matches(function() scene:rollback(checkpoint) end, "before a restart")
    assert.is_true(scene:rollback(scene:checkpoint(checkpoint)))
  end)
end)

describe("a checkpoint", function()
  local CELLS_KIB = 256
  local scene, grid
  before_each(function()
    scene, grid = assert(wend.scenario {}), wend.grid { width = 256, height = 256 }
    scene.world.grid, scene.world.data.spare = grid, grid:clone()
    for id = 1, 20 do scene.world:spawn { x = id, y = 1, data = { id } }:go_to(id, 200) end
  end)

  it("copies a grid only if it has changed, and counts that copy once", function()
    local first, second = scene:checkpoint(), scene:checkpoint()
    grid:set(9, 9, 2)
    local third = scene:checkpoint()
    assert.is_true(first.bytes > 2 * CELLS_KIB * 1024 and second.bytes < CELLS_KIB * 256)
    assert.near(CELLS_KIB * 1024, third.bytes - second.bytes, 1024)
    assert.is_true(garbage_of(function() scene:checkpoint() end) < CELLS_KIB / 4)
    assert.equal(first.bytes + second.bytes, require("wend.scene.checkpoint").bytes_of { second, first })
  end)

  it("that is reused makes next to no garbage, even if the grid changes, and spoils no other", function()
    local ring, cost = { scene:checkpoint(), scene:checkpoint() }, 1
    local kept = scene:checkpoint()
    local garbage = garbage_of(function()
      for _, old in ipairs(ring) do
        cost = cost + 1
        grid:set(9, 9, cost)
        assert(scene:checkpoint(old) == old)
      end
    end)
    assert.is_true(garbage < 2)
    for checkpoint, expected in pairs { [ring[1]] = cost - 1, [ring[2]] = cost, [kept] = 1 } do
      scene:rollback(checkpoint)
      assert.equal(expected, grid:get(9, 9))
    end
  end)
end)

describe("a rollback to before a reload", function()
  it("runs the newest code in steps, timers, handlers, hooks and data", function()
    local project = new_project [[
      local Bag = {} Bag.__index = Bag
      function Bag.word() return "v1" end
      function S.ring(owner) log(owner, "ring-v1") end
      function S.nap(owner) return 1, S.ring end
      function S.on_cancel(agent) log(agent, "deleted") end
      function S.look(world) log(world, world.data.bag:word()) world.data.fn(world) end
      function S.setup(world)
        world.data.bag, world.data.fn, world.data.script = setmetatable({}, Bag), S.ring, S
        world:behave(S.nap) world:after(1, S.look) world:spawn():move_to(0.1, 0, { on_arrive = S.ring })
      end]]
    project.world:step()
    local checkpoint = project.scene:checkpoint()
    project:edit("main.lua", "ring-v1", "ring-v2")
    project:save("S.on_cancel(agent) log(agent, \"deleted\")", "S.on_arrive(agent) log(agent, \"added\")")
    project:edit("main.lua", "ring-v2", "ring-v3")
    project:save('return "v1"', 'return "v3"')
    for _ = 1, 2 do
      project.scene:rollback(checkpoint)
      project.world:spawn():move_to(9, 9):cancel()
      assert.equal("ring-v3 added v3 ring-v3 ring-v3", project:run(2))
      assert(project.scene:save())
    end
  end)

  it("starts a behaviour that had died, calls `reload`, and keeps the edits of a map", function()
    local project = new_project([[
      local map = require("wend").load_map "a.map"
      function S.job(world) error "oops" end
      function S.reload(world) world.data.reloads = (world.data.reloads or 0) + 1 end
      function S.setup(world) world.grid = map.grid world.grid:set(0, 0, 5) world:behave(S.job) end]],
      { ["a.map"] = "type octile\nheight 1\nwidth 3\nmap\n...\n" })
    local world = project.world
    assert.error_matches(function() world:step() end, "oops")
    local checkpoint = project.scene:checkpoint()
    project:edit("a.map", "...", "..@")
    project:save('error "oops"', 'log(world, "mended")')
    for _ = 1, 2 do
      world.grid:set(1, 0, 7)
      project.scene:rollback(checkpoint)
      assert.same({ 5, 1, wend.WALL }, { world.grid:get(0, 0), world.grid:get(1, 0), world.grid:get(2, 0) })
      assert.same({ "mended", 1 }, { project:run(1), world.data.reloads })
    end
  end)
end)
