-- Saves: a world's snapshot, and all that its scenario keeps in Lua.
local core = require "wend.core"
local fault = require "wend.map.fault"
local format = require "wend.scene.save.format"
local gather = require "wend.scene.save.gather"
local revive = require "wend.scene.save.revive"
local upgrade = require "wend.scene.save.upgrade"
local worlds = require "wend.world"

local save = {}

---@param run wend.Run
---@return string
local function write(run)
  local delivery = core.state(run.world).delivery
  if delivery.at <= delivery.count then
    fault.raise("an error has left events of the last tick undelivered; world:step(0) delivers them")
  end
  local records = gather(run)
  return format.write(run.world:snapshot(), records)
end

---@param run wend.Run
---@return string? save
---@return string? message
function save.write(run)
  local text, message = fault.catch(write, run)
  return text, message and "cannot save: " .. message
end

---@param run wend.Run
---@param text string
---@param options wend.WorldOptions
---@param bind_hooks fun(run: wend.Run)
local function read(run, text, options, bind_hooks)
  local snapshot, records, version = format.read(text)
  local world, message = worlds.restore(snapshot, { threads = options.threads, agent = options.agent })
  run.world = world or fault.raise("%s", message)
  bind_hooks(run) -- First, as they were before `setup` added any handler.
  revive(run, version < 3 and upgrade(core.state(run.world), records) or records)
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
