local new_desktop = require "spec.support.desktop"

-- At --size 400x330, a unit is 10 pixels and the world's origin is the top left.
local SIZE, RED, GREEN, GROUND = " --size 400x330", "#ff0000", "#00ff00", "#000020"
local TEMPLATE = [[
local scenario = { view = {
  area = { width = 40, height = 30 }, colors = { red = "#f00", green = { 0, 1, 0 } },
  background = "#000020", grid = false,
} }
function scenario.setup(world)
  world:spawn { x = 10, y = 10, radius = 2, tags = "red", data = { hp = 3 } }
  world:spawn { x = 10, y = 20, radius = 2, tags = "green", speed = 0.001 }:move_to(30, 20)
end
%s
return scenario
]]

-- The middle of an agent is its dark arrow, so its colour is read from its side.
local SIDE = 14

local desktop

local function write_scenario(extra) desktop:write("scene.lua", TEMPLATE:format(extra or "")) end

describe("--screenshot", function()
  before_each(function() desktop = new_desktop() end)
  after_each(function() desktop:close() end)

  local function shoot(extra, words, environment)
    write_scenario(extra)
    return desktop:run("run scene.lua --screenshot out.png " .. (words or "--ticks 1") .. SIZE, environment)
  end

  local function picture_of(extra, words)
    local status, output = shoot(extra, words)
    assert.equal(0, status, output)
    return desktop:png "out.png"
  end

  it("shows walls and slow ground, thin walls of a huge grid too", function()
    for _, cells_a_unit in ipairs { 1, 4, 100 } do
      local picture = picture_of(([[function scenario.setup(world)
        local n = %d
        world.grid = require("wend").grid { width = 40 * n, height = 30 * n, cell = 1 / n }
        world.grid:fill(20 * n, 0, 5 * n, 10 * n, math.huge)
        world.grid:fill(0, 15 * n, 40 * n, 1, math.huge)
        world.grid:fill(0, 20 * n, 5 * n, 5 * n, 2)
        world.grid:fill(5 * n, 20 * n, 5 * n, 5 * n, 9)
      end]]):format(cells_a_unit))
      assert.same({ GROUND, "#4a566c", "#4a566c", GROUND },
        { picture.at(197, 50), picture.at(202, 50), picture.at(247, 97), picture.at(247, 103) })
      assert.is_true(picture.at(300, 149) ~= GROUND or picture.at(300, 150) ~= GROUND)
      assert.is_true(GROUND < picture.at(25, 225) and picture.at(25, 225) < picture.at(75, 225))
    end
  end)

  it("fits the view to a grid", function()
    local picture = picture_of [[scenario.view.area = nil
      function scenario.setup(world)
        world.grid = require("wend").grid { width = 40, height = 30, x = -900 }
        world.grid:fill(0, 0, 20, 30, math.huge)
      end]]
    assert.same({ "#4a566c", GROUND }, { picture.at(190, 30), picture.at(210, 30) })
  end)

  it("shows agents where the last tick left them, with no display", function()
    local picture = picture_of([[function scenario.tick(world)
      local runner = world:agent(1)
      runner.speed, runner.accel = 600, math.huge
      runner:steer(1, 0)
    end]], "--ticks 3")
    assert.same({ 400, 330 }, { picture.width, picture.height })
    assert.same({ RED, GROUND, GREEN },
      { picture.at(300, 100 + SIDE), picture.at(200, 100 + SIDE), picture.at(100, 200 + SIDE) })
  end)

  it("turns the arrow to the heading, at every size", function()
    for _, radius in ipairs { 2, 9 } do
      local picture = picture_of(([[function scenario.tick(world)
        world:agent(2):despawn()
        world:agent(1).heading, world:agent(1).radius = math.pi / 2, %d
      end]]):format(radius))
      assert.not_equal(RED, picture.at(100, 100 + 4 * radius))
      assert.equal(RED, picture.at(100, 100 - 4 * radius))
    end
  end)

  it("prefers the colour of the newest tag", function()
    assert.equal(GREEN, picture_of('function scenario.tick(world) world:agent(1):tag "green" end').at(100, 100 + SIDE))
  end)

  it("draws the canvas in world units, under the agents until canvas:agents()", function()
    local picture = picture_of [[function scenario.draw(world, canvas)
      canvas:rectangle(1e12, 12, -2e12, -4, { color = "#111111", fill = true })
      canvas:circle(30, 20, 4, { color = "#222222", width = 1 })
      canvas:line(-1e9, 27, 1e9, 27, { color = "#333333", width = 1 })
      canvas:rectangles({ 20, 1, 2, 2, 24, 1, 2, 2 }, "#444444")
      canvas:agents()
      canvas:circle(10, 20, 3, { color = "#555555", fill = true })
      canvas:text(20, 15, "H\255é", { color = "#abcdef", size = 30 })
      canvas:screen_text(5, 5, 11, { color = "#fedcba", size = 30 })
    end]]
    for _, expected in ipairs {
      { 300, 100, "#111111" }, { 100, 100 + SIDE, RED }, { 340, 200, "#222222" }, { 300, 200, GROUND },
      { 200, 270, "#333333" }, { 210, 20, "#444444" }, { 230, 20, GROUND }, { 250, 20, "#444444" },
      { 100, 200 + SIDE, "#555555" },
    } do
      assert.equal(expected[3], picture.at(expected[1], expected[2]))
    end
    assert.is_true(picture.has "#abcdef" and picture.has "#fedcba")
  end)

  it("names the line and the cause of a mistake on the canvas", function()
    for call, cause in pairs {
      ["canvas:line(0, 0, 1)"] = "y1 must be a finite number, got nil",
      ["canvas:circle(0, 0, -1)"] = "radius must not be negative",
      ["canvas:circle(0, 0, 1, 'gren')"] = "unknown colour 'gren'; did you mean 'green'?",
      ["canvas:rectangle(0, 0, 1, 1, { colour = 'red' })"] = "unknown rectangle option 'colour'; did you mean 'color'?",
      ["canvas:text(0, 0, 'a', { 255, 0, 0 })"] = "part 1 of a colour must be a number from 0 to 1",
      ["canvas:rectangles { 1, 2, 3, 0 / 0 }"] = "item 4 of the rectangles must be a finite number",
      ["world:close()"] = "cannot close the world that the wend command is running",
      ["canvas.circle(0, 0, 1)"] = "expected the canvas, got 0 (call methods with ':', not '.')",
    } do
      local status, output = shoot("function scenario.draw(world, canvas) " .. call .. " end")
      assert.equal(1, status)
      assert.matches("scene.lua:9: " .. cause, output, 1, true)
    end
  end)

  it("names a mistake in scenario.view", function()
    local status, output = shoot "scenario.view.area.width = 0"
    assert.equal(1, status)
    assert.matches("scenario.view.area.width must be a number between 0", output)
  end)

  it("warns of a draw that changes the world", function()
    assert.matches("draw changed the world", select(2, shoot "function scenario.draw(world) world:random() end"))
  end)

  it("refuses a path that it cannot write before the run starts", function()
    write_scenario 'print "started"'
    local status, output = desktop:run "run scene.lua --screenshot missing/out.png"
    assert.equal(2, status)
    assert.matches("cannot write the screenshot missing/out.png", output)
    assert.not_matches("started", output)
  end)

  it("falls back on the system's font", function()
    local status, output = shoot(nil, nil, "WEND_FONT=scene.lua")
    assert.equal(0, status)
    assert.matches("WEND_FONT is not a font file", output)
  end)

  it("draws the example scripts without changing their outcome", function()
    for _, name in ipairs { "colony", "towers", "keyboard" } do
      local words = ("run scripts/%s.lua --seconds 20"):format(name)
      local status, output = desktop:run(words .. " --screenshot out.png" .. SIZE)
      assert.equal(0, status, output)
      assert.equal(assert(output:match "hash %x+"), select(2, desktop:run(words)):match "hash %x+")
    end
  end)
end)

