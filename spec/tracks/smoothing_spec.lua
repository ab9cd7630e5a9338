local expect = require "spec.support.expect"
local new_remote = require "spec.support.remote"
local wend = require "wend"

local MODES, BLENDED = { "predict", "buffer", "linear" }, { "predict", "buffer" }
local BAD_LINK = { latency = 0.08, jitter = 0.06, loss = 0.05 }

local function expect_speeds(shown, low, high)
  for i = 2, #shown do
    local speed = (shown[i] - shown[i - 1]) * 60
    expect.that(speed >= low and speed <= high, "speed %g in frame %d is not from %g to %g", speed, i, low, high)
  end
end

local function highest(values) return math.max((table.unpack or unpack)(values)) end

describe("mode linear", function()
  local function shown_after(references, gaps)
    local tracks, shown = wend.tracks { dims = 1, mode = "linear" }, {}
    local track = tracks:add(0)
    for i, reference in ipairs(references) do
      tracks:update(gaps[i] or 0.1)
      track:update_ref(reference)
      shown[i] = math.floor(track:value() * 1e9 + 0.5) / 1e9
    end
    return shown
  end

  it("overshoots a stop, and comes back", function()
    assert.same({ 0, 2, 3, 4, 3, 3 }, shown_after({ 1, 2, 3, 3, 3, 3 }, {}))
  end)

  it("rides out a lost reference", function()
    assert.same({ 0, 2, 3, 5, 6, 7 }, shown_after({ 1, 2, 3, 5, 6, 7 }, { [4] = 0.2 }))
  end)

  it("matches a plain model of its formulas", function()
    expect.for_seeds(30, function(dice)
      local snap = dice:pick { 30, 5000 }
      local tracks = wend.tracks { dims = 1, mode = "linear", snap = snap }
      local track, x, g, p, t = tracks:add(1), 1, 0, 1, 0
      local function update_ref(r)
        local gap = 2 * r - p - x
        if t < 0.0001 or math.abs(gap) >= snap then x, g = r, 0 else g = gap / t end
        p, t = r, 0
      end
      for _ = 1, 200 do
        local action, r = dice:whole(1, 10), dice:between(-20, 20)
        if action <= 6 then
          local dt = dice:chance(0.1) and 0.00003 or dice:between(0.01, 0.1)
          tracks:update(dt)
          x, t = x + g * dt, t + dt
        elseif action <= 8 then
          track:update_ref(r)
          update_ref(r)
        elseif action == 9 then
          track:set(r)
          track:notify_overwrite()
          update_ref(r)
        else
          track:set(r)
          track:reinit()
          x, g, p, t = r, 0, r, 0
        end
        expect.that(math.abs(track:value() - x) < 1e-7 * (1 + math.abs(x)), "shows %g, not %g", track:value(), x)
        expect.that(math.abs(track:velocity() - g) < 1e-7 * (1 + math.abs(g)), "the slope is not %g", g)
      end
    end)
  end)
end)

describe("a bound", function()
  for name, truth in pairs {
    ["a lift that slows"] = function(t) return 10 - 10 * math.max(0, 1 - t / 1.5) ^ 2 end,
    ["an item that falls"] = function(t) return math.min(10, 5 * t * t) end,
    ["a door wing that meets the other"] = function(t) return math.min(10, 7 * t) end,
  } do
    it("holds " .. name .. ", which linear alone overshoots", function()
      assert.is_true(highest(new_remote { mode = "linear", truth = truth, link = BAD_LINK }:play(3)) > 10.01)
      for _, mode in ipairs(MODES) do
        local remote = new_remote { mode = mode, truth = truth, link = BAD_LINK }
        remote.track:bound(1, nil, 10)
        assert.equal(10, highest(remote:play(3)))
      end
    end)
  end
end)

describe("a jump", function()
  it("shows no value in between, whatever comes late or twice", function()
    expect.for_seeds(9, function(_, seed)
      local tracks = wend.tracks { dims = 1, mode = MODES[seed % 3 + 1] }
      local track, jump_at = tracks:add(0), ({ 0, 3, 60 })[math.ceil(seed / 3)]
      for frame = 0, 150 do
        local time = frame / 60
        if frame == jump_at or frame == jump_at + 8 then track:jump(jump_at / 60, 500) end
        if frame == jump_at + 1 then track:push((jump_at - 1) / 60, 0) end
        if frame % 3 == 0 and frame ~= jump_at then track:push(time, frame < jump_at and 0 or 500) end
        tracks:update(1 / 60)
        expect.that(track:value() == 0 or track:value() == 500, "shows %g", track:value())
      end
      assert.equal(500, track:value())
    end)
  end)
end)

