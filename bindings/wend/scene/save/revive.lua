-- Turns a save's records back into objects, in a restored world. Every object is made first and filled in afterwards,
-- so that records may refer to each other freely. Only raw access touches a script's tables, so none of its code runs.
local core = require "wend.core"
local kinds = require "wend.scene.kinds"
local names = require "wend.scene.save.names"

---@class wend.Reviver
---@field run wend.Run
---@field state wend.State
---@field names wend.Names

---Puts objects in the place of the records that stand for them.
---@param saved table
---@param fields wend.SavedField[]
local function resolve(saved, fields)
  for number = 1, #fields do
    local field = fields[number]
    local value = saved[field.name]
    if field.list then
      for at = 1, value.n do
        local item = value[at]
        if type(item) == "table" then value[at] = item.object end
      end
      if not (field.get or field.allows["nil"]) then value.n = nil end
    elseif value and type(value) == "table" then
      saved[field.name] = value.object
    end
  end
end

---@param load wend.Reviver
---@param kind wend.Kind
---@param record wend.SaveRecord
local function fill(load, kind, record)
  local saved, object, fields = record.saved, record.object, kind.saved
  resolve(saved, fields)
  if kind.fill then kind.fill(load, saved, object) end
  if kind.is_only_saved then return end
  local holder = kind.holder and kind.holder(object) or object
  for number = 1, #fields do
    local field = fields[number]
    local value = saved[field.name]
    if value == nil then value = field.none end
    if field.set then field.set(holder, value, load) elseif not field.get then rawset(holder, field.key, value) end
  end
end

---Raises what is wrong with the records.
---@param run wend.Run With the restored world.
---@param records wend.SaveRecord[] Checked.
return function(run, records)
  local load = { run = run, state = core.state(run.world), names = names.of(run) }
  for _, record in ipairs(records) do
    local make = kinds.named[record.kind].make
    record.object = make and make(load, record.saved) or {}
  end
  for _, record in ipairs(records) do fill(load, kinds.named[record.kind], record) end
  for _, record in ipairs(records) do
    local attach = kinds.named[record.kind].attach
    if attach then attach(load, record.saved, record.object) end
  end
  for _, record in ipairs(records) do
    local resume = kinds.named[record.kind].resume
    if resume then resume(load.state, record.object) end
  end
end
