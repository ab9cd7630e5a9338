local expect = require "spec.support.expect"
local new_client = require "spec.support.client"
local wend = require "wend"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 2
local HORIZON = 0.25

-- `outruns`: the world suddenly runs faster than the sender, which a prediction cannot tell from a silence at first.
local SPELLS = {
  ["a short pause"] = { 0.4, scale = 0 },
  ["a pause"] = { 3, scale = 0 },
  ["a long pause"] = { 30, scale = 0 },
  ["a crawl"] = { 8, scale = 0.01 },
  ["slow motion"] = { 4, scale = 0.1, keeps_up = true },
  ["half speed"] = { 4, scale = 0.5, keeps_up = true },
  ["a little more speed"] = { 4, scale = 1.2, keeps_up = true },
  ["fast-forward"] = { 4, scale = 4, keeps_up = true, outruns = true },
  ["a burst of speed"] = { 0.2, scale = 16, outruns = true },
  ["great speed"] = { 3, scale = 100, keeps_up = true, outruns = true },
  ["a long frame"] = { 0.5, frame = 0.5 },
  ["a stall"] = { 3, frame = 3 },
  ["a stall whose ticks are all run"] = { 3, frame = 3, max_dt = math.huge },
  ["two frames a second"] = { 4, frame = 0.5 },
  ["a pause of both ends"] = { 3, scale = 0, sender = 0 },
  ["slow motion of both ends"] = { 3, scale = 0.25, sender = 0.25 },
  ["a pause of the sender"] = { 3, sender = 0, outruns = true },
  ["slow motion of the sender"] = { 4, sender = 0.25, outruns = true },
  ["fast-forward of the sender"] = { 4, sender = 4, outruns = true },
}

local function expect_in_step(client, most)
  expect.that(math.abs(client:lag()) < most, "it is %.2f s behind", client:lag())
end

for _, mode in ipairs { "predict", "buffer" } do
  describe(("mode %s"):format(mode), function()
    for name, spell in pairs(SPELLS) do
      local function trial(options, most_back)
        options.mode, options.max_dt = mode, spell.max_dt
        local client = new_client(options)
        client:play(spell[1], spell)
        if spell.keeps_up then expect_in_step(client, 0.2) end
        client:play(2)
        expect_in_step(client, 0.15)
        most_back = mode == "buffer" and 1e-9 or spell.outruns and HORIZON + 1e-9 or most_back
        expect.that(client.back <= most_back, "it went back by %g s", client.back)
      end

      it("comes through " .. name .. " in step, without going back", function()
        trial({}, 1e-9)
        trial({ no_world = true, rate = 10 }, 1e-9)
        expect.for_seeds(SEEDS, function(_, seed)
          trial({ link = { latency = 0.06, jitter = 0.04, loss = 0.05, duplication = 0.05, seed = seed } }, 0.05)
        end)
      end)
    end

    it("stands still in a pause, takes every packet, and has caught up a second later", function()
      for _, seconds in ipairs { 1, 3, 60 } do
        local client = new_client { mode = mode }
        local shown, mirror = client.track:value(), client.world:spawn()
        mirror:mirror(client.track)
        client:play(seconds, { scale = 0 })
        assert.near(shown, client.track:value(), 1e-9)
        client:play(1)
        expect_in_step(client, 0.05)
        assert.same({ 0, (client.track:value()) }, { client.tracks.rejected, (mirror:position()) })
      end
    end)

    it("takes a pause in samples without a time for no speed", function()
      local client = new_client { mode = mode, untimed = true }
      client:play(3, { scale = 0 })
      client:play(2)
      expect_in_step(client, 0.05)
      assert.near(0, client.back, 1e-9)
    end)

    it("ends on the last sample if that came in a pause", function()
      local client = new_client { mode = mode }
      client:play(2, { scale = 0 })
      client.track:rest(1000 + client.sender_time, 77, 0)
      client.silent = true
      client:play(1.5)
      assert.same({ 77, 0 }, { client.track:value() })
    end)

    it("finds the sender again if the game's speed changed in a long silence", function()
      for _, scale in ipairs { 0.1, 16 } do
        local client = new_client { mode = mode }
        client:play(3, { scale = scale })
        client.silent = true
        client:play(20)
        client.silent = false
        client:play(3)
        expect_in_step(client, 0.05)
      end
    end)

    it("gives the pace as drift, and time and velocity in its own seconds", function()
      local client = new_client { mode = mode }
      client:play(8, { scale = 0.25 })
      local stats = client.tracks:stats()
      assert.near(3, stats.drift, 0.1)
      assert.near(client.world.time, stats.time, 1e-9)
      assert.near(1000 + client.sender_time - 0.06, stats.time + stats.offset, 0.1)
      assert.near(20, client.track:velocity(), 1)
    end)

    it("goes on alike from a snapshot taken at any moment of that", function()
      local client, twin = new_client { mode = mode }, new_client { mode = mode }
      for _, spell in ipairs { { scale = 0 }, {}, { scale = 0.2 }, { scale = 8 }, { frame = 0.5 }, {} } do
        for _ = 1, 10 do
          client:play(0.05, spell)
          twin:play(0.05, spell)
          local copy = assert(wend.restore(twin.world:snapshot()))
          assert(twin.world:restore(copy:snapshot()))
          assert.equal(client.world:hash(), twin.world:hash())
        end
      end
    end)
  end)
end

it("mode buffer keeps going forwards through any mix of spells, also from the start", function()
  expect.for_seeds(20 * SEEDS, function(dice, seed)
    local link = { latency = 0.08, jitter = 0.05, loss = 0.03, duplication = 0.05, reordering = 0.03, seed = seed }
    local rate, after = dice:pick { 5, 20, 60 }, dice:magnitude(0.1, 3)
    local client = new_client { mode = "buffer", link = link, rate = rate, after = after }
    for _ = 1, 5 do
      local spells = { { scale = 0 }, { scale = dice:magnitude(0.02, 30) }, { frame = dice:magnitude(0.05, 2) } }
      client:play(dice:magnitude(0.1, 5), dice:pick(spells))
    end
    client:play(5)
    expect_in_step(client, 0.3)
    expect.that(client.back < 0.05, "it went back by %g s", client.back)
  end)
end)

it("mode linear keeps to its formulas in the set's own time, whatever the sender's pace", function()
  local timed, untimed = new_client { mode = "linear" }, new_client { mode = "linear", untimed = true }
  for _, scale in ipairs { 0.25, 0, 2, 1 } do
    timed:play(2, { scale = scale })
    untimed:play(2, { scale = scale })
    assert.near(untimed.track:value(), timed.track:value(), 1e-6)
  end
end)
