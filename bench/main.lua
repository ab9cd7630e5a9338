-- Runs the named scenes, or all: make bench SCENES="paths scripting"
local wend = require "wend"

local SCENES = {
  "town", "paths", "vehicles", "scripting", "smoothing", "routes", "ground", "crowds", "traffic",
  "snapshots", "rewind", "cliffs", "viewer",
}

print(("wend %s on %s. Medians of 5 interleaved runs; one thread unless stated."):format(
  wend.version, wend.world():stats().simd))
for _, name in ipairs(arg[1] and arg or SCENES) do require("bench." .. name) end
