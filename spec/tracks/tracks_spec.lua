local expect = require "spec.support.expect"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local MODES = { "predict", "buffer", "linear" }

describe("wend.tracks", function()
  it("has two dimensions and predicts, by default", function()
    local tracks = wend.tracks()
    local track = tracks:add()
    assert.same({ 2, "predict", 0, 0, 1 }, { tracks.dims, tracks.mode, tracks.delay, tracks.rejected, tracks:count() })
    assert.same({ 1, 0, 0 }, { track.id, track:value() })
    assert.equal("tracks (predict), track 1", tostring(tracks) .. ", " .. tostring(track))
  end)

  it("names a bad option", function()
    for cause, options in pairs {
      dims = { dims = 5 }, predict = { mode = "predikt" }, horizon = { horizon = -1 }, delay = { delay = -1 },
      snap = { snap = 0 }, ["dimension 3"] = { angles = { 3 } }, angles = { angels = {} },
    } do
      assert.error_matches(function() wend.tracks(options) end, cause)
    end
  end)

  it("names a bad call", function()
    local tracks = wend.tracks()
    local track, removed = tracks:add(1, 2), tracks:add()
    removed:remove()
    for cause, call in pairs {
      ["value 2"] = function() track:push(0, 1) end,
      ["too many values"] = function() tracks:add(1, 2, 3) end,
      ["time"] = function() track:jump(nil, 1, 2) end,
      ["finite"] = function() track:set(0 / 0, 0) end,
      ["dt"] = function() tracks:update(-1) end,
      ["no such dimension"] = function() track:bound(3, 0, 1) end,
      ["low"] = function() track:bound(1, 2, 1) end,
      ["set"] = function() track:notify_overwrite() end,
      ["removed"] = function() removed:value() end,
      ["expected a track"] = function() track.value() end,
      ["read%-only"] = function() tracks.delay = 1 end,
      ["2 numbers"] = function() tracks:push(0, { 1 }) end,
      ["out"] = function() tracks:read(1) end,
    } do
      assert.error_matches(call, cause)
    end
    assert.same({ 1, 2 }, tracks:read())
    tracks:close()
    tracks:close()
    assert.error_matches(function() track:value() end, "closed")
  end)

  it("keeps a fixed delay, and a horizon", function()
    local late, bold = wend.tracks { dims = 1, mode = "buffer", delay = 2 }, wend.tracks { dims = 1, horizon = 1 }
    local past, future = late:add(), bold:add()
    for i = 1, 100 do
      past:push(i / 20, i / 20)
      future:push(i / 20, i / 20)
      late:update(i < 100 and 0.05 or 0.9)
      bold:update(i < 100 and 0.05 or 0.9)
    end
    assert.equal(2, late.delay)
    expect.near_point(3.9, 5.9, 0.01, past:value(), future:value())
    expect.near_point(1, 1, 0.01, past:velocity(), future:velocity())
  end)

  it("takes a packet by id, and counts unknown ids and bad values as rejected", function()
    local tracks = wend.tracks { dims = 1 }
    local _, gone, _ = tracks:add(), tracks:add(), tracks:add()
    gone:remove()
    assert.equal(2, tracks:push(0, { 1, 2 }))
    assert.equal(1, tracks:push(0.1, { 7, 8, 9, 0 / 0 }, { 3, 2, 0.5, 1 }))
    tracks:update(2)
    assert.same({ { 1, 7 }, 2 }, { tracks:read { 0, 0, 0, 0 } })
    assert.same({ 3, 3 }, { tracks:stats().accepted, tracks.rejected })
  end)

  it("gives the same bits on every back end and on the other VM", function()
    local code = [[
      local dice = require "spec.support.dice" (1)
      for _, mode in ipairs { "predict", "buffer", "linear" } do
        local tracks, packet = require("wend").tracks { mode = mode, dims = 3, angles = { 3 } }, {}
        for _ = 1, 11 do tracks:add():bound(1, -1, 2) end
        for frame = 1, 30 do
          for i = 1, 33 do packet[i] = dice:between(-3, 3) end
          tracks:push(frame / 20 + dice:between(0, 0.07), packet)
          tracks:update(0.05)
        end
        for _, value in ipairs((tracks:read())) do io.write(("%.17g "):format(value)) end
      end]]
    local expected = subprocess.on_this_vm(code, "WEND_SIMD=scalar")
    assert.equal(99, select(2, expected:gsub("%d ", "")))
    assert.equal(expected, subprocess.on_other_vm(code))
    for _, simd in ipairs { "sse2", "avx2", "neon" } do
      local output = subprocess.on_this_vm(code, "WEND_SIMD=" .. simd)
      if not output:find "WEND_SIMD must name" then assert.equal(expected, output) end
    end
  end)

  it("lives as long as one of its tracks", function()
    local track = wend.tracks():add(1, 2)
    collectgarbage()
    collectgarbage()
    assert.same({ 1, 2 }, { track:value() })
  end)
end)

