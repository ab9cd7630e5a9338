-- What a game sees must not change by accident. A change that is meant to move agents differently pins new digests.
local contents_of = require "spec.support.contents_of"
local new_scene = require "spec.support.sample_scenes"
local new_trace = require "spec.support.trace"
local wend = require "wend"

describe("the pinned positions and events", function()
  for name, digests in pairs {
    open_ground = { "37 events, 253438325", "37 events, 107964003" },
    settings = { "41 events, 1779591738", "50 events, 750203716" },
    routes = { "103 events, 1977085371", "74 events, 1854492187" },
    steering = { "31 events, 204343806", "34 events, 1696411874" },
    crowd = { "39 events, 28690375", "42 events, 1252070469" },
    tracks_and_zones = { "55 events, 397907331", "49 events, 1480291495" },
    groups = { "62 events, 1284290253", "46 events, 1771730696" },
  } do
    it("are those of the scene " .. name, function()
      for seed, digest in ipairs(digests) do
        local world, before_tick = new_scene(name, seed)
        assert.equal(digest, new_trace(world):run(600, before_tick))
      end
    end)
  end

  for name, digest in pairs {
    version1 = "50 events, 1452117881",
    version2 = "31 events, 804847976",
    busy2 = "101 events, 549623954",
    edited2 = "89 events, 1079594093",
    version3 = "34 events, 475479670",
    busy3 = "104 events, 2041371310",
    edited3 = "92 events, 2071860059",
  } do
    it(("follow from %s.snapshot, and from a new snapshot of it"):format(name), function()
      local world = assert(wend.restore(contents_of(("spec/fixtures/%s.snapshot"):format(name))))
      local again = assert(wend.restore(world:snapshot()))
      assert.equal(digest, new_trace(world):run(1200))
      assert.equal(digest, new_trace(again):run(1200))
    end)
  end
end)
