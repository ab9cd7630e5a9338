-- Memory that holds one snapshot after another. LuaJIT gets new pages from the system for every long string, which
-- costs several times as much as the snapshot itself.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"

local snapshot_buffer = {}

---@class wend.SnapshotBuffer
---@field size integer The bytes of the snapshot that it holds; 0 at first. Read-only.
---@field _memory userdata|false
---@field _size integer
local Buffer = {}

local metatable = class {
  name = "snapshot_buffer",
  methods = Buffer,
  get = { size = function(buffer) return buffer._size end },
  tostring = function(buffer) return ("snapshot buffer of %d bytes"):format(buffer._size) end,
}

---Makes an empty buffer for `world:snapshot` to fill, again and again.
---@return wend.SnapshotBuffer
function snapshot_buffer.new() return setmetatable({ _memory = false, _size = 0 }, metatable) end

---@param value any
---@param message string With a place for what it is instead.
function snapshot_buffer.check(value, message)
  if getmetatable(value) ~= metatable then check.fail(message, core.describe(value)) end
end

---@return string snapshot A copy of what it holds.
function Buffer:string()
  snapshot_buffer.check(self, "expected a snapshot buffer, got %s (call methods with ':', not '.')")
  return core.snapshot_string(self._memory or "", self._size)
end

return snapshot_buffer