describe("wend view, where it cannot run,", function()
  before_each(function()
    desktop = new_desktop()
    write_scenario()
  end)
  after_each(function() desktop:close() end)

  it("says that there is no display", function()
    local status, output = desktop:run("view scene.lua --ticks 1", desktop.WINDOW)
    assert.equal(2, status)
    assert.matches("there is no display", output)
  end)

  it("says what to install", function()
    local built = require("wend.vm").searchpath("wend.core", package.cpath):match "^(.*)/"
    desktop:shell(("mkdir wend && cp '%s/core.so' '%s/system.so' wend"):format(built, built))
    local status, output = desktop:run("view scene.lua", "LUA_CPATH='./?.so'")
    assert.equal(2, status)
    assert.matches("install libsdl2%-dev.*rebuild", output)
  end)
end)

describe("wend view", function()
  setup(function()
    desktop = new_desktop()
    desktop:start_server()
  end)
  after_each(function() desktop:signal("wend", "KILL") end)
  teardown(function() desktop:close() end)

  local function open(extra, words)
    write_scenario(extra)
    desktop:open("scene.lua " .. (words or "") .. SIZE)
  end

  local function tick() return tonumber((desktop:until_title "tick ([%d,]+)":gsub(",", ""))) end

  it("pauses, runs single ticks, carries on and restarts", function()
    open [[local frames = 0
      function scenario.draw(world) frames = frames + 1 if frames % 5 == 0 then print "five frames" end end]]
    desktop:until_title "tick %d%d"
    desktop:xdotool "key space"
    desktop:until_title "paused"
    local paused_at, printed = tick(), #desktop:read "wend.out"
    desktop:until_true("more frames", function() return #desktop:read "wend.out" > printed + 40 end)
    assert.equal(paused_at, tick())
    desktop:xdotool "key period period"
    desktop:until_true("two ticks", function() return tick() == paused_at + 2 end)
    desktop:xdotool "key r"
    desktop:until_title "tick 0%s"
    desktop:xdotool "key space"
    desktop:until_true("ticks", function() return tick() > 5 end)
    desktop:xdotool "key ctrl+q"
    assert.equal(0, (desktop:wait "wend"))
  end)

  it("goes back when the timeline is dragged, and plays on with the same input", function()
    open 'function scenario.input(world, event) if event.key == "x" then world:agent(1):teleport(30, 10) end end'
    desktop:until_title "tick %d%d"
    desktop:xdotool "key x"
    desktop:until_pixel(300, 100 + SIDE, RED)
    desktop:xdotool "mousemove 200 301 mousedown 1 mousemove 100 280 mousemove 2 280 mouseup 1"
    desktop:until_title "paused.*tick 0%s.*in the past"
    desktop:until_pixel(100, 100 + SIDE, RED)
    desktop:xdotool "key period period period comma"
    desktop:until_title "tick 2%s"
    desktop:xdotool "key space"
    desktop:until_pixel(300, 100 + SIDE, RED)
  end)

  it("runs more ticks when faster, and fewer when slower", function()
    open()
    desktop:xdotool "key --repeat 12 equal"
    desktop:until_true("an hour of the world's time", function() return tick() > 60 * 3600 end)
    desktop:xdotool "key BackSpace minus"
    desktop:until_title "×0%.5, achieving ×0%.5"
  end)

  it("shows agents where they are as it pans, zooms, fits and resizes", function()
    open()
    desktop:until_pixel(100, 100 + SIDE, RED)
    desktop:until_pixel(100, 200 + SIDE, GREEN)
    desktop:xdotool "mousemove 200 50 mousedown 1 mousemove 300 70 mouseup 1"
    desktop:until_pixel(200, 120 + SIDE, RED)
    assert.equal(GROUND, desktop:screen().at(100, 100 + SIDE))
    desktop:xdotool "mousemove 200 120 click --repeat 4 --delay 10 4"
    desktop:until_pixel(200, 120 + 2 * SIDE, RED)
    desktop:xdotool "key f"
    desktop:until_pixel(100, 100 + SIDE, RED)
    desktop:xdotool "windowsize WINDOW 800 330"
    desktop:until_pixel(300, 100 + SIDE, RED)
  end)

  it("selects the agent under a click, and lets it go when it despawns", function()
    open 'function scenario.input(world, event) if event.key == "x" then world:agent(2):despawn() end end'
    desktop:xdotool "mousemove 105 195 click 1"
    desktop:until_title "agent 2 selected"
    desktop:until_pixel(100, 200 + 24, "#ffffff")
    desktop:xdotool "key x"
    assert.not_matches("selected", desktop:until_title ".*| 1 agent .*")
  end)

  it("hands keys and the mouse to the scenario in world units, which may keep them", function()
    open [[function scenario.input(world, event)
      print(("%s %s %g %g %s"):format(event.type, event.key or event.button, event.x, event.y, tostring(event.shift)))
      return true
    end]]
    desktop:xdotool "mousemove 100 100 keydown shift click 1 keyup shift mousedown 3 mousemove 250 50 mouseup 3"
    desktop:xdotool "key space Left"
    desktop:until_output "key_release left"
    for _, line in ipairs {
      "press left 10 10 true", "click left 10 10 true", "drag right 25 5 false", "release right 25 5 false",
      "key space 25 5 false",
    } do
      assert.matches(line, desktop:read "wend.out", 1, true)
    end
    assert.not_matches("click right", desktop:read "wend.out")
    local before = tick()
    desktop:until_true("ticks", function() return tick() > before + 10 end)
    assert.not_matches("selected", desktop:title())
    assert.equal(RED, desktop:screen().at(100, 100 + SIDE))
  end)

  it("shows a bad save and a script's error, and carries on after a good save", function()
    local function until_error_shown(shown)
      desktop:until_true("the message", function() return desktop:screen().has "#ff7a85" == shown end)
    end
    open()
    until_error_shown(false)
    write_scenario "function ("
    desktop:until_title "save refused"
    until_error_shown(true)
    write_scenario 'function scenario.draw() error "oops" end'
    desktop:until_title "stopped by an error"
    write_scenario 'scenario.view.colors.red = "#00f"'
    desktop:until_pixel(100, 100 + SIDE, "#0000ff")
    until_error_shown(false)
  end)

  it("saves a screenshot of the window", function()
    open()
    desktop:xdotool "key F12"
    desktop:until_output "saved scene%-1%.png"
    assert.equal(RED, desktop:png("scene-1.png").at(100, 100 + SIDE))
  end)

  it("gives the hash of a headless run, whatever the user looks at", function()
    local words = "scripts/colony.lua --set haulers=20 --seconds 600"
    local headless = select(2, desktop:run("run " .. words)):match "hash %x+"
    desktop:open(words .. SIZE)
    desktop:xdotool "key t g c h Escape space period mousemove 120 210 click 1 key l v space key --repeat 10 equal"
    local status, output = desktop:wait "wend"
    assert.equal(0, status, output)
    assert.equal(assert(headless), output:match "hash %x+")
  end)

  it("closes at the scenario's end, unless someone is watching", function()
    write_scenario "scenario.seconds = 0.1"
    assert.matches("^6 ticks", select(2, desktop:run("view scene.lua" .. SIZE, desktop.WINDOW)))
    open("scenario.seconds = 0.1", "--time-scale 0")
    desktop:xdotool "key space"
    desktop:until_true("ticks past the end", function() return tick() > 12 end)
    assert.equal(130, (desktop:signal("wend", "INT")))
  end)

  it("answers keys at a time scale out of reach, and shows the scale that it achieves", function()
    open("function scenario.tick(world) for _ = 1, 1000 do world:count() end end", "--time-scale 1000000")
    local achieved = tonumber((desktop:until_title "×1,000,000, achieving ×([%d,.]+)":gsub(",", "")))
    assert.is_true(achieved > 0 and achieved < 1e5)
    desktop:xdotool "key space"
    desktop:until_title "paused"
  end)
end)
