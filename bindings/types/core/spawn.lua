---@meta _
-- world:spawn, and a world's defaults for it: bindings/lua/spawn.c.

---@class wend.core
local core = {}

---@param world wend.World
---@param options wend.SpawnOptions?
---@param tags string|string[]|nil
function core.set_defaults(world, options, tags) end

---@param refuse fun(options: any) Raises, and names the option that is unknown.
---@param copy fun(default_data: any): any
---@return fun(world: wend.World, options?: wend.SpawnOptions): wend.Agent spawn
function core.make_spawn(refuse, copy) end
