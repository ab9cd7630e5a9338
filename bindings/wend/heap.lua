-- A priority queue by due tick, then by order of creation. It makes no garbage.
local heap = {}

local floor = math.floor

---@class wend.Due
---@field _due number After a change, it must be put again or removed.
---@field _serial integer
---@field _at integer|false Its place in the heap.

---A list of entries, the soonest first. Their keys are copied beside them, because the entries lie all over memory.
---@class wend.Heap
---@field [integer] any
---@field dues number[]
---@field serials integer[]

---@return wend.Heap
function heap.new() return { dues = {}, serials = {} } end

---Puts an entry in the hole at `at`, or as far above as it belongs.
---@param list wend.Heap
---@param entry wend.Due
---@param at integer
local function rise(list, entry, at)
  local dues, serials, due, serial = list.dues, list.serials, entry._due, entry._serial
  while at > 1 do
    local up = floor(at / 2)
    local parent, parent_due = list[up], dues[up]
    if parent_due < due or (parent_due == due and serials[up] <= serial) then break end
    list[at], dues[at], serials[at], parent._at = parent, parent_due, serials[up], at
    at = up
  end
  list[at], dues[at], serials[at], entry._at = entry, due, serial, at
end

---Fills the hole at `at` from below, all the way down, and lets the entry rise from there. Most belong near the bottom,
---so that takes half as many comparisons as sinking it.
---@param list wend.Heap
---@param entry wend.Due
---@param at integer
local function place(list, entry, at)
  local dues, serials, count, down = list.dues, list.serials, #list, at * 2
  while down <= count do
    local due = dues[down]
    if down < count then
      local other = dues[down + 1]
      if other < due or (other == due and serials[down + 1] < serials[down]) then down, due = down + 1, other end
    end
    local child = list[down]
    list[at], dues[at], serials[at], child._at = child, due, serials[down], at
    at, down = down, down * 2
  end
  rise(list, entry, at)
end

---Adds an entry, or moves one whose due tick has changed.
---@param list wend.Heap
---@param entry wend.Due
function heap.put(list, entry)
  local at = entry._at
  if not at then
    at = #list + 1
    list.dues[at], list.serials[at] = 0, 0 -- First, because that may run out of memory.
    list[at] = entry
  end
  place(list, entry, at)
end

---@param list wend.Heap
---@param entry wend.Due Need not be in it.
function heap.remove(list, entry)
  local at, count = entry._at, #list
  if not at then return end
  local last = list[count]
  list[count], entry._at = nil, false
  if last ~= entry then place(list, last, at) end
end

return heap
