local new_desktop = require "spec.support.desktop"

-- At --size 400x330, a unit is 10 pixels and the world's origin is the top left.
local SIZE, GROUND, WALL, PORTAL, WAITING = " --size 400x330", "#000020", "#4a566c", "#4fdcd0", "#ff4f5e"
local TEMPLATE = [[
local wend = require "wend"
local scenario = { view = { area = { width = 40, height = 30 }, background = "#000020", grid = false } }
function scenario.setup(world)
  local n = %g -- Cells to a unit.
  local grid = wend.grid { width = 40 * n, height = 30 * n, cell = 1 / n }
  local function fill(x, y, width, height, what) grid:fill(x * n, y * n, width * n, height * n, what) end
  world.grid = grid
  %s
end
return scenario
]]

local desktop

local function brightness(color)
  return tonumber(color:sub(2, 3), 16) + tonumber(color:sub(4, 5), 16) + tonumber(color:sub(6, 7), 16)
end

-- How many pixels of a box pass the test, which by default is that something is drawn there.
local function count(picture, left, top, width, height, test)
  local found = 0
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      local color = picture.at(x, y)
      if test and test(color) or not test and color ~= GROUND then found = found + 1 end
    end
  end
  return found
end

describe("a grid in --screenshot", function()
  before_each(function() desktop = new_desktop() end)
  after_each(function() desktop:close() end)

  local function shoot(setup, cells_a_unit)
    desktop:write("scene.lua", TEMPLATE:format(cells_a_unit or 1, setup))
    return desktop:run("run scene.lua --screenshot out.png --ticks 120" .. SIZE)
  end

  local function picture_of(setup, cells_a_unit)
    local status, output = shoot(setup, cells_a_unit)
    assert.equal(0, status, output)
    return desktop:png "out.png"
  end

  it("gives every terrain a colour of its own", function()
    local picture, seen = picture_of [[for at = 0, 39 do
      grid:terrain("t" .. at, 1)
      fill(at, 0, 1, 4, "t" .. at)
    end]], { [GROUND] = true }
    for at = 0, 39 do
      local color = picture.at(10 * at + 5, 20)
      assert.is_nil(seen[color])
      seen[color] = true
    end
    assert.is_true(count(picture, 200, 280, 200, 15) > 2900, "the key is missing")
  end)

  it("rings an agent that gives way and points to the other, unless that is switched off", function()
    local meeting = [[fill(0, 0, 40, 30, wend.WALL) fill(0, 12, 40, 3, 1)
      world:spawn { x = 18, y = 13.5, radius = 1.4, speed = 3, avoid = true }:go_to(38, 13.5)
      world:spawn { x = 22, y = 13.5, radius = 1.4, speed = 3, avoid = true }:go_to(2, 13.5) ]]
    local function is_mark(color) return color == WAITING end
    local picture, marks = picture_of(meeting), {}
    for x = 0, 399 do
      if count(picture, x, 120, 1, 30, is_mark) > 0 then marks[#marks + 1] = x end
    end
    assert.is_true(marks[1] > 190, "the one with the older order is ringed")
    assert.is_true(marks[#marks] - marks[1] > 40, "the mark does not reach from one agent to the other")
    assert.equal(0, count(picture_of(meeting .. "scenario.view.waits = false"), 0, 120, 400, 30, is_mark))
  end)

  it("keeps a terrain's colour when others are defined before it, and takes a chosen one", function()
    local sand = 'grid:terrain("sand", 1) fill(0, 0, 4, 4, "sand") '
    local picture = picture_of('grid:terrain("lava", 1) fill(4, 0, 4, 4, "lava") ' .. sand ..
      'scenario.view.terrains = { lava = "#f00", unused = "blue" }')
    assert.equal(picture_of(sand).at(20, 20), picture.at(20, 20))
    assert.matches("^#4%x00", picture.at(60, 20))
  end)

  it("shows fast ground paler than slow, at any size of cell", function()
    for _, cells_a_unit in ipairs { 0.5, 50 } do
      local picture = picture_of([[scenario.view.terrains = {}
        for at, cost in ipairs { 0.5, 1, 3, wend.WALL } do
          grid:terrain("t" .. at, cost)
          scenario.view.terrains["t" .. at] = "#0c0"
          fill(4 * at, 0, 4, 4, "t" .. at)
        end
        fill(0, 10, 4, 4, 0.25)
        fill(4, 10, 4, 4, 0.8)]], cells_a_unit)
      local fast, usual, slow = picture.at(60, 22), picture.at(100, 22), picture.at(140, 22)
      assert.is_true(brightness(fast) > brightness(usual) and brightness(usual) > brightness(slow))
      assert.equal("#259136", picture.at(180, 22))
      assert.is_true(brightness(picture.at(20, 122)) > brightness(picture.at(60, 122)))
      assert.not_equal(GROUND, picture.at(60, 122))
      assert.equal(fast, picture.at(60, 30))
      assert.equal(cells_a_unit < 1, slow ~= picture.at(140, 30), "only large cells have furrows")
    end
  end)

  it("shows a portal's ends, its link and its direction, and leaves hops out of paths", function()
    local picture = picture_of [[grid:portal(5, 8, 35, 8)
      grid:portal(5, 20, 35, 20, { one_way = true })
      scenario.view.paths = true
      world:spawn { x = 2.5, y = 20.5, speed = 0.01 }:go_to(38.5, 20.5)]]
    assert.same({ PORTAL, PORTAL, PORTAL }, { picture.at(55, 85), picture.at(355, 85), picture.at(55, 205) })
    assert.is_true(picture.at(355, 205) ~= PORTAL and picture.at(355, 205) ~= GROUND)
    local function has_arrow(x, y) return count(picture, x, y, 10, 16, function(c) return c == PORTAL end) > 10 end
    assert.same({ true, true, false, true },
      { has_arrow(61, 72), has_arrow(339, 72), has_arrow(61, 192), has_arrow(339, 192) })
    assert.is_true(count(picture, 190, 45, 30, 10) > 0)
    assert.is_true(count(picture, 370, 203, 10, 4) > 0)
    assert.equal(0, count(picture, 100, 203, 200, 4))
  end)

  it("leaves a trail along the fastest road, and none across a hop", function()
    picture_of [[fill(0, 5, 20, 1, 0.1)
      grid:portal(19, 5, 39, 5)
      local screen = assert(require("wend.sdl").picture(400, 330))
      world:spawn { x = 0.5, y = 5.5, speed = 2 }:go_to(39.5, 6.5)
      screen:look(0, 0, 10)
      for _ = 1, 20 do -- A screenshot has only one frame, and so no trails.
        world:run(0.07)
        screen:clear(0x000020FF)
        screen:gather(world, {}, true)
        screen:trails(world)
      end
      assert(world:agent(1):position() > 39 and screen:save "trail.png")
      screen:close()]]
    local picture = desktop:png "trail.png"
    assert.same({ 100, 0 }, { count(picture, 50, 55, 100, 1), count(picture, 210, 50, 170, 15) })
  end)

  it("names a mistake in scenario.view.terrains", function()
    local status, output = shoot 'scenario.view.terrains = { "red" }'
    assert.equal(1, status)
    assert.matches("the keys of scenario.view.terrains must be terrains, got 1", output)
  end)
end)

describe("a grid in wend view", function()
  setup(function()
    desktop = new_desktop()
    desktop:start_server()
    desktop:write("scene.lua", TEMPLATE:format(1, [[
      grid:terrain("door", 1)
      grid:class("wild", { door = wend.WALL })
      grid:class("bird", { default = 1 })
      grid:class("tame", {})
      fill(8, 0, 2, 30, wend.WALL)
      fill(8, 2, 2, 2, "door")
      grid:portal(5, 25, 35, 25, { classes = { "tame" } })
      world:spawn { x = 3, y = 5, radius = 1, class = "wild" }
      world:spawn { x = 3, y = 10, radius = 1, class = "bird" }
      world:spawn { x = 3, y = 15, radius = 1 }
      world:spawn { x = 2.5, y = 25.5, class = "tame", speed = 0.001 }:go_to(38.5, 25.5)
      function scenario.input(_, event)
        if event.key ~= "x" then return end
        world.grid = wend.grid { width = 40, height = 30 }
        world.grid:fill(0, 0, 2, 2, wend.WALL)
      end]]))
  end)
  before_each(function() desktop:open("scene.lua" .. SIZE) end)
  after_each(function() desktop:signal("wend", "KILL") end)
  teardown(function() desktop:close() end)

  it("shows the map as the selected agent's class sees it", function()
    desktop:until_pixel(55, 255, PORTAL)
    local door = desktop:screen().at(90, 30)
    assert.is_true(door ~= WALL and door ~= GROUND)

    desktop:xdotool "mousemove 30 50 click 1 key v"
    desktop:until_title "map for wild"
    desktop:until_pixel(90, 30, WALL)
    desktop:until_pixel(55, 255, GROUND)
    desktop:xdotool "mousemove 30 100 click 1"
    desktop:until_pixel(90, 150, GROUND)
    desktop:xdotool "mousemove 30 150 click 1"
    desktop:until_title "map with no class"
    desktop:until_pixel(90, 150, WALL)
    assert.same({ door, GROUND }, { desktop:screen().at(90, 30), desktop:screen().at(55, 255) })
    desktop:xdotool "key v"
    desktop:until_pixel(55, 255, PORTAL)

    desktop:xdotool "mousemove 30 100 click 1 key v x"
    desktop:until_pixel(10, 10, WALL) -- The new grid has no birds, so this one is as anyone.
    assert.matches("map for bird", desktop:until_title ".*map for.*")
  end)

  it("shows a hop of the selected agent's route as an arc, and not as a walk", function()
    local function is_white(color) return color == "#ffffff" end
    desktop:xdotool "mousemove 25 255 click 1"
    desktop:until_true("the hop", function() return count(desktop:screen(), 180, 214, 50, 10, is_white) > 10 end)
    local picture = desktop:screen()
    assert.equal(0, count(picture, 110, 252, 200, 6))
    assert.is_true(count(picture, 365, 252, 10, 6) > 0)
  end)
end)

describe("the inspector", function()
  local inspector, wend = require "wend.viewer.inspector", require "wend"

  local function rows_of(agent)
    local rows = {}
    for _, row in ipairs(inspector.rows(agent)) do rows[row[1]] = row[2] end
    return rows
  end

  it("shows an agent's class, its ground and when it will arrive", function()
    local grid = wend.grid { width = 40, height = 1 }
    grid:terrain("road", 0.5)
    grid:class("cart", { road = 0.25 })
    grid:fill(0, 0, 39, 1, "road")
    local world = wend.world { grid = grid }
    local cart = world:spawn { x = 0.5, y = 0.5, class = "cart", accel = math.huge }
    cart:go_to(36.5, 0.5)
    world:run(1)
    local rows = rows_of(cart)
    assert.same({ "cart", "road ×4", "8.0 s" }, { rows.class, rows.ground, rows.eta })
    cart.speed = 0
    world:step()
    assert.equal("never", rows_of(cart).eta)
    rows = rows_of(world:spawn { x = 39.5, y = 0.5 })
    assert.same({}, { rows.class, rows.ground, rows.eta })
  end)
end)
