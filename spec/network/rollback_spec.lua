local expect = require "spec.support.expect"
local network = require "spec.support.network"
local new_dice = require "spec.support.dice"
local outcome = require "spec.support.outcome"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local arena, new_peer = network.require "arena", network.require "peer"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 1

local Match = {}
Match.__index = Match

local function new_match(dice, seed)
  local match = setmetatable({ peers = {}, links = {}, keys = {}, pressed = {} }, Match)
  local senders = {}
  function match.send(seat, packet) senders[seat](packet) end
  for seat = 1, 4 do
    match.links[seat], senders[seat] = network.bad_link(4 * seed + seat)
    match.keys[seat], match.pressed[seat] = network.fidget(dice), {}
  end
  match.peers = { new_peer(1, match.send, 2), new_peer(2, match.send, 2) }
  return match
end

function Match:join() table.insert(self.peers, new_peer(#self.peers + 1, self.send)) end

function Match:play(frames)
  for _ = 1, frames do
    for seat, peer in ipairs(self.peers) do
      self.links[seat]:update(1 / 60, function(packet) peer:receive(packet) end)
      peer:update(self.keys[seat]())
      for tick, input in pairs(peer.scene and peer.seats[seat].inputs or {}) do self.pressed[seat][tick] = input end
    end
  end
end

-- Every peer has what one machine gets from the same keys, with no network and no rollback.
function Match:expect_true_game()
  local tick, last_tick, outcomes, world = math.huge, 0, {}, assert(wend.scenario(arena)).world
  for _, peer in ipairs(self.peers) do
    tick, last_tick = math.min(tick, peer:settled()), math.max(last_tick, peer:settled())
  end
  while world.tick < last_tick do
    for seat, pressed in ipairs(self.pressed) do
      if pressed[world.tick + 1] then arena.control(world, seat, pressed[world.tick + 1]) end
    end
    world:step()
    outcomes[world.tick] = world.tick >= tick and outcome(world)
  end
  assert.equal(#self.peers, world:count "player")
  for _, peer in ipairs(self.peers) do
    peer:roll_back(peer:settled())
    assert.equal(outcomes[peer.scene.world.tick], outcome(peer.scene.world))
  end
  return tick
end

describe("examples/network/peer.lua", function()
  it("gives two peers and a late joiner the true game over bad links, at full speed", function()
    expect.for_seeds(SEEDS, function(dice, seed)
      local match, joins_at = new_match(dice, seed), dice:whole(1, 300)
      match:play(joins_at)
      match:join()
      match:play(600 - joins_at)
      assert.is_true(match:expect_true_game() > 520)
      for _, peer in ipairs(match.peers) do assert.is_true(peer.rollbacks > 10) end
    end)
  end)

  it("waits through an outage, also one that falls on two peers as they join", function()
    expect.for_seeds(SEEDS, function(dice, seed)
      local match = new_match(dice, seed)
      match:play(60)
      match:join()
      match:join()
      match:play(dice:whole(0, 40))
      local cut = dice:pick(match.links)
      cut.loss = 1
      match:play(90)
      local tick = match.peers[1].tick
      match:play(30)
      assert.equal(tick, match.peers[1].tick)
      cut.loss = 0.15
      match:play(180)
      assert.is_true(match:expect_true_game() > tick + 60)
    end)
  end)

  it("notices a peer that is out of step", function()
    local match = new_match(new_dice(1), 1)
    match:play(60)
    local peer = match.peers[2]
    peer:roll_back(peer:settled())
    peer.scene.world:random()
    peer:checkpoint()
    assert.error_matches(function() match:play(60) end, "out of step with seat %d by tick %d+")
  end)

  it("is shown by play_rollback.lua", function()
    local out = subprocess.on_this_vm "arg = { [0] = 'examples/network/play_rollback.lua' } dofile(arg[0])"
    local agreed = out:match "^seat 1: (hash %x+ at tick %d+)"
    assert.equal(3, select(2, out:gsub(agreed or error(out), "")))
  end)
end)
