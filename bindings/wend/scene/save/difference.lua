-- The first difference between the records of two saves. It pairs the objects that the world itself holds, and then,
-- breadth first, those that paired objects hold in the same place. So the order of the records does not matter.
local check = require "wend.check"
local fault = require "wend.map.fault"
local kinds = require "wend.scene.kinds"
local names = require "wend.scene.save.names"

---@class wend.Pair
---@field ours wend.SaveRecord
---@field theirs wend.SaveRecord
---@field holder? wend.Pair
---@field place string A title, or text in which `%s` is the holder's place.

---@class wend.Comparison
---@field pairs wend.Pair[]
---@field pair_of table<wend.SaveRecord, wend.Pair> Of either side's.
---@field keyed { pair: wend.Pair, ours: table[], theirs: table[] }[] Entries whose keys are objects with no name.
---@field setting? string The first difference that changes no outcome.
local Comparison = {}
Comparison.__index = Comparison

---@param holder? wend.Pair
---@param place string
---@return string
local function place_of(holder, place)
  local steps = {}
  while holder do
    steps[#steps + 1] = place
    place, holder = holder.place, holder.holder
  end
  return kinds.place_after(place, steps)
end

---@param number number
---@return string text With the fewest digits that tell it from its neighbours.
local function show_number(number)
  if number ~= number then return "nan" end
  if math.type and math.type(number) == "integer" then return tostring(number) end
  for digits = 14, 16 do
    local text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then return text end
  end
  return ("%.17g"):format(number)
end

---@param record wend.SaveRecord
---@return string? name One that no other object of its save has.
local function name_of(record)
  local kind, saved = kinds.named[record.kind], record.saved
  if record.kind == "name" then return ("the %s %s"):format(saved.type, fault.show((saved.name:gsub("^%.", "")))) end
  return kind and kind.title and kind.title(saved) or nil
end

---@param value any
---@return string
local function show(value)
  if type(value) == "number" then return show_number(value) end
  if type(value) ~= "table" then return value == nil and "nil" or fault.show(value) end
  return name_of(value) or (value.kind:find "^[aeiou]" and "an " or "a ") .. value.kind:gsub("_", " ")
end

---@param holder? wend.Pair
---@param place string
---@param ours string
---@param theirs string
local function differ(holder, place, ours, theirs)
  fault.raise("%s is %s, and %s in the other", place_of(holder, place), ours, theirs)
end

---An integer equals the same float, because LuaJIT has only one kind of number.
---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  if a == 0 and b == 0 then return 1 / a == 1 / b end
  return a == b or a ~= a and b ~= b
end

---@param holder? wend.Pair
---@param place string
---@param ours any
---@param theirs any
function Comparison:values(holder, place, ours, theirs)
  if is_same(ours, theirs) then return end
  local are_alike = type(ours) == "table" and type(theirs) == "table" and ours.kind == theirs.kind
  if not are_alike or name_of(ours) ~= name_of(theirs) then return differ(holder, place, show(ours), show(theirs)) end
  local first, second = self.pair_of[ours], self.pair_of[theirs]
  if first or second then
    if first == second then return end
    local function as(pair) return pair and "the same as " .. place_of(pair.holder, pair.place) or "one of its own" end
    return differ(holder, place, as(first), as(second))
  end
  local pair = { ours = ours, theirs = theirs, holder = holder, place = place }
  self.pairs[#self.pairs + 1], self.pair_of[ours], self.pair_of[theirs] = pair, pair, pair
end

---@param entries table
---@return table<any, any> by_key A key that is an object with a name goes by a string of that name.
---@return any[] keys
---@return table[] others The entries of any other objects, each a key and a value.
local function index_entries(entries)
  local by_key, keys, others = {}, {}, {}
  for at = 1, entries.n, 2 do
    local key = entries[at]
    if key == nil or key ~= key or type(key) == "table" and not name_of(key) then
      others[#others + 1] = { key, entries[at + 1] }
    else
      local id = type(key) == "table" and "@" .. name_of(key) or type(key) == "string" and "'" .. key or key
      by_key[id], keys[#keys + 1] = { key, entries[at + 1] }, id
    end
  end
  return by_key, keys, others
end

---@param key any
---@return string
local function place_of_entry(key) return type(key) == "table" and "%s[" .. show(key) .. "]" or names.entry(key) end

---@param pair wend.Pair
function Comparison:entries(pair)
  local ours, our_keys, our_others = index_entries(pair.ours.saved.entries)
  local theirs, their_keys, their_others = index_entries(pair.theirs.saved.entries)
  for _, id in ipairs(our_keys) do
    self:values(pair, place_of_entry(ours[id][1]), ours[id][2], theirs[id] and theirs[id][2])
  end
  for _, id in ipairs(their_keys) do
    if not ours[id] then self:values(pair, place_of_entry(theirs[id][1]), nil, theirs[id][2]) end
  end
  if #our_others ~= #their_others then
    differ(pair, "the number of objects that are keys of %s", tostring(#our_others), tostring(#their_others))
  end
  if our_others[1] then table.insert(self.keyed, { pair = pair, ours = our_others, theirs = their_others }) end
end

local SKETCH_DEPTH = 3

---@param value any
---@param depth integer
---@return string sketch The same for equal values, and seldom for others.
local function sketch(value, depth)
  if type(value) ~= "table" or name_of(value) or depth == 0 or not kinds.named[value.kind] then return show(value) end
  local parts = {}
  for _, field in ipairs(kinds.named[value.kind].saved) do
    local item = value.saved[field.name]
    for at = 1, field.list and item.n or 0, value.kind == "table" and 2 or 1 do
      local its_value = value.kind == "table" and sketch(item[at + 1], depth - 1) or ""
      parts[#parts + 1] = sketch(item[at], depth - 1) .. its_value
    end
    if not field.list and not field.is_lazy then parts[#parts + 1] = field.name .. sketch(item, depth - 1) end
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---Such keys have no order, so they are paired last: by the pairs that are known by then, or else by their looks.
---@param keyed { pair: wend.Pair, ours: table[], theirs: table[] }
function Comparison:keyed_entries(keyed)
  local numbers, count = {}, 0
  for _, entries in ipairs { keyed.ours, keyed.theirs } do
    for _, entry in ipairs(entries) do
      local known = self.pair_of[entry[1] or false]
      if known and not numbers[known] then numbers[known], count = count, count + 1 end
      entry.rank = known and "#" .. numbers[known] or sketch(entry[1], SKETCH_DEPTH) .. sketch(entry[2], SKETCH_DEPTH)
    end
    table.sort(entries, function(a, b) return a.rank < b.rank end)
  end
  for at, entry in ipairs(keyed.ours) do
    self:values(keyed.pair, "a key of %s", entry[1], keyed.theirs[at][1])
    self:values(keyed.pair, place_of_entry(entry[1]), entry[2], keyed.theirs[at][2])
  end
end

---@param value any
---@param other any
---@return any value An empty table in the place of nil, if the other is a table.
local function as_read(value, other)
  if value ~= nil or type(other) ~= "table" or other.kind ~= "table" then return value end
  return { kind = "table", saved = { entries = { n = 0 } } }
end

---@param pair wend.Pair
---@param field wend.SavedField
function Comparison:field(pair, field)
  local ours, theirs = pair.ours.saved[field.name], pair.theirs.saved[field.name]
  if pair.ours.kind == "table" and field.list then return self:entries(pair) end
  if field.list then
    for at = 1, math.max(ours.n, theirs.n) do
      self:values(pair, kinds.place_in(field, at, ours[at] or theirs[at]), ours[at], theirs[at])
    end
  elseif field.is_setting then
    self.setting = self.setting or select(2, fault.catch(self.values, self, pair, kinds.place_in(field), ours, theirs))
  elseif field.is_snapshot and ours and theirs then
    local difference, refusal = require("wend.compare").try(ours, theirs)
    if difference or refusal then fault.raise("%s: %s", place_of(pair.holder, pair.place), difference or refusal) end
  elseif field.is_lazy then
    self:values(pair, kinds.place_in(field), as_read(ours, theirs), as_read(theirs, ours))
  elseif not field.may_be_unknown or ours ~= nil and theirs ~= nil then
    self:values(pair, kinds.place_in(field), ours, theirs)
  end
end

---@param records wend.SaveRecord[]
---@return table<string, wend.SaveRecord> by_title
---@return string[] titles
local function roots_of(records)
  local by_title, titles = {}, {}
  for _, record in ipairs(records) do
    local title = record.kind ~= "name" and name_of(record)
    if title and not by_title[title] then by_title[title], titles[#titles + 1] = record, title end
  end
  return by_title, titles
end

---Raises the first difference as a fault.
---@param our_records wend.SaveRecord[]
---@param their_records wend.SaveRecord[]
function Comparison:all(our_records, their_records)
  local ours, titles = roots_of(our_records)
  local theirs = roots_of(their_records)
  for _, title in ipairs(titles) do
    if not theirs[title] then fault.raise("%s is missing in the other", title) end
    self:values(nil, title, ours[title], theirs[title])
  end
  for _, title in ipairs(check.sorted_keys(theirs)) do
    if not ours[title] then fault.raise("%s is only in the other", title) end
  end
  local done, keyed_done = 0, 0
  while done < #self.pairs or keyed_done < #self.keyed do
    if done < #self.pairs then
      done = done + 1
      local kind = kinds.named[self.pairs[done].ours.kind]
      for _, field in ipairs(kind and kind.saved or {}) do self:field(self.pairs[done], field) end
    else
      keyed_done = keyed_done + 1
      self:keyed_entries(self.keyed[keyed_done])
    end
  end
end

---@param ours wend.SaveRecord[] Checked.
---@param theirs wend.SaveRecord[]
---@return string? difference
return function(ours, theirs)
  local comparison = setmetatable({ pairs = {}, pair_of = {}, keyed = {} }, Comparison)
  return select(2, fault.catch(comparison.all, comparison, ours, theirs)) or comparison.setting
end
