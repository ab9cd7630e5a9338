local collect = require "spec.support.collect"
local new_link = require "wend.link"

-- Sends 2000 numbers, one every 10 ms. Returns them as they came, and the least and most time that one took.
local function deliver(options)
  local link, got, least, most = new_link(options), {}, math.huge, 0
  local function receive(number, sent)
    got[#got + 1], least, most = number, math.min(least, link.time - sent), math.max(most, link.time - sent)
  end
  for i = 1, 2200 do
    if i <= 2000 then link:send(i, link.time) end
    link:update(0.01, receive)
  end
  return got, least, most
end

local function overtaken(got)
  local count = 0
  for i = 2, #got do count = count + (got[i] < got[i - 1] and 1 or 0) end
  return count
end

describe("wend.link", function()
  it("delivers everything in order, after the latency", function()
    local got, least, most = deliver { latency = 0.05 }
    assert.same({ 2000, 0 }, { #got, overtaken(got) })
    assert.near(0.05, least, 1e-9)
    assert.near(0.05, most, 1e-9)
  end)

  it("jitters, loses, duplicates and reorders as much as it is told", function()
    local _, least, most = deliver { latency = 0.1, jitter = 0.05 }
    assert.near(0.06, least, 1e-9)
    assert.near(0.15, most, 1e-9)
    assert.near(1600, #deliver { loss = 0.2 }, 60)
    assert.near(2400, #deliver { duplication = 0.2 }, 60)
    assert.near(320, overtaken((deliver { reordering = 0.2 })), 60)
    assert.equal(2000, #deliver { reordering = 1 })
  end)

  it("follows its seed", function()
    assert.same((deliver { loss = 0.5, seed = 3 }), (deliver { loss = 0.5, seed = 3 }))
    assert.are_not.same((deliver { loss = 0.5, seed = 3 }), (deliver { loss = 0.5, seed = 4 }))
  end)

  it("passes nils on, and keeps an answer for the next update", function()
    local link, calls = new_link(), 0
    link:send(nil, 2, nil)
    link:update(0, function(...)
      calls = calls + 1
      assert.same({ 1, 3 }, { calls, select("#", ...) })
      link:send(...)
    end)
    assert.equal(1, calls)
  end)

  it("lets go of packets that were held back", function()
    local link, seen = new_link { reordering = 1 }, setmetatable({}, { __mode = "k" })
    for _ = 1, 50 do
      local packet = {}
      seen[packet] = true
      link:send(packet)
      link:update(2, function() end)
    end
    collect()
    assert.is_nil(next(seen, (next(seen))))
  end)

  it("names a bad setting, and keeps the old one", function()
    local link = new_link { loss = 0.5 }
    assert.error_matches(function() link.loss = 2 end, "loss must be from 0 to 1")
    assert.error_matches(function() new_link { latancy = 1 } end, "latency")
    assert.error_matches(function() link:update(1) end, "receive")
    assert.equal(0.5, link.loss)
  end)
end)
