-- Scene "viewer": building a frame of 100,000 moving agents, up to where SDL takes the batches.
local measure = require "bench.measure"
local wend = require "wend"

local AGENTS, FRAMES, SIDE, WIDTH, HEIGHT = 100000, 20, 400, 1920, 1080

measure.heading("viewer: a frame of 100,000 moving agents at 1920 x 1080, before SDL draws it")
local built, sdl = pcall(require, "wend.sdl")
if not built then return print("  not measured: the viewer was not built") end

local world = wend.world { agent = { speed = 4 } }
local function anywhere() return world:random() * SIDE * WIDTH / HEIGHT, world:random() * SIDE end
for i = 1, AGENTS do
  local x, y = anywhere()
  world:spawn { x = x, y = y, tags = i % 2 == 0 and "red" or "blue" }:move_to(anywhere())
end
world:run(1)
local screen = assert(sdl.picture(WIDTH, HEIGHT))

local function frames(zoom, radius, colors, least_in_view)
  return function()
    for agent in world:agents() do agent.radius = radius end
    screen:look(0, 0, zoom * HEIGHT / SIDE)
    local times = {}
    for frame = 1, FRAMES do
      world:update(1 / 144)
      local start = wend.now()
      local _, in_view = screen:gather(world, colors)
      times[frame] = (wend.now() - start) * 1000
      assert(in_view >= least_in_view, "too few agents are in view")
    end
    return measure.median(times)
  end
end

local got = measure.interleaved {
  dots = frames(1, 0.4, {}, AGENTS),
  discs = frames(1, 1.2, {}, AGENTS),
  chosen = frames(1, 0.4, { red = 0xFF0000FF, blue = 0x0000FFFF }, AGENTS),
  close = frames(8, 0.4, {}, 100),
}
measure.goal("all in view, as dots", got.dots, "ms", "at most", 8)
measure.goal("all in view, as dots in the scenario's colours", got.chosen, "ms", "at most", 8)
measure.goal("all in view, as discs with headings", got.discs, "ms", "at most", 8)
measure.goal("zoomed in 8 times", got.close, "ms", "at most", 8)
screen:close()
world:close()
