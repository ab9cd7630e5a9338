local expect = require "spec.support.expect"
local garbage_of = require "spec.support.garbage"
local wend = require "wend"

local function ids(agents)
  local list = {}
  for index, agent in ipairs(agents) do list[index] = agent.id end
  return list
end

local function brute_force(world, query)
  local found, keys = {}, {}
  for agent in world:agents(query.tag) do
    local x, y = agent:position()
    local dx, dy = x - (query.x + (query.width or 0) / 2), y - (query.y + (query.height or 0) / 2)
    local is_inside = query.radius and dx * dx + dy * dy <= query.radius * query.radius
      or query.width and x >= query.x and x <= query.x + query.width and y >= query.y and y <= query.y + query.height
    if is_inside and agent ~= query.except and not (type(query.except) == "string" and agent:is(query.except)) then
      found[#found + 1] = agent.id
      keys[agent.id] = query.sort == "distance" and dx * dx + dy * dy or query.sort and agent:remaining() or 0
    end
  end
  table.sort(found, function(a, b) return keys[a] < keys[b] or keys[a] == keys[b] and a < b end)
  for index = #found, (query.limit or #found) + 1, -1 do found[index] = nil end
  return found
end

describe("world:find", function()
  local world
  before_each(function()
    world = wend.world()
    for _, x in ipairs { 3, -1, 2, 1, 10 } do world:spawn { x = x, tags = x > 1 and "far" or "near" } end
  end)

  it("lists by id those whose centres are in a circle or a box, the edge included", function()
    assert.same({ 2, 3, 4 }, ids(world:find { x = 0, y = 0, radius = 2 }))
    assert.same({ 1, 3, 4 }, ids(world:find { x = 1, y = 0, width = 2, height = 0 }))
    assert.equal(world:agent(5), world:find { x = 10, y = 0, radius = 0 }[1])
  end)

  it("looks everywhere when given no area", function()
    assert.same({ 1, 2, 3, 4, 5 }, ids(world:find()))
    assert.same({ 5 }, ids(world:find { x = 50, y = 0, sort = "distance", limit = 1 }))
  end)

  it("filters by tag, and leaves out an agent or a tag", function()
    assert.same({ 1, 5 }, ids(world:find { tag = "far", except = world:agent(3) }))
    assert.same({ 2, 4 }, ids(world:find { except = "far" }))
    assert.same({}, world:find { tag = "unheard of" })
  end)

  it("sorts by distance or by what remains, with ties by id", function()
    assert.same({ 2, 4, 3, 1 }, ids(world:find { x = 0, y = 0, radius = 5, sort = "distance" }))
    for agent in world:agents() do agent:move_to(2.5, 0) end
    assert.same({ 1, 3, 4 }, ids(world:find { sort = "remaining", limit = 3 }))
  end)

  it("reuses a list, clears its tail, and makes no garbage", function()
    local query = { x = 0, y = 0, radius = 20, sort = "distance", out = {} }
    assert.equal(query.out, world:find(query))
    query.radius = 1
    world:find(query)
    assert.same({ 2, 4 }, ids(query.out))
    assert.equal(0, garbage_of(function()
      for _ = 1, 1000 do world:find(query) end
    end))
  end)

  it("names what is wrong with a query", function()
    for message, query in pairs {
      ["did you mean 'radius'"] = { x = 0, y = 0, raduis = 1 },
      ["not both"] = { x = 0, y = 0, radius = 1, width = 1, height = 1 },
      ["height must be a number"] = { x = 0, y = 0, width = 1 },
      ["y must be a number"] = { x = 0, radius = 1 },
      ["x must be a number"] = { sort = "distance" },
      ["x must be finite"] = { x = 0 / 0, y = 0, radius = 1 },
      ["x and y need a radius"] = { x = 0, y = 0 },
      ["height must not be negative"] = { x = 0, y = 0, radius = -1 },
      ["limit must not be negative"] = { limit = -1 },
      ["unknown sort"] = { sort = "size" },
      ["another world"] = { except = wend.world():spawn() },
      ["out must be a table"] = { out = 1 },
    } do
      assert.error_matches(function() world:find(query) end, message, 1, true)
    end
  end)

  it("agrees with brute force through ticks and edits, and changes no state", function()
    expect.for_seeds(8, function(dice, seed)
      local scale, origin = dice:pick { 1, 32, 1 / 64 }, dice:pick { 0, -1e6 }
      local function place() return origin + scale * dice:whole(0, 30) end
      local grid = seed % 2 == 0 and wend.grid { width = 31, height = 31, cell = scale, x = origin, y = origin } or nil
      world = wend.world { grid = grid, agent = { speed = 9 * scale, radius = 0.4 * scale, avoid = seed % 4 == 1 } }
      local function spawn() world:spawn { x = place(), y = place(), tags = dice:pick { "a", "b" } } end
      local edits = {
        spawn,
        function(agent) agent:teleport(place(), place()) end,
        function(agent) agent:move_to(place(), place()) end,
        function(agent) agent:tag("a", dice:chance(0.5)) end,
        function(agent) agent.radius = scale * dice:between(0, 3) end,
        function() world:step(dice:whole(1, 20)) end,
        function()
          for _, agent in ipairs(world:find { limit = 20 }) do agent:despawn() end
          for _ = 1, 20 do spawn() end
        end,
      }
      for _ = 1, 70 do spawn() end
      for _ = 1, 25 do
        dice:pick(edits)(dice:pick(world:find()))
        local hash = world:hash()
        for _ = 1, 8 do
          local query = { x = place(), y = place() }
          if dice:chance(0.5) then
            query.radius = scale * dice:whole(0, 15)
          else
            query.width, query.height = scale * dice:whole(0, 20), scale * dice:whole(0, 20)
          end
          query.tag = dice:chance(0.3) and "a" or nil
          query.except = dice:chance(0.3) and dice:pick { "b", dice:pick(world:find()) } or nil
          query.sort = dice:chance(0.6) and dice:pick { "distance", "remaining" } or nil
          query.limit = dice:chance(0.4) and dice:whole(0, 6) or nil
          assert.equal(table.concat(brute_force(world, query), " "), table.concat(ids(world:find(query)), " "))
        end
        assert.equal(hash, world:hash())
      end
    end)
  end)
end)

describe("world:find of the nearest", function()
  it("agrees with brute force while agents come, go, jump and change sides between questions", function()
    expect.for_seeds(4, function(dice, seed)
      local side = seed == 1 and 2 or 40 -- On the small square most are tied.
      local world, agents = wend.world { agent = { speed = 20 } }, {}
      local function place() return dice:whole(0, side) end
      local function spawn(at) agents[at] = world:spawn { x = place(), y = place(), tags = dice:pick { "a", "b" } } end
      local edits = {
        function(at) agents[at]:teleport(place(), place()) end,
        function(at) agents[at]:move_to(place(), place()) end,
        function(at) agents[at]:tag("a", dice:chance(0.5)) end,
        function(at) agents[at]:despawn() spawn(at) end,
      }
      for at = 1, 150 do spawn(at) end
      for round = 1, 300 do
        for _ = 1, round % 70 == 0 and 60 or dice:whole(0, 3) do dice:pick(edits)(dice:whole(1, #agents)) end
        if round % 25 == 0 then world:step(dice:pick { 1, 40 }) end
        local query = { x = place(), y = place(), limit = dice:pick { 1, 1, 5 } }
        query.sort = dice:chance(0.7) and "distance" or nil
        query.tag, query.except = dice:chance(0.3) and "b" or nil, dice:pick { "a", dice:pick(agents) }
        query.radius = dice:chance(0.7) and math.huge or 9
        assert.equal(table.concat(brute_force(world, query), " "), table.concat(ids(world:find(query)), " "))
      end
    end)
  end)
end)

describe("world:find with all_tags", function()
  it("needs every one, along with the other options", function()
    local world = wend.world {}
    for _, tags in ipairs { { "red", "tank" }, { "red" }, { "tank", "red", "hurt" }, { "tank" } } do
      world:spawn { tags = tags }
    end
    assert.same({ 1, 3 }, ids(world:find { all_tags = { "red", "tank" } }))
    assert.same({ 3 }, ids(world:find { all_tags = { "red", "tank" }, tag = "hurt" }))
    assert.same({ 1 }, ids(world:find { all_tags = { "red", "tank" }, except = "hurt" }))
    assert.same({ 1, 2, 3, 4 }, ids(world:find { all_tags = {} }))
    assert.same({}, world:find { all_tags = { "red", "never used" } })
    assert.error_matches(function() world:find { all_tags = 3 } end, "all_tags must be")
    assert.error_matches(function() world:find { all_tags = { red = true } } end, "list of names")
  end)
end)

describe("world:find with touching", function()
  it("counts a disc that meets the area, at the edge but not beyond a corner", function()
    local world = wend.world { agent = { radius = 1 } }
    for _, at in ipairs { { -1, 1 }, { -1.01, 1 }, { 2.7, 2.7 }, { 2.8, 2.8 } } do
      world:spawn { x = at[1], y = at[2] }
    end
    assert.same({ 1, 3 }, ids(world:find { x = 0, y = 0, width = 2, height = 2, touching = true }))
    assert.same({ 1 }, ids(world:find { x = 1, y = 1, radius = 1, touching = true }))
    assert.same({}, world:find { x = 1, y = 1, radius = 1, touching = false })
    assert.error_matches(function() world:find { touching = 1 } end, "touching must be")
  end)

  it("agrees with a look at everyone, with an index and as radii change", function()
    local world, agents = wend.world { seed = 5 }, {}
    for at = 1, 200 do agents[at] = world:spawn { x = 50 * world:random(), y = 50 * world:random() } end
    for round = 1, 120 do
      if round % 12 == 0 then agents[world:random(200)].radius = round / 6 end
      if round % 50 == 0 then world:step() end
      local x, y, radius, expected = 50 * world:random(), 50 * world:random(), round % 3, {}
      for _, agent in ipairs(agents) do
        local ax, ay = agent:position()
        if (ax - x) ^ 2 + (ay - y) ^ 2 <= (radius + agent.radius) ^ 2 then expected[#expected + 1] = agent.id end
      end
      assert.same(expected, ids(world:find { x = x, y = y, radius = radius, touching = true }))
    end
  end)
end)
