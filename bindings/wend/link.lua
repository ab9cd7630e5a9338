-- require "wend.link": a seeded, simulated network link, for specs and demonstrations.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local heap = require "wend.heap"

local unpack = table.unpack or unpack

---@class wend.LinkOptions
---@field latency? number Seconds. Default 0.
---@field jitter? number Each packet takes the latency plus or minus up to this, uniformly. Default 0.
---@field loss? number The chance that a packet is lost, 0 to 1. Default 0.
---@field duplication? number The chance that it also comes a second time. Default 0.
---@field reordering? number The chance that it is held back until the next one has come. Default 0.
---@field seed? integer Default 1.

---Its settings can be changed at any time, and apply to packets sent from then on.
---@class wend.Link: wend.LinkOptions
---@field time number The sum of every `dt`. Read-only.
---@field _settings table<string, number>
---@field _random integer
---@field _time number
---@field _serial integer
---@field _flying wend.Heap
---@field _held table[]
local Link = {}

local MOST = { latency = 3600, jitter = 3600, loss = 1, duplication = 1, reordering = 1 }
local LONGEST_HOLD = 1 -- Seconds; a packet held back comes in the end even if no other follows.

---The Lehmer generator: its products are exact in a double, so both VMs agree.
---@param link wend.Link
---@return number
local function random(link)
  link._random = link._random * 48271 % 2147483647
  return link._random / 2147483647
end

---@param link wend.Link
---@param packet table
---@param due number
local function fly(link, packet, due)
  link._serial = link._serial + 1
  packet._due, packet._serial = due, link._serial
  heap.put(link._flying, packet)
end

---@param link wend.Link
---@param values table
local function launch(link, values)
  local settings = link._settings
  local due = link._time + math.max(0, settings.latency + (2 * random(link) - 1) * settings.jitter)
  local packet = { values = values, _at = false }
  if random(link) < settings.reordering then
    packet.earliest = due
    while link._held[1] and not link._held[1]._at do table.remove(link._held, 1) end
    table.insert(link._held, packet)
    return fly(link, packet, due + LONGEST_HOLD)
  end
  fly(link, packet, due)
  for at, held in ipairs(link._held) do
    if held._at then fly(link, held, math.min(held._due, math.max(due, held.earliest))) end
    link._held[at] = nil
  end
end

---Sends a packet: any values.
---@param ... any
function Link:send(...)
  check.type(self, "table", "self")
  local values, is_lost = { n = select("#", ...), ... }, random(self) < self._settings.loss
  if is_lost then return end
  launch(self, values)
  if random(self) < self._settings.duplication then launch(self, values) end
end

---Lets time pass, and calls `receive` with the values of each packet that arrives in it.
---@param dt number
---@param receive fun(...: any)
function Link:update(dt, receive)
  check.type(self, "table", "self")
  check.seconds(dt)
  check.type(receive, "function", "receive")
  self._time = self._time + dt
  local packet, last_serial = self._flying[1], self._serial -- What `receive` sends waits, or an echo would never end.
  while packet and packet._due <= self._time + 1e-9 and packet._serial <= last_serial do
    heap.remove(self._flying, packet)
    receive(unpack(packet.values, 1, packet.values.n))
    packet = self._flying[1]
  end
end

local get, set = { time = function(link) return link._time end }, {}
for name, most in pairs(MOST) do
  get[name] = function(link) return link._settings[name] end
  set[name] = function(link, value)
    check.type(value, "number", name)
    local in_range = value >= 0 and value <= most
    if not in_range then check.fail("%s must be from 0 to %d, got %s", name, most, core.describe(value)) end
    link._settings[name] = value
  end
end

local metatable = class { name = "link", methods = Link, get = get, set = set }
local OPTIONS = check.set "latency jitter loss duplication reordering seed"

---@param options? wend.LinkOptions
---@return wend.Link
return function(options)
  check.options(options, OPTIONS, "link")
  options = options or {}
  -- A world's generator spreads the seed, since neighbouring Lehmer seeds give related numbers.
  local seeder = core.new_world({ seed = options.seed }, {})
  local link = setmetatable({
    _settings = {}, _random = core.random(seeder, 2147483646), _time = 0, _serial = 0,
    _flying = heap.new(), _held = {},
  }, metatable)
  core.close(seeder)
  for name in pairs(MOST) do set[name](link, options[name] == nil and 0 or options[name]) end
  return link
end
