-- The events that `scenario.input` has been given, in order, and how many of them the world has had. Each is kept as
-- its line in a recording, which takes a fifth of a table's memory.
local check = require "wend.check"
local words = require "wend.cli.words"

local KEY_TYPES, BUTTON_TYPES = check.set "key key_release", check.set "press release drag click"
local MODIFIERS = { "shift", "ctrl", "alt" }
local KEY_PLACES = { "x", "y", "screen_x", "screen_y" }
local BUTTON_PLACES = { "x", "y", "screen_x", "screen_y", "start_x", "start_y" }
local ENDINGS = { key = "key_release", press = "release", drag = "release" }
local BYTES_AN_ENTRY = 112 -- Beside its text: a string's header, and slots in two arrays that grow by doubling.

---Events are numbered from 1, and keep their numbers when earlier ones are forgotten.
---@class wend.Tape
---@field ticks table<integer, integer> The tick after which each came.
---@field lines table<integer, string>
---@field forgotten integer
---@field played integer
---@field count integer
---@field bytes integer
local Tape = {}
Tape.__index = Tape

local tape = {}

---@param event wend.InputEvent
---@return string line
function tape.encode(event)
  local held = {}
  for _, name in ipairs(MODIFIERS) do held[#held + 1] = event[name] and name or nil end
  local key_or_button = assert(event.key or event.button)
  local parts = { event.type, words.quote(key_or_button), held[1] and table.concat(held, "+") or "-" }
  for _, name in ipairs(event.key and KEY_PLACES or BUTTON_PLACES) do
    parts[#parts + 1] = words.from_number(event[name])
  end
  return table.concat(parts, " ")
end

---@param line string
---@return wend.InputEvent? event
function tape.decode(line)
  local kind, name, held, rest = line:match("^(%S+) (%S+) (%S+)(.*)$")
  name = name and words.unquote(name)
  if not (name and (KEY_TYPES[kind] or BUTTON_TYPES[kind])) then return nil end
  local event, next_word = { type = kind, [KEY_TYPES[kind] and "key" or "button"] = name }, rest:gmatch("%S+")
  for _, modifier in ipairs(MODIFIERS) do event[modifier] = held:find(modifier, 1, true) ~= nil end
  for _, place in ipairs(event.key and KEY_PLACES or BUTTON_PLACES) do
    local number = words.to_number(next_word() or "")
    if not number then return nil end
    event[place] = number + 0.0
  end
  return not next_word() and event or nil
end

---@param tick integer
---@param line string
function Tape:append(tick, line)
  self.count, self.bytes = self.count + 1, self.bytes + #line + BYTES_AN_ENTRY
  self.ticks[self.count], self.lines[self.count] = tick, line
end

---@return number tick Of the first event that the world has not had; infinite if there is none.
function Tape:next_tick() return self.ticks[self.played + 1] or math.huge end

---@return wend.InputEvent
function Tape:take()
  self.played = self.played + 1
  return (assert(tape.decode(self.lines[self.played])))
end

---@param first integer
---@param last integer
function Tape:erase(first, last)
  for at = first, last do
    self.bytes = self.bytes - #self.lines[at] - BYTES_AN_ENTRY
    self.ticks[at], self.lines[at] = nil, nil
  end
end

---Drops the events that the world has not had.
function Tape:cut()
  self:erase(self.played + 1, self.count)
  self.count = self.played
end

---@param last integer
function Tape:forget_through(last)
  self:erase(self.forgotten + 1, last)
  self.forgotten = math.max(self.forgotten, last)
end

---@param tick number
---@return integer number Of the first event at that tick or later; past the last if there is none.
function Tape:first_from(tick)
  local low, high = self.forgotten + 1, self.count + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if self.ticks[middle] < tick then low = middle + 1 else high = middle end
  end
  return low
end

---The events that would let go of the keys and buttons that are down, as far as the world knows.
---@return wend.InputEvent[]
function Tape:releases()
  local seen, releases = {}, {}
  for at = self.played, self.forgotten + 1, -1 do
    local kind, name = self.lines[at]:match("^(%S+) (%S+)")
    name = (KEY_TYPES[kind] and "key" or "button") .. name
    if ENDINGS[kind] and not seen[name] then
      local event = assert(tape.decode(self.lines[at]))
      event.type, event.shift, event.ctrl, event.alt = ENDINGS[kind], false, false, false
      releases[#releases + 1] = event
    end
    seen[name] = true
  end
  return releases
end

---@return wend.Tape
function tape.new()
  return setmetatable({ ticks = {}, lines = {}, forgotten = 0, played = 0, count = 0, bytes = 0 }, Tape)
end

return tape
