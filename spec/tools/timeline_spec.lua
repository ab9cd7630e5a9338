-- The timeline under scripted input. viewer_spec.lua drags it in a real window.
local new_puppet = require "tools.puppet"
local new_sandbox = require "spec.support.sandbox"
local status = require "wend.viewer.status"

local SCENARIO = [[
local scenario = { view = { area = { width = 64, height = 33 } } }
local PACE = 1
function scenario.setup(world, params)
  world.data = { hero = world:spawn { speed = 4 }, laps = 0, clicks = 0 }
  for _ = 1, params.count or 5 do world:spawn { avoid = true, x = world:random(20) }:behave(scenario.roam) end
end
function scenario.roam(agent)
  local world = agent.world
  world.data.laps, agent.speed = world.data.laps + 1, 5 * PACE
  return { agent:move_to(world:random(20), world:random(20)), 0.7 }, scenario.roam
end
function scenario.input(world, event)
  local data = world.data
  if event.type == "click" then
    data.clicks = data.clicks + 1
    data.hero:move_to(event.x * PACE, event.y)
  elseif event.key == "d" then
    data.hero:steer(event.type == "key" and 1 or 0, 0)
  end
end
-- more
return scenario
]]

describe("the timeline", function()
  local sandbox, puppet, world, stderr

  local function edit(old, new)
    local text = sandbox:read "a.lua"
    local from, to = text:find(old, 1, true)
    sandbox:write("a.lua", text:sub(1, from - 1) .. new .. text:sub(to + 1))
  end

  local function open(...)
    if puppet then puppet:close() end
    puppet = new_puppet(sandbox:path "a.lua", ...)
    world = puppet.session.scene.world
  end

  local function state()
    local data = world.data
    return table.concat({ world.tick, world:hash(), data.laps, data.clicks, puppet.session:arrivals() }, " ")
  end

  -- Plays a tick a frame, with clicks after some ticks, and returns the state at each.
  local function play_to(last, clicks)
    local states = {}
    while true do
      if clicks and clicks[world.tick] then puppet:click("right", clicks[world.tick], 100) end
      states[world.tick] = state()
      if world.tick >= last or puppet.session.failure then return states end
      assert.is_false(puppet.view:is_halted())
      puppet:frame(1 / 60)
    end
  end

  local function go_to(tick)
    puppet:click("left", puppet:place_of(tick))
    assert.equal(tick, world.tick)
  end

  local function texts_drawn()
    local texts, methods = {}, debug.getmetatable(puppet.screen).__index
    local draw_text = methods.text
    function methods.text(_, text) texts[#texts + 1] = text end
    puppet:draw()
    methods.text = draw_text
    return table.concat(texts, "\n")
  end

  local function replay() return sandbox:run(sandbox.wend .. " run a.lua --replay r") end

  before_each(function()
    sandbox, stderr = new_sandbox(), io.stderr
    sandbox:write("a.lua", SCENARIO)
    rawset(io, "stderr", io.tmpfile())
  end)

  after_each(function()
    if puppet then puppet:close() end
    io.stderr:close()
    rawset(io, "stderr", stderr)
    sandbox:remove()
    puppet = nil
  end)

  local CLICKS = { [0] = 50, [45] = 300, [46] = 310, [130] = 20, [200] = 90 }

  it("shows every moment as it was, however it is reached", function()
    open()
    local states = play_to(200, CLICKS)
    for tick = 199, 120, -1 do
      puppet:key ","
      assert.equal(states[tick], state())
    end
    puppet:move(puppet:place_of(120))
    puppet:send { type = "press", button = "left" }
    for _, tick in ipairs { 3, 190, 45, 44, 46, 0, 131, 77 } do
      puppet:move(puppet:place_of(tick), 5) -- A drag may leave the track.
      assert.equal(states[tick], state())
    end
    puppet:send { type = "release", button = "left" }
    for _, step in ipairs { { ".", 78 }, { "]", 138 }, { "[", 78 }, { "home", 0 }, { ",", 0 }, { "end", 200 } } do
      puppet:key(step[1])
      assert.equal(states[step[2]], state())
    end
    puppet:move(puppet:place_of(9))
    puppet:send { type = "wheel", turn = 2 }
    assert.equal(states[198], state())
    assert.not_matches("exact", texts_drawn())
  end)

  it("plays on with the same input to the same end, at any speed", function()
    open()
    local states = play_to(240, CLICKS)
    go_to(10)
    for _, key in ipairs { "=", "=", "space" } do puppet:key(key) end
    while world.tick < 238 do
      puppet:frame(1 / 20)
      assert.equal(states[world.tick], state())
    end
    assert.is_nil(puppet.timeline.strayed)
  end)

  it("plays on with new code, as if it had been saved at that moment", function()
    open()
    play_to(40, CLICKS)
    edit("PACE = 1", "PACE = 2")
    puppet:frame()
    local expected = play_to(240, CLICKS)
    for _, saved_at in ipairs { 40, 240 } do
      sandbox:write("a.lua", SCENARIO)
      open()
      assert.not_equal(expected[240], play_to(240, CLICKS)[240])
      go_to(saved_at)
      edit("PACE = 1", "PACE = 2")
      puppet:frame()
      go_to(40)
      puppet:key "space"
      assert.equal(expected[240], play_to(240)[240])
      go_to(100)
      assert.equal(expected[100], state())
    end
  end)

  it("lets the user take over, and lets go of keys that the old input held", function()
    open()
    play_to(20)
    puppet:send { type = "key", key = "d" }
    play_to(100)
    puppet:send { type = "key_release", key = "d" }
    play_to(200, CLICKS)
    go_to(50)
    puppet:click("left", 300, 100)
    puppet:key "left alt"
    assert.same({ "steer", 0, 200 }, { world.data.hero:state(), world.data.clicks, puppet.timeline.end_tick })
    puppet:key "return"
    play_to(220)
    assert.same({ 0, 0, 0 }, { world.data.clicks, world.data.hero:velocity() })
    go_to(30)
    puppet:click("right", 300, 100)
    assert.same({ 1, 30 }, { world.data.clicks, puppet.timeline.end_tick })
  end)

  it("goes back to just before an error, and past it once that is mended", function()
    open()
    local expected = play_to(200, CLICKS)
    for _, case in ipairs {
      { "local world = agent.world", "assert(world.tick < 100, 'oops')" },
      { "data.clicks = data.clicks + 1", "assert(world.tick < 100, 'oops')", is_input = true },
    } do
      edit(case[1], case[1] .. " " .. case[2])
      open()
      play_to(200, CLICKS)
      local failed_at = world.tick
      assert.matches("Comma goes back.*oops", texts_drawn())
      puppet:key ","
      if case.is_input then
        assert.same({ 130, 3 }, { world.tick, world.data.clicks })
      else
        assert.equal(expected[failed_at - 1], state())
      end
      assert.matches("Ahead, at tick " .. failed_at .. ".*oops", texts_drawn())
      edit(case[2], "")
      puppet:key "space"
      assert.equal(expected[200], play_to(200, case.is_input and { [200] = 90 } or CLICKS)[200])
      assert.not_matches("oops", texts_drawn())
    end
  end)

  it("keeps within its memory, and still reaches every moment", function()
    open("--timeline", "0.5", "--set", "count=30")
    local states = play_to(590, CLICKS)
    assert.is_true(puppet.timeline:bytes() <= 2 ^ 19 and #puppet.timeline.moments < 590 / 15 / 2)
    for _, tick in ipairs { 0, 300, 17, 589, 131 } do
      go_to(tick)
      assert.equal(states[tick], state())
      assert.is_true(puppet.timeline:bytes() <= 2 ^ 19)
    end
  end)

  it("spreads a long way over frames, and can be sent elsewhere meanwhile", function()
    open()
    local states = play_to(200, CLICKS)
    puppet.timeline:seek(59)
    puppet.timeline:travel(-1)
    assert.same({ 46, true }, { world.tick, puppet.view:is_halted() })
    assert.matches("Going to 0:00%.9", texts_drawn())
    puppet:key ","
    assert.equal(states[58], state())
  end)

  it("gives up the start of the run when input fills its memory", function()
    open("--timeline", "0.1")
    local states = play_to(300, setmetatable({}, { __index = function(_, tick) return tick end }))
    puppet:key "home"
    assert.is_true(world.tick > 0 and world.tick < 290 and puppet.timeline:bytes() <= 0.1 * 2 ^ 20)
    assert.equal(states[world.tick], state())
  end)

  it("says so if it is off, or has too little memory", function()
    for megabytes, said in pairs { ["0"] = "The timeline is off", ["0.001"] = "needs over [%d.]+ MB here" } do
      open("--timeline", megabytes)
      play_to(50, CLICKS)
      puppet:key ","
      assert.matches(said, texts_drawn())
      assert.same({ 50, 0 }, { world.tick, puppet.timeline:bytes() })
    end
  end)

  it("says that coroutines do not rewind exactly, and where one waits", function()
    edit("return { agent:move_to", "agent:sleep(1) return { agent:move_to")
    open()
    local states = play_to(100)
    assert.matches("rewind is not exact", status.title(puppet.view))
    go_to(40)
    assert.equal(states[40], state())
    assert.matches("Rewinding is not exact.*a%.lua:10", texts_drawn())
  end)

  it("shows a scene with coroutines only at moments that it has kept", function()
    edit("return {", "while true do agent:move_to(world:random(20), 0):await() end return {")
    open()
    local states = {}
    for _ = 1, 20 do
      puppet:frame(1 / 15)
      states[world.tick] = state()
    end
    for _, step in ipairs { { ",", 76 }, { ",", 72 }, { ".", 76 }, { "[", 16 }, { "end", 80 } } do
      puppet:key(step[1])
      assert.equal(states[step[2]], state())
    end
  end)

  it("notices state that is kept outside data", function()
    edit("-- more", [[local ticks = 0
      function scenario.tick(world) ticks = ticks + 1 world.data.hero.speed = ticks end]])
    open()
    play_to(100)
    go_to(30)
    puppet:key "space"
    local states = play_to(100)
    assert.matches("By tick 45 the world differed", texts_drawn())
    go_to(60)
    assert.equal(states[60], state())
  end)

  it("starts afresh at a restart, and when the scenario restores the world", function()
    edit("local data = world.data", [[local data = world.data
      if event.type == "key" and event.key == "s" then data.kept = world:snapshot() end
      if event.type == "key" and event.key == "x" then world:restore(data.kept) end]])
    open()
    play_to(20)
    puppet:key "s"
    play_to(90)
    puppet:key "x"
    play_to(40)
    puppet:key "home"
    assert.same({ 20, 40 }, { world.tick, puppet.timeline.end_tick })
    puppet:key "r"
    assert.same({ 0, 0 }, { puppet.timeline:first_tick(), puppet.timeline.end_tick })
  end)

  it("records the branch that was kept, which replays with no window and in one", function()
    open("--record", sandbox:path "r")
    play_to(200, CLICKS)
    go_to(100)
    puppet:key "return"
    local states = play_to(150, { [120] = 500, [150] = 7 })
    local hash = world:hash()
    open("--replay", sandbox:path "r")
    local code, out, err = replay()
    assert.same({ 0, hash, "wend: the run matches r through tick 150\n" }, { code, out:match "hash (%x+)", err })
    go_to(125)
    assert.equal(states[125], state())
    puppet:key "space"
    assert.equal(states[150], play_to(150)[150])
    assert.equal(150, puppet.session.replay.matched)

    edit("event.x * PACE", "math.min(event.x, 40)")
    assert.matches("diverges from r at tick 121 ", (select(3, replay())))
    open("--replay", sandbox:path "r")
    puppet:key "end"
    assert.matches("diverges from .* tick 121", (texts_drawn():gsub("\n", "")))
    puppet:key ","
    assert.equal(120, world.tick)
  end)
end)
