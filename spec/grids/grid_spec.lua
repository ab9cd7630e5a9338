local collect = require "spec.support.collect"
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local WALL = wend.WALL
local unpack = table.unpack or unpack -- luacheck: ignore 113 143

describe("a grid", function()
  it("gives back the costs that it was given, and walls outside", function()
    local grid = wend.grid { width = 4, height = 3 }
    grid:fill(1, 1, 3, 2, 2.3)
    grid:set(3, 2, WALL)
    grid:fill(4, 3, 0, 0, WALL)
    assert.same({ 1, 2.3, 2.3, WALL }, { grid:get(0, 0), grid:get(1, 1), grid:get(2, 2), grid:get(3, 2) })
    assert.same({ WALL, WALL, WALL }, { grid:get(-1, 0), grid:get(0, 3), grid:get(2 ^ 32, 0) })
  end)

  it("converts between cells and points, with any cell size and origin", function()
    local grid = wend.grid { width = 4, height = 3, cell = 16, x = -32, y = -8 }
    assert.same({ 4, 3, 16, -32, -8 }, { grid.width, grid.height, grid.cell, grid.x, grid.y })
    assert.same({ -24, 16 }, { grid:to_world(0, 1) })
    assert.same({ 0, 1 }, { grid:to_cell(-32, 8) })
    assert.same({ -1, -1 }, { grid:to_cell(-32.5, -9) })
  end)

  it("has clones that go their own way", function()
    local grid = wend.grid { width = 4, height = 3, cell = 2, x = -1 }
    grid:set(1, 1, WALL)
    local clone = grid:clone()
    clone:set(2, 2, 3)
    assert.same({ 4, 3, 2, -1, WALL, 1 }, { clone.width, clone.height, clone.cell, clone.x, clone:get(1, 1),
      grid:get(2, 2) })
  end)

  it("belongs to one world, until that lets go of it or closes", function()
    local grid = wend.grid { width = 4, height = 3 }
    local first, second = wend.world { grid = grid }, wend.world()
    assert.error_matches(function() second.grid = grid end, "already belongs to a world")
    assert.is_nil(second.grid)
    first.grid = nil
    second.grid = grid
    second:close()
    first.grid = grid
    assert.equal(grid, first.grid)
  end)

  it("is kept by its world and its tracks, and collected with them", function()
    local watch = setmetatable({ grids.drawn { "..#." }, grids.drawn { "..#." } }, { __mode = "v" })
    local world = wend.world { grid = watch[1] }
    local track = wend.tracks { grid = watch[2], radius = 0.25 }:add(2.1, 0.5)
    collect()
    assert.equal(WALL, world.grid:get(2, 0))
    assert.near(1.75, (track:value()), 1e-6)
    world, track = nil, nil -- luacheck: no unused
    collect()
    assert.same({}, watch)
  end)

  it("is in its world's hash by what it holds, whatever its history", function()
    local a, b = grids.world(grids.drawn { ".#2" }), grids.world(grids.drawn { "#.3" })
    assert.are_not.equal(a:hash(), b:hash())
    b.grid:assign(a.grid)
    b.grid:find_path(0.5, 0.5, 2.5, 0.5)
    assert.equal(a:hash(), b:hash())
  end)

  it("takes on another's size and walls while agents walk", function()
    local world = grids.world(wend.grid { width = 30, height = 30 })
    local walker, outsider = world:spawn { x = 0.5, y = 0.5 }, world:spawn { x = 25, y = 25 }
    local order = walker:go_to(8.5, 0.5)
    world:step(10)
    local other = wend.grid { width = 24, height = 12, cell = 0.5, x = -1, y = -1 }
    other:fill(10, 0, 1, 8, WALL)
    world.grid:assign(other)
    world.grid:assign(world.grid)
    grids.walk(order)
    grids.expect_outside_walls(outsider)
    assert.equal(24, world.grid.width)
  end)

  it("names the cause of bad input, and stays as it was", function()
    local grid = wend.grid { width = 4, height = 3 }
    local world = grids.world(grid)
    local agent = world:spawn { x = 1, y = 1 }
    local before = world:hash()
    for _, case in ipairs {
      { "options of grid", wend.grid },
      { "width", wend.grid, { height = 2 } },
      { "8192", wend.grid, { width = 8193, height = 1 } },
      { "8192", wend.grid, { width = 2 ^ 32 + 1, height = 1 } },
      { "width", wend.grid, { width = 1.5, height = 1 } },
      { "cell must", wend.grid, { width = 1, height = 1, cell = 0 } },
      { "cell must", wend.grid, { width = 9, height = 1, cell = 1e9 } },
      { "x must", wend.grid, { width = 1, height = 1, x = 0 / 0 } },
      { "'height'", wend.grid, { width = 1, heigth = 1 } },
      { "%(4, 0%) is outside", grid.set, grid, 4, 0, 2 },
      { "i must", grid.set, grid, 0.5, 0, 2 },
      { "cost must", grid.set, grid, 0, 0, 0.04 },
      { "cost must", grid.set, grid, 0, 0, 0 / 0 },
      { "cost must", grid.set, grid, 0, 0 },
      { "outside", grid.fill, grid, 0, 0, 5, 1, WALL },
      { "negative", grid.fill, grid, 2, 2, -1, 1, WALL },
      { "a grid", grid.set, 0, 0, 2 },
      { "a grid", grid.assign, grid, {} },
      { "x must", grid.to_cell, grid, math.huge, 0 },
      { "j must", grid.to_world, grid, 0, 0.5 },
      { "y.? must", grid.find_path, grid, 0, 0 / 0, 1, 1 },
      { "y1 must", grid.find_path, grid, 0, 0, 1 },
      { "'smooth'", grid.find_path, grid, 0, 0, 1, 1, { smoth = true } },
      { "smooth must", grid.find_path, grid, 0, 0, 1, 1, { smooth = 0 } },
      { "radius must", grid.reachable, grid, 0, 0, 1, 1, -1 },
      { "radius must", grid.raycast, grid, 0, 0, 1, 1, 0 / 0 },
      { "x must", agent.go_to, agent, 2e9, 0 },
      { "search_budget", wend.world, { search_budget = 0 } },
      { "a grid", wend.tracks, { grid = 1 } },
      { "dim", wend.tracks, { grid = grid, dims = 1 } },
      { "radius must", wend.tracks, { grid = grid, radius = -1 } },
      { "world.grid", world.tracks, world, { grid = grid:clone() } },
      { "a grid", function() world.grid = {} end },
      { "width", function() grid.width = 5 end },
    } do
      assert.error_matches(function() case[2](unpack(case, 3)) end, case[1])
    end
    assert.equal(before, world:hash())
  end)
end)

