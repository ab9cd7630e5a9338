-- How each example scenario is played in the specs of saves and rollbacks: small, but long enough to reach every step.
local wend = require "wend"

local function call(name, ...)
  local arguments = { ... }
  return function(scene) scene.script[name](scene.world, (table.unpack or unpack)(arguments)) end
end
local function key(name, kind) return call("input", { type = kind or "key", key = name }) end
local function right(kind, x, y, shift)
  return call("input", { type = kind, button = "right", x = x, y = y, shift = shift })
end

-- `input` is what the player does, by tick.
local plays = {
  ["scripts/boids.lua"] = { seconds = 20, params = { birds = 30 } },
  ["scripts/colony.lua"] = {
    seconds = 60, params = { haulers = 10 },
    input = { [200] = right("press", 50.5, 10.5), [900] = right("press", 37.5, 21.5, true) },
  },
  ["scripts/evacuation.lua"] = { seconds = 15, params = { people = 30 } },
  ["scripts/fast_forward.lua"] = { seconds = 15, params = { agents = 20 } },
  ["scripts/guards.lua"] = { seconds = 45 },
  ["scripts/keyboard.lua"] = {
    seconds = 10,
    input = { [10] = key "d", [70] = key "s", [100] = key("d", "key_release"), [300] = right("click", -9, -4) },
  },
  ["scripts/patrol.lua"] = { seconds = 15, params = { quiet = true } },
  ["scripts/rts.lua"] = {
    seconds = 25, params = { infantry = 4 },
    input = {
      [200] = call("input", { type = "key", key = "b", x = 35, y = 15 }), [300] = key "2",
      [310] = call("input", { type = "press", button = "right", x = 45, y = 30, shift = true, ctrl = true }),
      [1300] = key "s",
    },
  },
  ["scripts/smoothing.lua"] = { seconds = 6, input = { [100] = key "4" } },
  ["scripts/towers.lua"] = {
    seconds = 25, input = { [200] = right("click", 6.5, 10.5), [700] = right("click", 6.5, 7.5) },
  },
  ["scripts/warehouse.lua"] = { seconds = 30, params = { pickers = 12 } },
  ["examples/love/harvest.lua"] = {
    seconds = 25, input = { [100] = call("toggle_wall", 160, 120), [400] = call("hire", 100, 100) },
  },
  ["examples/network/arena.lua"] = {
    seconds = 15,
    input = { [30] = call("control", 1, 7), [200] = call("control", 2, 3), [500] = call("control", 1, 6) },
  },
}

for path, play in pairs(plays) do
  play.last_tick = 60 * play.seconds

  function play.start(save) return assert(wend.scenario(path, { params = play.params, from = save })) end

  function play.run(scene, last_tick)
    local world = scene.world
    while world.tick < last_tick do
      local act = play.input and play.input[world.tick]
      if act then act(scene) end
      world:step(play.input and 1 or last_tick - world.tick)
    end
    return scene
  end
end

return plays
