-- A queue by due tick and then serial number, for entries of which many share a tick. It is a heap of pages, one for
-- each tick, and a page is sorted only when its tick comes. All that may run out of memory comes before any change.
local heap = require "wend.heap"

local agenda = {}

local MOST_SPARE_PAGES = 64

---@class wend.Page: wend.Due
---@field [integer] wend.Due|false
---@field size integer
---@field taken integer From its start. After the first, a removal leaves a hole, which keeps the order.
---@field count integer Entries that are left.
---@field is_sorted boolean

---Its first item is the page that is due soonest.
---@class wend.Agenda: wend.Heap
---@field pages table<number, wend.Page?>
---@field spare (wend.Page|false)[]
---@field spares integer

---@return wend.Agenda
function agenda.new()
  local list = heap.new() --[[@as wend.Agenda]]
  list.pages, list.spare, list.spares = {}, {}, 0
  return list
end

---@param list wend.Agenda
---@param due number
---@return wend.Page
local function open(list, due)
  local page = list.spare[list.spares]
  if page then
    list.spare[list.spares], list.spares = false, list.spares - 1
  else
    page = { _due = 0, _serial = 0, _at = false, size = 0, taken = 0, count = 0, is_sorted = true }
    if #list.spare < MOST_SPARE_PAGES then list.spare[#list.spare + 1] = false end
  end
  page._due, page.size, page.taken, page.count, page.is_sorted = due, 0, 0, 0, true
  heap.put(list, page)
  list.pages[due] = page
  return page
end

---@param list wend.Agenda
---@param page wend.Page An empty one.
local function close(list, page)
  heap.remove(list, page)
  if list.pages[page._due] == page then list.pages[page._due] = nil end
  if list.spares < #list.spare then list.spare[list.spares + 1], list.spares = page, list.spares + 1 end
end

---@param list wend.Agenda
---@param entry wend.Due Need not be in it.
function agenda.remove(list, entry)
  local at = entry._at
  if not at then return end
  local page = list.pages[entry._due] --[[@as wend.Page]]
  if page.count == 1 then close(list, page) end
  if page.taken == 0 then
    local size = page.size
    local last = page[size] --[[@as wend.Due]]
    page[at], last._at, page.size, page.is_sorted = last, at, size - 1, page.is_sorted and at == size
    at = size
  end
  page[at], page.count, entry._at = false, page.count - 1, false
end

---Adds an entry, or moves it. One that is never due is left out.
---@param list wend.Agenda
---@param entry wend.Due
---@param due number
function agenda.put(list, entry, due)
  if entry._at and entry._due == due then return end
  local page = due < math.huge and (list.pages[due] or open(list, due))
  if page then page[page.size + 1] = false end
  if entry._at then agenda.remove(list, entry) end
  entry._due = due
  if not page then return end
  local size = page.size
  local last = page[size]
  page.is_sorted = page.is_sorted and (size == 0 or last and last._serial < entry._serial)
  page[size + 1], page.size, page.count, entry._at = entry, size + 1, page.count + 1, size + 1
end

---Sorting plain numbers needs no calls.
---@param page wend.Page
local function sort(page)
  local serials, entries, count = {}, {}, 0
  for at = page.taken + 1, page.size do
    local entry = page[at]
    if entry then count, serials[count + 1], entries[entry._serial] = count + 1, entry._serial, entry end
  end
  table.sort(serials)
  for at = count + 1, page.size do page[at] = false end
  for at = 1, count do
    local entry = entries[serials[at]]
    page[at], entry._at = entry, at
  end
  page.size, page.taken, page.is_sorted = count, 0, true
end

---Removes and returns the first entry, if that is due by the tick.
---@param list wend.Agenda
---@param tick number
---@return any
function agenda.take(list, tick)
  local page = list[1]
  if not page or page._due > tick then return nil end
  if page.count == 0 then -- A lack of memory has left it.
    close(list, page)
    return agenda.take(list, tick)
  end
  if not page.is_sorted then sort(page) end
  if page.count == 1 then close(list, page) end
  local at = page.taken + 1
  while not page[at] do at = at + 1 end
  local entry = page[at]
  page[at], page.taken, page.count, entry._at = false, at, page.count - 1, false
  return entry
end

---@param list wend.Agenda
function agenda.clear(list)
  while list[1] do
    local page = list[#list]
    close(list, page)
    for at = page.taken + 1, page.size do
      if page[at] then page[at]._at, page[at] = false, false end
    end
  end
end

return agenda
