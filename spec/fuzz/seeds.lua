-- Writes snapshots of small, busy worlds into a folder, for the fuzzer to start from.
local everything = require "spec.support.everything"

for seed = 1, 24 do
  local world = everything.new(seed, 3 + seed % 10)
  everything.play(world, 11 * seed)
  local file = assert(io.open(("%s/seed-%d"):format(arg[1], seed), "wb"))
  file:write(world:snapshot())
  file:close()
end
