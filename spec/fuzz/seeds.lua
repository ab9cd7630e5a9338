-- Writes snapshots of small, busy worlds into a folder, for the fuzzer to start from.
local contents_of = require "spec.support.contents_of"
local everything = require "spec.support.everything"

local function write(name, snapshot)
  local file = assert(io.open(("%s/seed-%s"):format(arg[1], name), "wb"))
  file:write(snapshot)
  file:close()
end

for seed = 1, 24 do
  local world = everything.new(seed, 3 + seed % 10)
  everything.play(world, 11 * seed)
  write(seed, world:snapshot())
end
for _, name in ipairs { "version1", "version2", "edited2", "edited3" } do
  write(name, contents_of(("spec/fixtures/%s.snapshot"):format(name)))
end
