-- Steer an agent with WASD or the arrows, and collect the coins. Shift sprints; a right click walks to the pointer.
--   wend view scripts/keyboard.lua
local scenario = {
  view = { area = { x = -16, y = -9, width = 32, height = 18 }, colors = { player = "cyan" }, trails = true },
}

local WALK, SPRINT, COIN_RADIUS = 7, 13, 0.35
local DIRECTIONS = {
  w = { 0, -1 }, a = { -1, 0 }, s = { 0, 1 }, d = { 1, 0 },
  up = { 0, -1 }, left = { -1, 0 }, down = { 0, 1 }, right = { 1, 0 },
}

local function new_coin(world) return { x = world:random(-14, 14), y = world:random(-7, 7) } end

function scenario.setup(world)
  local player = world:spawn { speed = WALK, accel = 5, radius = 0.6, tags = "player" }
  world.data = { player = player, held = {}, coins = {}, score = 0 }
  for i = 1, 8 do world.data.coins[i] = new_coin(world) end
  world:every(0.05, scenario.collect)
end

function scenario.collect(world)
  local data = world.data
  local x, y = data.player:position()
  for i, coin in ipairs(data.coins) do
    if (coin.x - x) ^ 2 + (coin.y - y) ^ 2 < (data.player.radius + COIN_RADIUS) ^ 2 then
      data.coins[i], data.score = new_coin(world), data.score + 1
    end
  end
end

function scenario.input(world, event)
  local player, held = world.data.player, world.data.held
  if event.type == "click" and event.button == "right" then player:move_to(event.x, event.y) end
  if not event.key then return end
  player.speed = event.shift and SPRINT or WALK
  if not DIRECTIONS[event.key] then return end
  held[event.key] = event.type == "key" or nil
  local dx, dy = 0, 0
  for key in pairs(held) do dx, dy = dx + DIRECTIONS[key][1], dy + DIRECTIONS[key][2] end
  player:steer(dx, dy) -- Like a joystick: a diagonal is no faster, and 0, 0 brakes.
end

function scenario.draw(world, canvas)
  for _, coin in ipairs(world.data.coins) do
    canvas:circle(coin.x, coin.y, COIN_RADIUS * 1.7, { color = "#f2e26618", fill = true })
    canvas:circle(coin.x, coin.y, COIN_RADIUS, { color = "yellow", fill = true })
    canvas:circle(coin.x, coin.y, COIN_RADIUS * 0.6, "#a8922a")
  end
  canvas:screen_text(16, 16, ("Coins: %d"):format(world.data.score), { color = "yellow", size = 20 })
  canvas:screen_text(16, 46, "WASD or arrows steer, Shift sprints, a right click walks there", "grey")
end

return scenario
