-- Saves: a world's snapshot, and all that its scenario keeps in Lua.
local check_records = require "wend.scene.save.records"
local core = require "wend.core"
local fault = require "wend.map.fault"
local format = require "wend.scene.save.format"
local gather = require "wend.scene.save.gather"
local name_positions = require "wend.scene.save.positions"
local revive = require "wend.scene.save.revive"
local worlds = require "wend.world"

local save = {}

---@param run wend.Run
---@param is_lenient? boolean
---@return string
local function write(run, is_lenient)
  local delivery = core.state(run.world).delivery
  if delivery.at <= delivery.count then
    fault.raise("an error has left events of the last tick undelivered; world:step(0) delivers them")
  end
  local records, count = gather(run, is_lenient == true)
  return format.write(run.world:snapshot(), records, count)
end

---@param run wend.Run
---@param is_lenient? boolean Describe what cannot be saved, and leave out variables. Such a save is only for comparing.
---@return string? save
---@return string? message
function save.write(run, is_lenient)
  local text, message = fault.catch(write, run, is_lenient)
  return text, message and "cannot save: " .. message
end

---Raises a fault for damage, and the caller then closes any world.
---@param into { world: wend.World? } Gets the save's world, without what it has in Lua.
---@param text string
---@param options? wend.WorldOptions
---@return wend.SaveRecord[] records Checked, and as the present format has them.
function save.open(into, text, options)
  local snapshot, records, version = format.read(text)
  local world, message = worlds.restore(snapshot, options)
  into.world = world or fault.raise("%s", message)
  if version < 4 then records = name_positions(into.world, records, version) end
  check_records(records)
  return records
end

---@param run wend.Run
---@param text string
---@param options wend.WorldOptions
---@param bind_hooks fun(run: wend.Run)
local function read(run, text, options, bind_hooks)
  local records = save.open(run, text, { threads = options.threads, agent = options.agent })
  bind_hooks(run) -- First, as they were before `setup` added any handler.
  revive(run, records)
  bind_hooks(run)
end

---Gives a run that has no world yet the one in a save.
---@param run wend.Run
---@param text string
---@param options wend.WorldOptions
---@param bind_hooks fun(run: wend.Run)
---@return wend.Run? run
---@return string? message
function save.read(run, text, options, bind_hooks)
  -- wend's own checks of arguments refuse some damage too, such as a path with no points.
  local ok, failure, message = pcall(fault.catch, read, run, text, options, bind_hooks)
  if ok and not message then return run end
  if run.world then run.world:close() end
  return nil, "cannot load the save: " .. (message or tostring(failure):gsub("^.-:%d+: ", ""))
end

return save
