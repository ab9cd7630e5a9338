-- A scenario's files, kept in memory and loaded through `read`.
local assert = require "luassert"
local wend = require "wend"

local Project = {}
Project.__index = Project

function Project:edit(path, old, new)
  local text = self.files[path]
  local from, to = text:find(old, 1, true)
  assert(from, "there is no '" .. old .. "' in " .. path)
  self.files[path] = text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

-- Edits main.lua if asked to, and returns the warnings of a poll that must reload.
function Project:save(old, new)
  if old then self:edit("main.lua", old, new) end
  local reloaded, warnings = self.scene:poll()
  assert(reloaded, warnings or "no change was noticed")
  return warnings
end

-- Returns the message of a poll that must fail.
function Project:refused()
  local reloaded, message = self.scene:poll()
  assert.is_nil(reloaded)
  return message
end

-- Returns what the scripts have put in world.data.log during the next `seconds`.
function Project:run(seconds)
  self.world.data.log = {}
  self.world:run(seconds)
  return table.concat(self.world.data.log, " ")
end

local HEAD = "local S = {} local function log(w, v) table.insert((w.world or w).data.log, v) end "

-- The body becomes main.lua, with the scenario's table `S` and `log(world or agent, value)` in scope.
return function(body, modules)
  local project = setmetatable({ files = modules or {} }, Project)
  project.files["main.lua"] = HEAD .. body .. "\nreturn S\n"
  project.scene = assert(wend.scenario("main.lua", { read = function(path) return project.files[path] end }))
  project.world = project.scene.world
  return project
end
