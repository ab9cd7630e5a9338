-- agent:wander and agent:flock.
local check = require "wend.check"
local core = require "wend.core"

local roam = {}

---@class wend.WanderOptions
---@field radius? number It stays this near its home. Default: it goes anywhere.
---@field home? number[]|{ x: number, y: number } Needs `radius`. Default: where it stands.

---@class wend.FlockOptions: wend.WanderOptions
---@field tag? string Whom it flocks with. Default: all that flock.
---@field fear? string The tag of those it runs from.
---@field sight? number How far it looks. Default: 12 times its own radius.
---@field separation? number A weight. Default 1.
---@field alignment? number A weight. Default 1.
---@field cohesion? number A weight. Default 1.

local WANDER, FLOCK = check.set "home radius", check.set "home radius tag fear sight separation alignment cohesion"
local NO_OPTIONS = {}

---@param agent wend.Agent
---@param options wend.WanderOptions
---@return number? x
---@return number? y
local function home_of(agent, options)
  local home = options.home
  if home == nil then
    if options.radius == nil then return nil, nil end
    return core.position(agent)
  end
  if options.radius == nil then check.fail("home needs a radius") end
  check.type(home, "table", "home")
  local x, y = home.x or home[1], home.y or home[2]
  check.type(x, "number", "home's x")
  check.type(y, "number", "home's y")
  return x, y
end

---Roams in curves that follow from the world's seed, and keeps off walls.
---@param agent wend.Agent
---@param options? wend.WanderOptions
function roam.wander(agent, options)
  check.options(options, WANDER, "wander")
  core.wander(agent, options, home_of(agent, options or NO_OPTIONS))
end

---Flies with its neighbours, as a boid.
---@param agent wend.Agent
---@param options? wend.FlockOptions
function roam.flock(agent, options)
  check.options(options, FLOCK, "flock")
  options = options or NO_OPTIONS
  local x, y = home_of(agent, options)
  core.flock(agent, options, x, y, options.tag, options.fear)
end

return roam