for _, mode in ipairs(MODES) do
  describe("a track in mode " .. mode, function()
    local tracks, track
    before_each(function()
      tracks = wend.tracks { dims = 1, mode = mode }
      track = tracks:add(0)
      for i = 1, 30 do
        tracks:update(0.1)
        track:update_ref(i)
      end
      tracks:update(0.05)
    end)

    it("follows references that have no time", function()
      assert.near(30.5 - 10 * tracks.delay, track:value(), 0.05)
      assert.near(10, track:velocity(), 0.5)
    end)

    it("starts afresh, at rest, after set and reinit", function()
      track:set(100)
      track:reinit()
      tracks:update(1)
      assert.same({ 100, 0 }, { track:value(), track:velocity() })
    end)

    it("goes back, then on to the written value, after set and notify_overwrite", function()
      local before = track:value()
      track:set(40)
      assert.equal(40, track:value())
      track:notify_overwrite()
      assert.near(before, track:value(), 1e-9)
      tracks:update(2)
      if mode == "linear" then assert.is_true(track:value() > 40) else assert.equal(40, track:value()) end
    end)

    it("stays where it was told that it rests", function()
      track:rest(7, 30.5)
      tracks:update(2)
      expect.near_point(30.5, 0, 1e-9, track:value(), track:velocity())
    end)

    it("takes no more memory, whatever is pushed, or however many come and go", function()
      local bytes = tracks:stats().bytes
      for i = 1, 5000 do
        track:push(i * 7919 % 1000 / 500, i)
        tracks:add():remove()
      end
      assert.equal(bytes, tracks:stats().bytes)
    end)

    it("is read in bulk with the bits of value", function()
      expect.for_seeds(8, function(dice, seed)
        local dims, all, expected = seed % 4 + 1, {}, {}
        local set, packet = wend.tracks { dims = dims, mode = mode, angles = { seed > 4 and dims or nil } }, {}
        for i = 1, 140 do all[i] = set:add() end
        for _ = 1, seed * 5 - 5 do table.remove(all, dice:whole(1, #all)):remove() end
        dice:pick(all):bound(1, 0, 1)
        for frame = 1, 8 do
          for i = 1, #all * dims do packet[i] = dice:between(-3, 3) end
          set:push(frame / 10, packet)
          set:update(0.09)
        end
        for _, each in ipairs(all) do
          for _, value in ipairs { each:value() } do expected[#expected + 1] = value end
        end
        assert.same({ expected, #all }, { set:read() })
        for _, element in ipairs(jit and { "double[?]", "float[?]" } or {}) do
          local ffi = require "ffi"
          local out, rounded = set:read(ffi.new(element, #expected)), ffi.new(element, #expected, expected)
          assert.equal(ffi.string(rounded, ffi.sizeof(out)), ffi.string(out, ffi.sizeof(out)))
          assert.error_matches(function() set:read(ffi.new(element, 3)) end, "too small")
        end
      end)
    end)
  end)
end
