local scenes = require "spec.support.crowd_scenes"
local wend = require "wend"

local PATH = "scripts/warehouse.lua"

describe(PATH, function()
  it("keeps every picker at work, with traffic both ways in its aisles", function()
    local world = assert(wend.scenario(PATH, { params = { pickers = 40 } })).world
    local grid, overlap, eastward, westward = world.grid, scenes.overlap_gauge(world, 0.4), {}, {}
    world:on("fail", function(_, reason) error(reason) end)
    while world.time < 90 do
      world:run(0.25)
      assert(overlap() <= 0.1, "two pickers overlap")
      for picker in world:agents() do
        local i, j = grid:to_cell(picker:position())
        if grid:get(i, j - 1) == wend.WALL and grid:get(i, j + 1) == wend.WALL then
          local vx = picker:velocity()
          eastward[j], westward[j] = eastward[j] or vx > 2, westward[j] or vx < -2
        end
      end
    end
    local both_ways = 0
    for j in pairs(eastward) do both_ways = both_ways + (eastward[j] and westward[j] and 1 or 0) end
    assert.is_true(both_ways >= 5)
    for picker in world:agents() do assert.is_true(picker.data.loads >= 2) end
    assert.is_true(world.data.west > 60 and world.data.east > 60)
  end)
end)