describe("grid:raycast", function()
  local grid = grids.drawn { ".....", "...#.", "....." }

  it("gives where the centre is at the first touch, and the normal", function()
    for radius, x in pairs { [0] = 3, [0.25] = 2.75 } do
      local hit = { grid:raycast(0.5, 1.5, 1e9, 1.5, radius) }
      expect.near_point(x, 1.5, 1e-9, hit[1], hit[2])
      assert.same({ -1, 0 }, { hit[3], hit[4] })
    end
    assert.is_nil(grid:raycast(0.5, 0.5, 4.5, 0.5, 0.5))
  end)

  it("hits at once from inside a wall or outside the grid", function()
    assert.same({ 3.5, 1.5, -1, 0 }, { grid:raycast(3.5, 1.5, 4.5, 1.5) })
    assert.same({ -50, 1.5, -1, 0 }, { grid:raycast(-50, 1.5, 1, 1.5) })
  end)

  it("does not slip between walls that meet at a corner", function()
    expect.near_point(1, 1, 1e-5, grids.drawn { ".#", "#." }:raycast(0.5, 0.5, 1.5, 1.5))
  end)

  it("agrees with creeping along the line", function()
    local hits, misses = 0, 0
    expect.for_seeds(60, function(dice)
      local rough = grids.random(dice, true)
      for _ = 1, 6 do
        local x0, y0 = grids.any_point(dice, rough)
        local dx, dy = dice:between(-6, 6) * rough.cell, dice:pick { 0, 1, 1 } * dice:between(-6, 6) * rough.cell
        local radius = dice:pick { 0.05, 0.4, 0.5, 1.3 } * rough.cell
        if grids.fits(rough, x0, y0, radius) then
          local x, y, normal_x, normal_y = rough:raycast(x0, y0, x0 + dx, y0 + dy, radius)
          local end_x, end_y = x or x0 + dx, y or y0 + dy
          for step = 0, 100 do
            expect.that(grids.fits(rough, x0 + (end_x - x0) * step / 100, y0 + (end_y - y0) * step / 100, radius),
              "it passed through a wall")
          end
          if x then
            assert.near(radius, grids.clearance(rough, x, y, 2 * radius), 1e-5 * rough.cell)
            assert.near(0, grids.clearance(rough, x - normal_x * radius, y - normal_y * radius, radius), 1e-5 * radius)
            assert.is_true(normal_x * dx + normal_y * dy < 0)
          end
          hits, misses = hits + (x and 1 or 0), misses + (x and 0 or 1)
        end
      end
    end)
    assert.is_true(hits > 50 and misses > 30)
  end)
end)

describe("making a grid", function()
  it("leaves a stopped collector stopped", function()
    finally(function() collectgarbage "restart" end)
    collectgarbage "stop"
    wend.grid { width = 8, height = 8 }:clone()
    assert.is_false(collectgarbage "isrunning")
  end)
end)
