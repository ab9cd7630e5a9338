-- One peer of a game with rollback. Peers send each other only their inputs. Each guesses those that have not come, and
-- when a guess proves wrong, goes back and plays those ticks again. Seat 1 also lets latecomers in.
local arena = require "arena"
local wend = require "wend"

local HOST = 1
local MOST_GUESSED = 20 -- Ticks. A peer waits rather than guess more.
local TIME_TO_JOIN = 30 -- Ticks from letting a peer in to its first input.
local WINDOW = 2 * MOST_GUESSED + TIME_TO_JOIN -- Nobody can lack an input that is older.

local Peer = {}
Peer.__index = Peer

-- `known` is the tick up to which all of its inputs are here.
function Peer:add_seat(seat, first, known)
  self.seats[seat] = self.seats[seat] or { first = first, known = math.max(first - 1, known), inputs = {}, used = {} }
end

-- The last tick that rests on no guess.
function Peer:settled()
  local tick = self.good_until
  for _, seat in pairs(self.seats) do tick = math.min(tick, seat.known) end
  return tick
end

function Peer:checkpoint()
  local world = self.scene.world
  local slot = world.tick % (MOST_GUESSED + 1)
  self.checkpoints[slot] = self.scene:checkpoint(self.checkpoints[slot])
  self.hashes[world.tick], self.hashes[world.tick - WINDOW], self.good_until = world:hash(), nil, world.tick
end

function Peer:roll_back(tick)
  self.scene:rollback(self.checkpoints[tick % (MOST_GUESSED + 1)])
  self.good_until = tick
end

function Peer:play_tick()
  local world = self.scene.world
  local tick = world.tick + 1
  for number, seat in ipairs(self.seats) do
    local input = seat.inputs[math.min(tick, seat.known)] -- The guess is that nothing has changed.
    if input then arena.control(world, number, input) end
    seat.used[tick], seat.used[tick - WINDOW], seat.inputs[tick - WINDOW] = input, nil, nil
  end
  world:step()
  self:checkpoint()
end

function Peer:start(scene, firsts)
  assert(scene:exact())
  self.scene, self.tick = scene, scene.world.tick
  for seat, first in ipairs(firsts) do self:add_seat(seat, first, self.tick) end
  self:checkpoint()
end

function Peer:firsts()
  local firsts = {}
  for number, seat in ipairs(self.seats) do firsts[number] = seat.first end
  return firsts
end

-- A save of a settled tick is all that a latecomer needs. Seats fill in order.
function Peer:on_join(packet)
  if packet.from == #self.seats + 1 then
    self:roll_back(self:settled())
    self:add_seat(packet.from, self.tick + TIME_TO_JOIN, 0)
    self.seats[packet.from].save = assert(self.scene:save())
  end
  local save = self.seats[packet.from] and self.seats[packet.from].save
  if save then self.send(packet.from, { kind = "welcome", save = save, firsts = self:firsts() }) end
end

function Peer:on_welcome(packet)
  if not self.scene then self:start(assert(wend.scenario(arena, { from = packet.save })), packet.firsts) end
end

function Peer:on_inputs(packet)
  if not self.scene then return end
  for number, first in ipairs(packet.firsts) do self:add_seat(number, first, 0) end
  local seat = self.seats[packet.from]
  for tick = seat.known + 1, packet.last do
    seat.inputs[tick], seat.known = packet.inputs:byte(tick - packet.last - 1), tick
    self.furthest = math.max(self.furthest, tick)
    if seat.inputs[tick] ~= seat.used[tick] then self.good_until = math.min(self.good_until, tick - 1) end
  end
  local hash = packet.settled <= self:settled() and self.hashes[packet.settled]
  if hash and hash ~= packet.hash then
    error(("out of step with seat %d by tick %d"):format(packet.from, packet.settled))
  end
end

function Peer:receive(packet) self["on_" .. packet.kind](self, packet) end

-- Each packet repeats the recent inputs, so any may be lost, doubled or late.
function Peer:send_inputs()
  local own, inputs, settled = self.seats[self.seat], {}, self:settled()
  for tick = math.max(own.first, own.known - WINDOW + 1), own.known do
    inputs[#inputs + 1] = string.char(own.inputs[tick])
  end
  local packet = {
    kind = "inputs", from = self.seat, last = own.known, inputs = table.concat(inputs), firsts = self:firsts(),
    settled = settled, hash = self.hashes[settled],
  }
  for seat in ipairs(self.seats) do
    if seat ~= self.seat then self.send(seat, packet) end
  end
end

-- Call it once for each tick of real time, with what the player is pressing.
function Peer:update(input)
  self.frames = self.frames + 1
  if not self.scene then
    if self.frames % 15 == 1 then self.send(HOST, { kind = "join", from = self.seat }) end
    return
  end
  local world, own, slowest = self.scene.world, self.seats[self.seat], math.huge
  if self.good_until < world.tick then
    self.rollbacks = self.rollbacks + 1
    self:roll_back(self.good_until)
  end
  for _, seat in ipairs(self.seats) do slowest = math.min(slowest, seat == own and math.huge or seat.known) end
  -- One tick on, or as far as another peer has played, but never too far ahead of the slowest.
  self.tick = math.min(math.max(self.tick + 1, self.furthest), slowest + MOST_GUESSED)
  for tick = own.known + 1, self.tick do own.inputs[tick], own.known = input, tick end
  while world.tick < self.tick do self:play_tick() end
  self:send_inputs()
end

-- `send(seat, packet)` may lose, repeat and reorder. Without `founders`, the number who start together, it joins late.
return function(seat, send, founders)
  local peer = setmetatable({
    seat = seat, send = send, seats = {}, checkpoints = {}, hashes = {}, frames = 0, furthest = 0, rollbacks = 0,
  }, Peer)
  if founders then
    local firsts = {}
    for number = 1, founders do firsts[number] = 1 end
    peer:start(assert(wend.scenario(arena)), firsts)
  end
  return peer
end
