local scenes = require "spec.support.crowd_scenes"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local FIELDS = { "x", "y", "heading", "vx", "vy" }

local function on_mixed_ground(options)
  local crowd = scenes.cross(options)
  local grid = wend.grid { width = 80, height = 80, x = -40, y = -40 }
  grid:fill(30, 38, 6, 1, wend.WALL)
  grid:fill(44, 44, 8, 8, 3)
  crowd.world.grid = grid
  return crowd
end

local EDITS = {
  function(agent) agent:stop() end,
  function(agent) agent:steer(1, 0) end,
  function(agent) agent:move_to(0, 0) end,
  function(agent) agent.heading = 1 end,
  function(agent) agent.speed = 3 end,
  function(agent) agent.avoid = not agent.avoid end,
  function(agent) agent:shove(0.5, 0, 0.2) end,
}

for ground, build in pairs { ["in the open"] = scenes.cross, ["among walls and slow ground"] = on_mixed_ground } do
  describe("a large crowd " .. ground, function()
    it("looks and goes on the same whether or not it is read, hashed, or restored at every tick", function()
      local left_alone, watched, restored = build { count = 600 }, build { count = 600 }, build { count = 600 }
      local dice = new_dice(5)
      for tick = 1, 90 do
        local edit, id = tick % 7 == 0 and EDITS[tick / 7 % #EDITS + 1], math.floor(dice:between(1, 600))
        for _, crowd in ipairs { left_alone, watched, restored } do
          if edit then edit(crowd.agents[id]) end
          crowd.world:update(1.001 / 60)
        end
        assert(restored.world:restore(restored.world:snapshot()))
        assert.equal(watched.world:hash(), restored.world:hash())
        local seen, written = watched.world:read(FIELDS), restored.world:read(FIELDS)
        for i = 1, #seen do
          if seen[i] ~= written[i] then error(("tick %d, value %d"):format(tick, i)) end
        end
      end
      assert.equal(left_alone.world:hash(), watched.world:hash())
    end)

    it("is drawn from where it was a tick ago, facing the way that it goes", function()
      local crowd, moving, aligned = build { count = 600 }, 0, 0
      crowd.world:step(30)
      for _ = 1, 8 do
        local before = {}
        for i, agent in ipairs(crowd.agents) do before[i] = { agent.heading, agent:position() } end
        crowd.world:step()
        for i, agent in ipairs(crowd.agents) do
          local x, y, heading = agent:render_position()
          local vx, vy = agent:velocity()
          assert(math.abs(x - before[i][2]) + math.abs(y - before[i][3]) < 1e-5, "position")
          if vx ~= 0 then
            assert(wend.cos(heading - before[i][1]) > 1 - 1e-9, "drawn heading")
            if wend.cos(agent.heading - wend.atan2(vy, vx)) > 0.9 then aligned = aligned + 1 end
            moving = moving + 1
          end
        end
      end
      assert.is_true(moving > 4000 and aligned > 0.9 * moving)
    end)

    it("stays where it was seen when its agents are edited", function()
      local crowd = build { count = 600 }
      crowd.world:step(33)
      for i, agent in ipairs(crowd.agents) do
        local before = { agent:position() }
        EDITS[i % #EDITS + 1](agent)
        assert.same(before, { agent:position() })
      end
    end)
  end)
end
