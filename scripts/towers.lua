-- A mazing game: towers are walls, so they make the creeps' way longer, but none may close it.
-- Each tower shoots the creep in range that is nearest the exit. A right click builds a tower, or sells one.
--   wend view scripts/towers.lua
local wend = require "wend"

local scenario = {
  seconds = 90,
  view = {
    area = { x = -1, y = -2.5, width = 30, height = 16.5 },
    colors = { grunt = "red", runner = "yellow" },
    terrains = { tower = "blue", bog = "#e89a4a" },
    grid = false,
  },
}

local ENTRANCE, EXIT = { x = 0.5, y = 6.5 }, { x = 27.5, y = 6.5 }
local KINDS = { grunt = { speed = 1.8, hp = 5 }, runner = { speed = 3, hp = 3 } }
local RADIUS, RANGE, RELOAD, FLASH, PRICE = 0.33, 2.6, 0.9, 0.15, 3

function scenario.send_creep(world, name, wave)
  local hp = KINDS[name].hp + 3 * wave
  local creep = world:spawn {
    x = ENTRANCE.x, y = ENTRANCE.y, speed = KINDS[name].speed, radius = RADIUS, tags = name,
    data = { hp = hp, full_hp = hp },
  }
  creep:go_to(EXIT.x, EXIT.y) -- It finds a new way by itself when a tower comes or goes.
end

function scenario.send_wave(world)
  local wave = world.data.wave + 1
  for i = 1, 8 + 2 * wave do world:after(0.6 * i, scenario.send_creep, i % 4 == 0 and "runner" or "grunt", wave) end
  world.data.wave = wave
  return 14, scenario.send_wave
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

-- `blocked` asks as if the tower stood already, and changes nothing.
local function why_not_build(world, i, j)
  local grid, with_tower = world.grid, { radius = RADIUS, blocked = { i = i, j = j } }
  if grid:get(i, j) ~= 1 then return "A tower needs firm, open ground" end
  if world.data.gold < PRICE then return "Not enough gold" end
  if not grid:reachable(ENTRANCE.x, ENTRANCE.y, EXIT.x, EXIT.y, with_tower) then return "That would block the way" end
  if world:find({ x = i - RADIUS, y = j - RADIUS, width = 1 + 2 * RADIUS, height = 1 + 2 * RADIUS })[1] then
    return "A creep is in the way"
  end
  for creep in world:agents() do
    local x, y = creep:position()
    if not grid:reachable(x, y, EXIT.x, EXIT.y, with_tower) then return "That would shut a creep in" end
  end
end

local function build(world, i, j)
  local tower = { i = i, j = j, x = i + 0.5, y = j + 0.5 }
  tower.timer = world:every(RELOAD, scenario.shoot, tower)
  table.insert(world.data.towers, tower)
  world.grid:set(i, j, "tower")
  world.data.gold = world.data.gold - PRICE
end

local function sell(world, index)
  local tower = table.remove(world.data.towers, index)
  tower.timer:cancel()
  world.grid:set(tower.i, tower.j, 1)
  world.data.gold = world.data.gold + PRICE
end

function scenario.setup(world)
  local grid = wend.grid { width = 28, height = 13 }
  grid:terrain("tower", wend.WALL)
  grid:terrain("bog", 2.5)
  grid:fill(6, 0, 1, 7, wend.WALL)
  grid:fill(13, 6, 1, 7, wend.WALL)
  grid:fill(20, 0, 1, 7, wend.WALL)
  grid:fill(15, 5, 4, 4, "bog")
  world.grid, world.data = grid, { wave = 0, gold = 20 * PRICE, leaked = 0, towers = {} }
  for step = 0, 2 do
    build(world, 6, 7 + step)
    build(world, 13, 5 - step)
    build(world, 20, 7 + step)
  end
  world:behave(scenario.send_wave)
end

function scenario.input(world, event)
  if event.type ~= "click" or event.button ~= "right" then return end
  local i, j = world.grid:to_cell(event.x, event.y)
  world.data.refusal = nil
  for index, tower in ipairs(world.data.towers) do
    if tower.i == i and tower.j == j then return sell(world, index) end
  end
  local reason = why_not_build(world, i, j)
  if reason then world.data.refusal = { i = i, j = j, reason = reason, at = world.time } else build(world, i, j) end
end

function scenario.draw(world, canvas)
  local data = world.data
  local way = world.grid:find_path(ENTRANCE.x, ENTRANCE.y, EXIT.x, EXIT.y, { radius = RADIUS, fast = true })
  for at = 2, #way do
    canvas:line(way[at - 1][1], way[at - 1][2], way[at][1], way[at][2], { color = "#2b3140", width = 0.3 })
  end
  canvas:circle(ENTRANCE.x, ENTRANCE.y, 0.45, "red")
  canvas:circle(EXIT.x, EXIT.y, 0.45, "green")
  for _, tower in ipairs(data.towers) do
    canvas:circle(tower.x, tower.y, RANGE, { color = "#5cb8ff07", fill = true })
    canvas:circle(tower.x, tower.y, 0.28, { color = "#173450", fill = true })
    if tower.shot_at and world.time - tower.shot_at < FLASH then
      canvas:line(tower.x, tower.y, tower.aim_x, tower.aim_y, { color = "#d6eeff", width = 0.06 })
    end
  end
  canvas:agents() -- Health bars lie over them.
  for creep in world:agents() do
    local health, x, y = creep.data.hp / creep.data.full_hp, canvas:position(creep)
    canvas:rectangle(x - 0.35, y - 0.55, 0.7, 0.1, { color = "#000a", fill = true })
    canvas:rectangle(x - 0.35, y - 0.55, 0.7 * health, 0.1, { color = "green", fill = true })
  end
  if data.refusal and world.time - data.refusal.at < 2 then
    canvas:rectangle(data.refusal.i, data.refusal.j, 1, 1, "red")
    canvas:text(data.refusal.i + 0.5, data.refusal.j - 0.4, data.refusal.reason, "red")
  end
  canvas:screen_text(16, 16, ("Wave %d    %d gold    %d got through"):format(data.wave, data.gold, data.leaked),
    { size = 18 })
  canvas:screen_text(16, 42, ("A right click builds a tower for %d gold, or sells one"):format(PRICE), "grey")
end

function scenario.finish(world)
  print(("%d waves, and %d creeps got through"):format(world.data.wave, world.data.leaked))
end

return scenario
