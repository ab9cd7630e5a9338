local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local PLAIN = { smooth = false }

describe("grid:find_path", function()
  it("cuts no corner", function()
    local grid = grids.drawn { ".#", ".." }
    assert.same({ { { 0.5, 0.5 }, { 0.5, 1.5 }, { 1.5, 1.5 } }, 2, 2 }, { grid:find_path(0.5, 0.5, 1.5, 1.5, PLAIN) })
    grid:set(0, 1, wend.WALL)
    assert.same({ nil, "unreachable" }, { grid:find_path(0.5, 0.5, 1.5, 1.5) })
    assert.is_false(grid:reachable(0.5, 0.5, 1.5, 1.5))
  end)

  it("goes straight over open ground, from the very start to the very goal", function()
    local grid = wend.grid { width = 9, height = 9 }
    assert.same({ { { 0.25, 1 }, { 3.25, 5 } }, 5, 5 }, { grid:find_path(0.25, 1, 3.25, 5) })
    assert.equal(0, select(2, grid:find_path(1.2, 1.2, 1.2, 1.2)))
  end)

  it("finds nothing from or to a wall or the outside, or for a disc wider than the grid", function()
    local grid = grids.drawn { "...#", "...." }
    for _, line in ipairs { { 3.5, 0.5, 1, 1 }, { 1, 1, 3.5, 0.5 }, { -1e9, 1, 1, 1 }, { 1, 1, 1, 1e9 } } do
      assert.is_nil(grid:find_path(line[1], line[2], line[3], line[4]))
    end
    assert.is_nil(grid:find_path(1, 1, 2, 1, { radius = 1e9 }))
  end)

  it("goes round mud when that is cheaper, and through when it is not", function()
    local grid = grids.drawn { ".....", "..9..", "....." }
    assert.is_true(#grid:find_path(0.5, 1.5, 4.5, 1.5) > 2)
    grid:set(2, 1, 1.25)
    assert.equal(2, #grid:find_path(0.5, 1.5, 4.5, 1.5))
  end)

  it("agrees with reachable about a gap that only a straight line gets through", function()
    local grid = grids.drawn { "...###", "...###", "......", "##....", "##....", "##...." }
    for _, cost in ipairs { 2, 1 } do
      grid:set(2, 3, cost)
      assert.is_true(grid:reachable(1, 1, 4, 4, 0.7))
      assert.is_table((grid:find_path(1, 1, 4, 4, { radius = 0.7, smooth = false })))
      assert.is_false(grid:reachable(1, 1, 4, 4, 0.75))
    end
  end)
end)

describe("routes on random grids, with edits, radii and costs", function()
  local function rounded(number) return math.floor(number + 0.5) end
  local function sign(number) return number > 0 and 1 or number < 0 and -1 or 0 end

  local function cost_of_steps(grid, cost_at, size, points)
    local function square_of(point)
      return rounded((point[1] - grid.x) / grid.cell - size / 2), rounded((point[2] - grid.y) / grid.cell - size / 2)
    end
    local total, i, j = 0, square_of(points[1])
    for at = 2, #points do
      local to_i, to_j = square_of(points[at])
      local di, dj = sign(to_i - i), sign(to_j - j)
      while i ~= to_i or j ~= to_j do
        total = total + assert(grids.step_cost(cost_at, i, j, di, dj), "a step is blocked")
        i, j = i + di, j + dj
      end
    end
    return total
  end

  -- Checks the clearance on the way, and gives the cost in cells.
  local function cost_of_line(grid, points, radius)
    local total = 0
    for at = 2, #points do
      local x, y = points[at - 1][1], points[at - 1][2]
      local dx, dy = points[at][1] - x, points[at][2] - y
      local length = math.sqrt(dx * dx + dy * dy) / grid.cell
      local samples = math.ceil(length * 12)
      for sample = 0.51, samples do
        local at_x, at_y = x + dx * sample / samples, y + dy * sample / samples
        expect.that(grids.fits(grid, at_x, at_y, radius), "a smoothed route enters a wall")
        total = total + grid:get(grid:to_cell(at_x, at_y)) * length / samples
      end
    end
    return total
  end

  it("cost what Dijkstra's do, and are no worse when smoothed", function()
    local found, refused = 0, 0
    expect.for_seeds(40, function(dice, seed)
      local muddy = seed % 2 == 0
      local grid = grids.random(dice, muddy, dice:pick { 15, 33, 64, 70 }, dice:pick { 7, 16, 19 })
      for _ = 1, 4 do
        for _ = 1, 5 do grids.edit(dice, grid, muddy) end
        local width = dice:pick { 0, 0.8, 1, 1.2, 2, 2.6 }
        local size, radius = math.max(1, math.ceil(width)), width / 2 * grid.cell
        local cost_at = grids.squares(grid, size)
        local function any_square()
          local i, j = dice:whole(0, grid.width - 1), dice:whole(0, grid.height - 1)
          return i, j, grid.x + (i + size / 2) * grid.cell, grid.y + (j + size / 2) * grid.cell
        end
        local i0, j0, x0, y0 = any_square()
        local least = cost_at(i0, j0) and grids.dijkstra(cost_at, i0, j0)
        for _ = 1, least and 6 or 0 do
          local i, j, x, y = any_square()
          local points, length = grid:find_path(x0, y0, x, y, { radius = radius, smooth = false })
          assert.equal(points ~= nil, grid:reachable(x0, y0, x, y, radius))
          if least(i, j) then
            found = found + 1
            assert.near(least(i, j), cost_of_steps(grid, cost_at, size, points), 1e-9)
            local smoothed, shorter = grid:find_path(x0, y0, x, y, { radius = radius })
            assert.is_true(shorter <= length + 1e-6 * grid.cell)
            local cost = cost_of_line(grid, smoothed, radius)
            if size == 1 then assert.is_true(cost <= least(i, j) * 1.03 + 0.3) end -- The sampling's error.
          elseif cost_at(i, j) and (size == 1 or grid:raycast(x0, y0, x, y, radius)) then
            refused = refused + 1
            assert.is_nil(points)
          end
        end
      end
    end)
    assert.is_true(found > 300 and refused > 10, found .. " found, " .. refused .. " refused")
  end)

  it("are the same on a grid that was edited and asked as on a fresh copy, for many radii", function()
    expect.for_seeds(4, function(dice)
      local grid = wend.grid { width = 130, height = 70 }
      for _ = 1, 150 do
        grids.edit(dice, grid)
        local x0, y0 = grids.any_point(dice, grid)
        local x1, y1 = grids.any_point(dice, grid)
        local options = { radius = dice:pick { 0, 0, 1, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 9 } }
        assert.same({ grid:clone():find_path(x0, y0, x1, y1, options) }, { grid:find_path(x0, y0, x1, y1, options) })
      end
    end)
  end)
end)

describe("the Moving AI benchmarks", function()
  local data = os.getenv "WEND_DATA"
  local is_thorough = jit and not os.getenv "LD_PRELOAD"

  for _, name in ipairs {
    "arena", "den312d", "lak303d", "Berlin_0_256", "brc202d", "Aftershock", "maze512-8-0", "random512-25-0",
  } do
    (data and it or pending)(name .. " has routes of the published lengths, which agents can walk", function()
      local path = ("%s/movingai/%s.map"):format(data, name)
      local grid, queries = assert(wend.load_map(path)).grid, {}
      for line in io.lines(path .. ".scen") do
        local x0, y0, x1, y1, length = line:match "%.map%s+%d+%s+%d+%s+(%d+)%s+(%d+)%s+(%d+)%s+(%d+)%s+(%S+)"
        if x0 then queries[#queries + 1] = { x0 + 0.5, y0 + 0.5, x1 + 0.5, y1 + 0.5, tonumber(length) } end
      end
      assert.is_true(#queries >= 160)
      -- LuaJIT asks every query, unless a sanitizer slows it.
      for at = 1, #queries, (is_thorough or grid.width < 512) and 1 or 16 do
        local query = queries[at]
        local _, length = assert(grid:find_path(query[1], query[2], query[3], query[4], PLAIN))
        expect.that(math.abs(length - query[5]) <= 6e-6 * query[5], "query %d: %f, not %f", at, length, query[5])
        local _, smoothed = assert(grid:find_path(query[1], query[2], query[3], query[4]))
        expect.that(smoothed <= length + 1e-9, "query %d is longer when smoothed", at)
      end

      local world = wend.world { grid = grid, agent = { speed = 30, accel = 8 } }
      for part = 1, 4 do
        local query = queries[math.floor(#queries * part / 4)]
        local walker = world:spawn { x = query[1], y = query[2] }
        grids.walk(walker:go_to(query[3], query[4]))
        expect.resting_at(walker, query[3], query[4])
      end
    end)
  end
end)
