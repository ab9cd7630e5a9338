-- A priority queue by due tick, then by order of creation. It makes no garbage.
local heap = {}

---@class wend.Due
---@field _due number
---@field _serial integer
---@field _at integer|false Its place in the heap.

---@param a wend.Due
---@param b wend.Due
---@return boolean
local function sooner(a, b)
  local due_a, due_b = a._due, b._due
  return due_a < due_b or (due_a == due_b and a._serial < b._serial)
end

---Puts an entry at `at`, then moves it up or down to where it belongs.
---@param list wend.Due[]
---@param entry wend.Due
---@param at integer
local function place(list, entry, at)
  local count = #list
  while at > 1 do
    local up = math.floor(at / 2)
    local parent = list[up]
    if not sooner(entry, parent) then break end
    list[at], parent._at, at = parent, at, up
  end
  while at * 2 <= count do
    local down = at * 2
    if down < count and sooner(list[down + 1], list[down]) then down = down + 1 end
    local child = list[down]
    if not sooner(child, entry) then break end
    list[at], child._at, at = child, at, down
  end
  list[at], entry._at = entry, at
end

---Adds an entry, or moves one whose due tick has changed.
---@param list wend.Due[]
---@param entry wend.Due
function heap.put(list, entry)
  local at = entry._at or #list + 1
  list[at] = entry
  place(list, entry, at)
end

---@param list wend.Due[]
---@param entry wend.Due Need not be in it.
function heap.remove(list, entry)
  local at, count = entry._at, #list
  if not at then return end
  local last = list[count]
  list[count], entry._at = nil, false
  if last ~= entry then
    list[at] = last
    place(list, last, at)
  end
end

return heap