for _, mode in ipairs(BLENDED) do
  describe("mode " .. mode, function()
    it("blends over a gap of 2 s at speed 21", function()
      local remote = new_remote { mode = mode, truth = function(t) return 21 * t end }
      remote:play(2)
      remote.silent = true
      local before = remote:play(2)
      remote.silent = false
      local shown = remote:play(2)
      table.insert(shown, 1, before[#before])
      expect_speeds(shown, 0, 0.2 * 42 * 60) -- No frame makes up over a fifth of the gap.
      expect_speeds(remote:play(1), 19, 23)
    end)

    for order, push_first in pairs { ["update, then push"] = false, ["push, then update"] = true } do
      it("is smooth within 2 s of five seconds at 1 fps: " .. order, function()
        for _, warm_up in ipairs { 0, 3 } do
          local remote = new_remote { mode = mode, push_first = push_first }
          remote:play(warm_up)
          remote:play(5, 1)
          remote:play(2)
          expect_speeds(remote:play(2), 4, 6)
        end
      end)
    end

    it("is smooth at 240 samples a second, some with equal times, around 1.8e9", function()
      local function clock(time) return 1.8e9 + math.floor(time * 200) / 200 end
      local remote = new_remote { mode = mode, rate = 240, clock = clock }
      remote:play(2)
      expect_speeds(remote:play(3), 3.5, 6.5)
    end)

    it("turns 2 degrees through 0, from 1 to 359", function()
      local tracks = wend.tracks { dims = 1, mode = mode, angles = { 1 } }
      local track = tracks:add(math.rad(1))
      track:push(0, math.rad(1))
      for frame = 1, 90 do
        if frame == 3 then track:rest(0.05, math.rad(359)) end
        tracks:update(1 / 60)
        expect.that(math.cos(track:value()) >= math.cos(math.rad(1.001)), "shows %g", math.deg(track:value()))
      end
      assert.equal(math.rad(359), track:value())
    end)

    it("settles on the last sample after a silence", function()
      local remote = new_remote { mode = mode }
      remote:play(2.01)
      remote.silent = true
      assert.is_true(highest(remote:play(2)) <= 10 + 5 * 0.26)
      assert.same({ 10, 0 }, { remote.track:value(), remote.track:velocity() })
    end)
  end)
end

describe("mode buffer, at 15 samples a second, 80 +- 60 ms and 5% loss", function()
  it("does not go backwards when its first packets overtake each other", function()
    expect.for_seeds(100, function(_, seed)
      local link = { latency = 0.08, jitter = 0.06, loss = 0.05, seed = seed }
      expect_speeds(new_remote { mode = "buffer", rate = 15, link = link }:play(1), 0, math.huge)
    end)
  end)

  it("never goes backwards, and keeps its speed within 20% on 99% of frames", function()
    expect.for_seeds(5, function(_, seed)
      local link = { latency = 0.08, jitter = 0.06, loss = 0.05, seed = seed }
      local remote = new_remote { mode = "buffer", rate = 15, link = link }
      expect_speeds(remote:play(1), 0, math.huge)
      local shown, uneven = remote:play(60), 0
      expect_speeds(shown, 0, math.huge)
      for i = 2, #shown do
        if math.abs((shown[i] - shown[i - 1]) * 60 - 5) > 1 then uneven = uneven + 1 end
      end
      expect.that(uneven <= 0.01 * #shown, "%d uneven frames", uneven)
    end)
  end)
end)

describe("under any order of delivery, duplication, loss or silence", function()
  it("the value is finite and in bounds, and predict and buffer end on the last sample", function()
    expect.for_seeds(600, function(dice, seed)
      local mode, step = MODES[seed % 3 + 1], dice:pick { 1 / 240, 0.05, 0.1 }
      local tracks = wend.tracks { mode = mode, dims = 2 }
      local track, packets, spread = tracks:add(0, 0), {}, dice:pick { 0, 0.2, 1, 100 }
      track:bound(1, -5, 5)
      for i = 1, dice:whole(1, 50) do
        local sample = { 1.8e9 + i * step, dice:between(-5, 5), dice:between(-1e6, 1e6) }
        local verb = dice:chance(0.8) and "push" or dice:pick { "jump", "rest" }
        for _ = 1, i == 1 and 1 or dice:whole(0, 2) do
          packets[#packets + 1] = { due = i * step + dice:between(0, spread) + #packets * 1e-9, verb = verb, sample }
        end
      end
      table.sort(packets, function(a, b) return a.due < b.due end)
      local function pass(dt)
        tracks:update(dt)
        local x, y = track:value()
        local vx, vy = track:velocity()
        expect.that(x >= -5 and x <= 5 and (y + vx + vy) * 0 == 0, "shows %g, %g", x, y)
      end
      local last = packets[1][1]
      for _, packet in ipairs(packets) do
        local sample = packet[1]
        track[packet.verb](track, sample[1], sample[2], sample[3])
        if sample[1] > last[1] then last = sample end
        if dice:chance(0.7) then pass(dice:chance(0.02) and 2 or dice:between(0, 2 * step)) end
      end
      for _ = 1, 60 do pass(0.25) end
      if mode ~= "linear" then assert.same({ last[2], last[3] }, { track:value() }) end
    end)
  end)
end)
