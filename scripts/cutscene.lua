-- A cutscene as a coroutine: one function that waits with `await` and `sleep`, and reads from top to bottom.
-- The price is that it cannot be copied. A load or a rollback starts it again, and `scene:exact()` says so.
--   wend view scripts/cutscene.lua
local scenario = {
  seconds = 25,
  view = { area = { x = -12, y = -7, width = 24, height = 14 }, colors = { knight = "cyan", troll = "green" } },
}

local function say(actor, line)
  actor.data.line = line
  actor.world:sleep(2)
  actor.data.line = nil
end

function scenario.play(world, knight, troll)
  knight:teleport(-10, 0) -- It sets its own stage, so starting again does no harm.
  troll:teleport(2, 5)
  knight.data.line, troll.data.line = nil, nil

  knight:move_to(-2, 0):await()
  troll:move_to(1, 0):await()
  say(troll, "Nobody crosses my bridge.")
  for _, side in ipairs { -3, 3 } do
    troll:move_to(1, side)
    knight:move_to(-2, side):await()
    world:sleep(0.5)
  end
  say(knight, "What bridge?")
  troll:move_to(2, 5):await()
  say(troll, "It was here yesterday.")
  world.data.has_crossed = knight:move_to(10, 0):await()
end

function scenario.setup(world)
  local knight = world:spawn { speed = 4, tags = "knight" }
  local troll = world:spawn { speed = 3, radius = 0.9, tags = "troll" }
  world:behave(scenario.play, knight, troll)
end

function scenario.draw(world, canvas)
  for actor in world:agents() do
    local x, y = canvas:position(actor)
    if actor.data.line then canvas:text(x, y - actor.radius - 0.6, actor.data.line, { size = 18 }) end
  end
end

return scenario
