local expect = require "spec.support.expect"
local wend = require "wend"

describe("a path", function()
  local POINTS = { { 3, 0 }, { 3, 4.1 } }

  it("means the same in each of its forms", function()
    local hashes = {}
    for i, form in ipairs { POINTS, { { x = 3, y = 0 }, { x = 3, y = 4.1 } }, { 3, 0, 3, 4.1 }, wend.path(POINTS) } do
      local world = wend.world()
      local agent = world:spawn()
      agent:follow(form)
      assert.same(POINTS, agent:path())
      assert.same(POINTS, wend.path(form):points())
      world:run(4)
      hashes[i] = world:hash()
      assert.equal(hashes[1], hashes[i])
    end
  end)

  it("knows its count and length", function()
    assert.same({ 2, 4.1 }, { #wend.path(POINTS), wend.path(POINTS).length })
  end)

  it("is copied, so that the caller may reuse its table", function()
    local points, agent = { { 1, 0 }, { 2, 0 } }, wend.world():spawn()
    local order = agent:follow(points)
    points[2][1] = 99
    agent:path()[2][1] = 98
    expect.arrival(order)
    expect.resting_at(agent, 2, 0)
  end)

  it("is shared across agents and worlds, and lasts as long as any needs it", function()
    local path, closed, world = wend.path(POINTS), wend.world(), wend.world()
    closed:spawn():follow(path)
    for i = 1, 10 do world:spawn { x = i }:follow(path) end
    closed:close()
    path = nil -- luacheck: ignore 311
    collectgarbage()
    collectgarbage()
    world:run(20)
    for agent in world:agents() do expect.resting_at(agent, 3, 4.1) end
  end)

  it("may have a million points, and no more", function()
    local points, point = {}, { 1, 2 }
    for i = 1, 1000000 do points[i] = point end
    assert.equal(1000000, #wend.path(points))
    points[1000001] = point
    assert.error_matches(function() wend.path(points) end, "million points")
  end)
end)
