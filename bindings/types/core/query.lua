---@meta _
-- world:find and zones: bindings/lua/query.c.

---@class wend.core
local core = {}

---@param world wend.World
---@param options wend.FindOptions
---@param tag string?
---@param is_box boolean
---@param except wend.Agent|string|nil
---@param sort integer
---@param agents table<integer, wend.Agent>
---@param out wend.Agent[]
---@param all_tags string[]|string|nil
---@param touching boolean?
---@return boolean has_ids Whether `out` holds ids, for agents that have no object yet.
function core.find(world, options, tag, is_box, except, sort, agents, out, all_tags, touching) end

---@param world wend.World
---@param area wend.Area
---@param tag string?
---@param is_box boolean
---@param zones table<integer, wend.Zone> `zone` is listed here.
---@param zone wend.Zone
---@return integer id
function core.new_zone(world, area, tag, is_box, zones, zone) end

---@param world wend.World
---@param id integer
function core.remove_zone(world, id) end
