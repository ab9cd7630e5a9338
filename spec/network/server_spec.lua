local expect = require "spec.support.expect"
local network = require "spec.support.network"
local new_dice = require "spec.support.dice"
local subprocess = require "spec.support.subprocess"

local new_client, new_server = network.require "client", network.require "server"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 2

local function distance(x, y, other_x, other_y) return math.sqrt((x - other_x) ^ 2 + (y - other_y) ^ 2) end

local Match = {}
Match.__index = Match

local function new_match(dice, seed, hounds)
  local match, senders = setmetatable({ clients = {}, down = {}, keys = {} }, Match), {}
  local up, send_up = network.bad_link(3 * seed)
  match.server = new_server(function(seat, packet) senders[seat](packet) end, { hounds = hounds })
  match.up, match.world = up, match.server.scene.world
  for seat = 1, 2 do
    match.down[seat], senders[seat] = network.bad_link(3 * seed + seat)
    match.clients[seat], match.keys[seat] = new_client(seat, send_up), network.fidget(dice)
  end
  return match
end

-- With `input`, both players hold that.
function Match:play(frames, each_frame, input)
  for _ = 1, frames do
    self.up:update(1 / 60, function(packet) self.server:receive(packet) end)
    self.server:update()
    for seat, client in ipairs(self.clients) do
      self.down[seat]:update(1 / 60, function(packet) client:receive(packet) end)
      client:update(input or self.keys[seat]())
    end
    if each_frame then each_frame() end
  end
end

function Match:expect_agreement_at_rest()
  for hound in self.world:agents "hound" do hound:despawn() end
  self:play(120, nil, 5)
  for seat, client in ipairs(self.clients) do
    local x, y = self.world.data.players[seat]:position()
    expect.near_point(x, y, 1e-4, client:position())
    expect.near_point(x, y, 1e-4, self.clients[3 - seat].mirrors[self.world.data.players[seat].id]:position())
    assert.same({ 1, 0 }, { client.world:count "player", client.world:count "hound" })
  end
end

describe("examples/network/client.lua, over bad links", function()
  it("moves its player in the frame of the key, and to where the server will have it", function()
    expect.for_seeds(SEEDS, function(dice, seed)
      local match, guessed, misses = new_match(dice, seed, 0), {}, {}
      local client = match.clients[1]
      match:play(1, nil, 6)
      assert.is_true(client:position() > 10)
      match:play(120)
      match:play(600, function()
        guessed[client.last] = { client:position() }
        local guess = guessed[match.server.clients[1].applied]
        if guess then misses[#misses + 1] = distance(guess[1], guess[2], match.world.data.players[1]:position()) end
      end)
      table.sort(misses)
      local median, worst = misses[math.floor(#misses / 2)], misses[#misses]
      expect.that(median < 1e-3 and worst < 0.6, "it is off by %g, and at worst by %g", median, worst)
      match:expect_agreement_at_rest()
    end)
  end)

  it("eases in a shove that only the server knew of", function()
    local match = new_match(new_dice(1), 1, 0)
    match:play(60, nil, 5)
    match.world.data.players[1]:shove(0, 3)
    local last_y = 8
    match:play(90, function()
      local _, y = match.clients[1]:position()
      expect.that(y - last_y > -1e-6 and y - last_y < 0.5, "it moves by %g in a frame", y - last_y)
      last_y = y
    end, 5)
    assert.near(11, last_y, 1e-3)
  end)

  it("shows the others smoothly, on their true way and a little late", function()
    expect.for_seeds(SEEDS, function(dice, seed)
      local match, trail, frames, astray, jerks, last = new_match(dice, seed, 2), {}, 0, 0, 0, nil
      local hound, client = match.world:agent(1), match.clients[1]
      match:play(120, function() trail[#trail + 1] = { hound:position() } end)
      match:play(600, function()
        trail[#trail + 1] = { hound:position() }
        local nearest, x, y = math.huge, client.mirrors[hound.id]:position()
        for at = #trail - 30, #trail do nearest = math.min(nearest, distance(x, y, trail[at][1], trail[at][2])) end
        frames, astray = frames + 1, math.max(astray, nearest)
        if last and distance(x, y, last[1], last[2]) > 1.5 * hound.speed / 60 then jerks = jerks + 1 end
        last = { x, y }
      end)
      expect.that(astray < 0.5 and jerks < 0.05 * frames, "it strays by %g, and jerks in %d frames", astray, jerks)
      assert.is_true(client.world:count "coin" > 0)
      match:expect_agreement_at_rest()
    end)
  end)

  it("is as prompt as before once an outage is over", function()
    local match = new_match(new_dice(1), 1, 2)
    for _, link in ipairs { match.up, match.down[1] } do
      match:play(60)
      link.loss = 1
      match:play(200)
      link.loss = 0.15
      match:play(60)
      assert.is_true(match.clients[1].last - match.server.clients[1].applied < 25)
    end
    match:expect_agreement_at_rest()
  end)

  it("is shown by play_server.lua", function()
    local out = subprocess.on_this_vm "arg = { [0] = 'examples/network/play_server.lua' } dofile(arg[0])"
    assert.equal(10, select(2, out:gsub("player 1 is at [^\n]* on the other\n", "")))
  end)
end)
