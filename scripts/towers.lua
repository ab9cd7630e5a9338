-- Tower defence: waves of creeps share one path, and each tower shoots the one in range that is nearest the exit.
-- A right click builds a tower.
--   wend view scripts/towers.lua
local wend = require "wend"

local scenario = {
  seconds = 90,
  view = { area = { x = -2, y = -2, width = 48, height = 26 }, colors = { grunt = "red", runner = "yellow" } },
}

local CORNERS = { { 0, 4 }, { 12, 4 }, { 12, 18 }, { 23, 18 }, { 23, 6 }, { 34, 6 }, { 34, 17 }, { 43, 17 } }
local ROAD = wend.path(CORNERS)
local KINDS = { grunt = { speed = 2.6, radius = 0.55, hp = 4 }, runner = { speed = 4.5, radius = 0.4, hp = 2 } }
local RANGE, RELOAD, FLASH, PRICE = 5.5, 0.45, 0.15, 10

function scenario.send_creep(world, name, wave)
  local kind = KINDS[name]
  local hp = kind.hp + wave
  local creep = world:spawn {
    x = CORNERS[1][1], y = CORNERS[1][2], speed = kind.speed, radius = kind.radius, tags = name,
    data = { hp = hp, full_hp = hp },
  }
  creep:follow(ROAD, { corner = 0.6 })
end

function scenario.send_wave(world)
  local wave = world.data.wave + 1
  for i = 1, 8 + 2 * wave do world:after(0.6 * i, scenario.send_creep, i % 4 == 0 and "runner" or "grunt", wave) end
  world.data.wave = wave
  return scenario.wait_for_wave
end

function scenario.wait_for_wave(world)
  world:sleep(14)
  return scenario.send_wave
end

function scenario.shoot(world, tower)
  local target = world:find { x = tower.x, y = tower.y, radius = RANGE, sort = "remaining", limit = 1 }[1]
  if not target then return end
  tower.shot_at, tower.aim_x, tower.aim_y = world.time, target:position()
  target.data.hp = target.data.hp - 1
  if target.data.hp > 0 then return end
  target:despawn()
  world.data.gold = world.data.gold + 1
end

function scenario.on_arrive(creep)
  creep.world.data.leaked = creep.world.data.leaked + 1
  creep:despawn()
end

local function build(world, x, y)
  local tower = { x = x, y = y }
  table.insert(world.data.towers, tower)
  world:every(RELOAD, scenario.shoot, tower)
end

function scenario.setup(world)
  world.data = { wave = 0, gold = PRICE, leaked = 0, towers = {} }
  build(world, 15.5, 14.5)
  build(world, 26.5, 9.5)
  build(world, 37.5, 13.5)
  world:behave(scenario.send_wave)
end

function scenario.input(world, event)
  if event.type == "click" and event.button == "right" and world.data.gold >= PRICE then
    world.data.gold = world.data.gold - PRICE
    build(world, event.x, event.y)
  end
end

function scenario.draw(world, canvas)
  local data, gate = world.data, CORNERS[#CORNERS]
  for i = 2, #CORNERS do
    canvas:line(CORNERS[i - 1][1], CORNERS[i - 1][2], CORNERS[i][1], CORNERS[i][2], { color = "#2b3140", width = 2.2 })
  end
  canvas:circle(gate[1], gate[2], 1.5, { color = "#27503a", fill = true })
  canvas:circle(gate[1], gate[2], 1.5, "green")
  for _, tower in ipairs(data.towers) do
    canvas:circle(tower.x, tower.y, RANGE, { color = "#5cb8ff0e", fill = true })
    canvas:circle(tower.x, tower.y, RANGE, "#5cb8ff38")
    canvas:rectangle(tower.x - 0.7, tower.y - 0.7, 1.4, 1.4, { color = "blue", fill = true, corner = 0.3 })
    canvas:circle(tower.x, tower.y, 0.35, { color = "#173450", fill = true })
    if tower.shot_at and world.time - tower.shot_at < FLASH then
      canvas:line(tower.x, tower.y, tower.aim_x, tower.aim_y, { color = "#d6eeff", width = 0.1 })
    end
  end
  canvas:agents() -- Health bars lie over them.
  for creep in world:agents() do
    local x, y = canvas:position(creep)
    canvas:rectangle(x - 0.5, y - 0.9, 1, 0.14, { color = "#000a", fill = true })
    canvas:rectangle(x - 0.5, y - 0.9, creep.data.hp / creep.data.full_hp, 0.14, { color = "green", fill = true })
  end
  canvas:screen_text(16, 16, ("Wave %d    %d gold    %d got through"):format(data.wave, data.gold, data.leaked),
    { size = 18 })
  canvas:screen_text(16, 42, ("A right click builds a tower for %d gold"):format(PRICE), "grey")
end

function scenario.finish(world)
  print(("%d waves, and %d creeps got through"):format(world.data.wave, world.data.leaked))
end

return scenario
