-- The game that both networked examples play: players collect coins, and hounds chase them and knock the coins loose.
-- It knows nothing of networks. Its behaviours are steps and all that changes is in `data`, so it rolls back exactly.
local wend = require "wend"

local arena = { seconds = 60, view = { colors = { player = "cyan", hound = "red", coin = "yellow" } } }

local WIDTH, HEIGHT, MOST_COINS, HOUND_PATIENCE = 24, 16, 12, 3

local function spot(world) return 1 + (WIDTH - 2) * world:random(), 1 + (HEIGHT - 2) * world:random() end

function arena.level()
  local grid = wend.grid { width = WIDTH, height = HEIGHT }
  grid:fill(7, 4, 1, 8, wend.WALL)
  grid:fill(16, 4, 1, 8, wend.WALL)
  return grid
end

function arena.spawn_player(world, seat)
  return world:spawn { x = 9 + seat, y = 8, speed = 6, tags = "player", data = { coins = 0 } }
end

-- An input is a digit, laid out as on a keypad: 8 is up, 3 is down and right, and 5 lets go.
function arena.steer(player, input) player:steer((input - 1) % 3 - 1, 1 - math.floor((input - 1) / 3)) end

-- A player enters the game with its first input.
function arena.control(world, seat, input)
  local players = world.data.players
  players[seat] = players[seat] or arena.spawn_player(world, seat)
  arena.steer(players[seat], input)
end

function arena.prowl(hound)
  local x, y = hound:position()
  local prey = hound.world:find { x = x, y = y, radius = 6, tag = "player", sort = "distance", limit = 1 }[1]
  if not prey then return { hound:go_to(spot(hound.world)), 1 }, arena.prowl end
  local chase = hound:chase(prey, { within = 0.8 })
  return { chase, HOUND_PATIENCE }, arena.bite, chase, prey
end

function arena.bite(hound, chase, prey)
  hound:stop()
  if chase.status == "arrived" then
    prey:shove(2 * wend.cos(hound.heading), 2 * wend.sin(hound.heading))
    prey.data.coins = math.max(0, prey.data.coins - 1)
  end
  return 2, arena.prowl
end

function arena.drop_coin(world)
  local x, y = spot(world)
  if world:count("coin") < MOST_COINS then world:spawn { x = x, y = y, radius = 0.2, tags = "coin" } end
end

function arena.tick(world)
  for player in world:agents("player") do
    local x, y = player:position()
    for _, coin in ipairs(world:find { x = x, y = y, radius = 1, tag = "coin" }) do
      coin:despawn()
      player.data.coins = player.data.coins + 1
    end
  end
end

function arena.setup(world, params)
  world.grid, world.data.players = arena.level(), {}
  for n = 1, params.hounds or 2 do world:spawn { x = 2, y = n, speed = 4, tags = "hound" }:behave(arena.prowl) end
  world:every(0.4, arena.drop_coin)
end

return arena
