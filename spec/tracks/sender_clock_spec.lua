local expect = require "spec.support.expect"
local new_remote = require "spec.support.remote"

-- At speed 5: it moves evenly, and trails the truth by no more than the latency and a fair delay.
local function expect_on_course(remote)
  local shown = remote:play(1)
  for i = 2, #shown do
    local speed = (shown[i] - shown[i - 1]) * 60
    expect.that(math.abs(speed - 5) < 1, "the speed is %g", speed)
  end
  local behind = remote:lag() / 5 - remote.link.latency
  expect.that(behind > -0.05 and behind < (remote.tracks.mode == "buffer" and 0.3 or 0.05), "%g s behind", behind)
end

for _, mode in ipairs { "predict", "buffer", "linear" } do
  for order, push_first in pairs { ["update, then push"] = false, ["push, then update"] = true } do
    local function start(options)
      options = options or {}
      options.mode, options.push_first = mode, push_first
      return new_remote(options)
    end

    describe(("mode %s (%s)"):format(mode, order), function()
      it("rejects and counts a NaN, an infinity or a wild time, and shows what it would have", function()
        local clean, spoiled, count = start(), start(), 0
        assert.same(clean:play(1), spoiled:play(1))
        for _, bad in ipairs { 0 / 0, math.huge, -math.huge, 1e300, -1e12, 1e12 } do
          local track, now = spoiled.track, 1000 + spoiled.link.time
          for _, verb in ipairs { "push", "jump", "rest" } do
            assert.is_false(track[verb](track, bad, 77) or track[verb](track, now, bad))
          end
          assert.is_false(track:update_ref(bad) or track:push(now + 30, 77) or track:push(0, 77))
          count = count + 9
          assert.same(clean:play(0.2), spoiled:play(0.2))
        end
        assert.equal(count, spoiled.tracks.rejected)
        assert.equal(clean.tracks:stats().offset, spoiled.tracks:stats().offset)
      end)

      it("recovers from a stamp that it could not know was wild: the first, an early one, or a near one", function()
        for _, after in ipairs { 0, 0.2, 3 } do
          for _, off in ipairs { 1e12, 3600, 15, 4, 1.2, -1.2, -4, -15, -1e9 } do
            local remote = start()
            remote:play(after)
            remote.track:push(1000 + after + off, 5 * after)
            remote:play(after == 3 and 0.6 or 3)
            local passed, problem = pcall(expect_on_course, remote)
            expect.that(passed, "off by %g after %g s: %s", off, after, tostring(problem))
          end
        end
      end)

      it("follows a sender that starts its clock again", function()
        for _, step in ipairs { -1003, -10, -3, -1, 1, 3, 1.8e9 } do
          local remote = start()
          remote:play(3)
          remote.clock = function(time) return 1000 + time + step end
          remote:play(3)
          local passed, problem = pcall(expect_on_course, remote)
          expect.that(passed, "a step of %g: %s", step, tostring(problem))
        end
      end)

      it("measures drift, and keeps up with it", function()
        for _, drift in ipairs { -0.01, 0.001, 0.01 } do
          local remote = start { clock = function(time) return time * (1 + drift) end }
          remote:play(60)
          assert.near(drift, remote.tracks:stats().drift, 0.001)
          expect_on_course(remote)
        end
      end)

      it("follows a step in latency", function()
        local remote = start()
        for _, latency in ipairs { 0.06, 0.4, 0.06, 1, 0.1 } do
          remote.link.latency = latency
          remote:play(4)
          expect_on_course(remote)
          assert.near(1000 - latency, remote.tracks:stats().offset, 0.04)
        end
      end)

      it("takes the whole backlog of a long stall", function()
        local remote = start()
        remote:play(2)
        remote:play(10, 0.1)
        assert.equal(0, remote.tracks.rejected)
        remote:play(2)
        expect_on_course(remote)
      end)

      it("measures jitter and the interval, also after two samples of nearly one time", function()
        local remote = start { link = { latency = 0.1, jitter = 0.03 }, rate = 10 }
        remote.track:push(999.9, 0)
        remote.track:push(999.9 + 1e-9, 0)
        remote:play(10)
        assert.near(0.03 / math.sqrt(3), remote.tracks:stats().jitter, 0.007)
        assert.near(0.1, remote.tracks:stats().interval, 0.01)
      end)
    end)
  end
end
