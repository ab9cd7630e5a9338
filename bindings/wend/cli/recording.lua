-- A run as --record keeps it and --replay checks it: how it began, its input, and the hash after each tick.
local core = require "wend.core"
local tape = require "wend.cli.tape"
local words = require "wend.cli.words"

local HASH_LENGTH, HASHES_A_BLOCK = 16, 1024

local recording = { MOST_TICKS = 10000000 }

---@class wend.Recording
---@field release string Of the wend that made it.
---@field code string A checksum of the scenario's files as the run began.
---@field seed? integer
---@field set wend.Setting[]
---@field from? string The save that the run went on from.
---@field reloaded? integer The first tick at which its code was reloaded.
---@field rewound? integer The first tick at which it went on from a rewind that was not exact.
---@field tape wend.Tape
---@field first_tick integer
---@field last_tick integer The last with a hash.
---@field failed? boolean An error cut the tick after that short.
---@field blocks string[] The hashes, joined to save memory.
---@field loose string[] Those after the last block.
local Recording = {}
Recording.__index = Recording

---@param hash string Of the tick after the last.
function Recording:add(hash)
  self.last_tick, self.loose[#self.loose + 1] = self.last_tick + 1, hash
  if #self.loose == HASHES_A_BLOCK then self.blocks[#self.blocks + 1], self.loose = table.concat(self.loose), {} end
end

---@param tick integer
---@return string? hash
function Recording:hash_at(tick)
  if tick < self.first_tick or tick > self.last_tick then return nil end
  local before = tick - self.first_tick
  local block, at = self.blocks[math.floor(before / HASHES_A_BLOCK) + 1], before % HASHES_A_BLOCK
  return block and block:sub(at * HASH_LENGTH + 1, (at + 1) * HASH_LENGTH) or self.loose[at + 1]
end

---Drops the hashes and the notes that come after a tick.
---@param tick integer
function Recording:cut(tick)
  if self.rewound and self.rewound > tick then self.rewound = nil end
  if tick >= self.last_tick then return end
  local whole_blocks, loose = math.floor((tick + 1 - self.first_tick) / HASHES_A_BLOCK), {}
  for kept = self.first_tick + whole_blocks * HASHES_A_BLOCK, tick do loose[#loose + 1] = self:hash_at(kept) end
  for at = #self.blocks, whole_blocks + 1, -1 do self.blocks[at] = nil end
  self.loose, self.last_tick = loose, tick
end

---@return integer tick The one that a replay runs to.
function Recording:end_tick() return self.last_tick + (self.failed and 1 or 0) end

---@param scene wend.Scene
---@return string checksum Of its files, whatever their line endings.
function recording.code_of(scene)
  local texts = {}
  for at, unit in ipairs(scene._run.program.units) do texts[at] = unit.text:gsub("\r", "") end
  local text = table.concat(texts, "\0")
  return words.checksum(text, #text)
end

---@param first_tick integer
---@return wend.Recording
function recording.new(first_tick)
  return setmetatable({
    release = core.version, code = "", set = {}, tape = tape.new(), first_tick = first_tick,
    last_tick = first_tick - 1, blocks = {}, loose = {},
  }, Recording)
end

return recording
