-- What a game sees must not change by accident. A change that is meant to move agents differently pins new digests.
local contents_of = require "spec.support.contents_of"
local new_scene = require "spec.support.sample_scenes"
local new_trace = require "spec.support.trace"
local wend = require "wend"

describe("the pinned positions and events", function()
  for name, digests in pairs {
    open_ground = { "37 events, 253438325", "37 events, 107964003" },
    settings = { "41 events, 725103086", "50 events, 113423156" },
    routes = { "103 events, 1255450096", "74 events, 2024641880" },
    steering = { "31 events, 125811998", "34 events, 1696411874" },
    crowd = { "40 events, 553872113", "43 events, 248369313" },
    tracks_and_zones = { "55 events, 397907331", "49 events, 1480291495" },
    groups = { "62 events, 1459607585", "46 events, 1249695151" },
  } do
    it("are those of the scene " .. name, function()
      for seed, digest in ipairs(digests) do
        local world, before_tick = new_scene(name, seed)
        assert.equal(digest, new_trace(world):run(600, before_tick))
      end
    end)
  end

  for name, digest in pairs {
    version1 = "51 events, 1856944622",
    version2 = "31 events, 2031921471",
    busy2 = "95 events, 1742556723",
    edited2 = "83 events, 2001219469",
    version3 = "17 events, 1063701186",
    busy3 = "97 events, 1967411567",
    edited3 = "84 events, 140500194",
  } do
    it(("follow from %s.snapshot, and from a new snapshot of it"):format(name), function()
      local world = assert(wend.restore(contents_of(("spec/fixtures/%s.snapshot"):format(name))))
      local again = assert(wend.restore(world:snapshot()))
      assert.equal(digest, new_trace(world):run(1200))
      assert.equal(digest, new_trace(again):run(1200))
    end)
  end
end)
