-- Checks that the includes of the given runtime files point down the layers only.
local LEVELS = {
  base = 1, store = 2, grid = 3, motion = 4, crowd = 4, nav = 4, track = 4, order = 5, world = 6, kernels = 6,
}

local faults = 0
for _, path in ipairs(arg) do
  local layer = path:match("^runtime/(%w+)/")
  for line in io.lines(path) do
    local other = line:match('^#include "(%w+)/')
    if LEVELS[layer] and LEVELS[other] and other ~= layer and LEVELS[other] >= LEVELS[layer] then
      io.stderr:write(("%s: %s/ may not include %s/\n"):format(path, layer, other))
      faults = faults + 1
    end
  end
end
os.exit(faults == 0 and 0 or 1)
