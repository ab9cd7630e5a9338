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

---Gives the list `count` places, and puts the entry where it belongs, starting from the hole at `at`. The hole sinks to
---the bottom and the entry rises from there: most belong low, so that takes half the comparisons of sinking the entry.
---@param list wend.Heap
---@param entry wend.Due
---@param at integer
---@param count integer
local function place(list, entry, at, count)
  local dues, serials = list.dues, list.serials
  -- All that may run out of memory comes before any change. That includes the frame for the calls of `floor`.
  local down, old_count = floor(at) * 2, #list
  if count > old_count then
    dues[count], serials[count] = 0, 0
    list[count] = entry
  elseif count < old_count then
    list[old_count] = nil
  end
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
  local due, serial = entry._due, entry._serial
  while at > 1 do
    local up = floor(at / 2)
    local parent, parent_due = list[up], dues[up]
    if parent_due < due or (parent_due == due and serials[up] <= serial) then break end
    list[at], dues[at], serials[at], parent._at = parent, parent_due, serials[up], at
    at = up
  end
  list[at], dues[at], serials[at], entry._at = entry, due, serial, at
end

---Adds an entry, or moves one whose due tick has changed.
---@param list wend.Heap
---@param entry wend.Due
function heap.put(list, entry)
  local at, count = entry._at, #list
  place(list, entry, at or count + 1, at and count or count + 1)
end

---@param list wend.Heap
---@param entry wend.Due Need not be in it.
function heap.remove(list, entry)
  local at, count = entry._at, #list
  if not at then return end
  if at == count then list[count] = nil else place(list, list[count], at, count - 1) end
  entry._at = false
end

return heap
