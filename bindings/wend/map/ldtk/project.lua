-- An LDtk project: its definitions, and its levels wherever they are kept.
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local files = require "wend.files"
local json = require "wend.map.json"
local source = require "wend.map.source"
local wanted = require "wend.map.wanted"

---@class wend.LdtkProject
---@field document table
---@field definitions table
---@field levels table[]
---@field names string[] Of the levels. Where there are several worlds, each is "world/level".
---@field name_of table<string, string> By a level's iid.
---@field only? table The level whose own file was asked for.
---@field is_missing? boolean Whether that file's project was not found.
---@field folder string
---@field source wend.MapSource
local Project = {}
Project.__index = Project

---@param holder table The project or one of its worlds.
---@param prefix string
function Project:add_levels(holder, prefix)
  for _, level in ipairs(field.list(holder, "levels")) do
    local name = prefix .. (field.text(level, "identifier") or "")
    self.levels[#self.levels + 1], self.names[#self.names + 1] = level, name
    self.name_of[field.text(level, "iid") or ""] = name
  end
end

---@param choice string|integer
---@return integer
function Project:find(choice)
  if type(choice) == "number" then
    if not self.levels[choice] then
      fault.raise("there is no level %s: the project has %d", fault.show(choice), #self.levels)
    end
    return choice
  end
  for at, level in ipairs(self.levels) do
    if choice == self.names[at] or choice == level.identifier or choice == level.iid then return at end
  end
  return wanted.refuse("level", tostring(choice), self.names)
end

---@param path string
---@return table level
function Project:read_level_file(path)
  local text = self.source:text(path)
  if not text:find("%S") then fault.raise("the file is empty") end
  local level = json(text)
  if level.layerInstances == nil then fault.raise("it is not an LDtk level") end
  return level
end

---@param choice? string|integer
---@return string name
---@return table level
function Project:level(choice)
  if self.only then
    if choice then fault.raise("it is a single level; load its .ldtk project to pick one, or leave out level") end
    return self.name_of[self.only.iid] or field.text(self.only, "identifier") or "", self.only
  end
  if not self.levels[1] then fault.raise("the project has no levels") end
  local at = self:find(choice or 1)
  local level = self.levels[at]
  local file = level.layerInstances == nil and field.text(level, "externalRelPath")
  if file then
    local path = source.resolve(self.folder, file)
    level = fault.within("level file " .. path, self.read_level_file, self, path)
  end
  return self.names[at], level
end

---LDtk keeps the levels of `game.ldtk` in the folder `game`.
---@param level_path string
---@param from wend.MapSource
---@return table? document
local function project_beside(level_path, from)
  local folder = source.resolve("", files.folder_of(level_path)):gsub("[/\\]+$", "")
  local path = folder .. ".ldtk"
  local text = folder ~= "" and from:text_if_any(path)
  return text and fault.within("project " .. path, json, text) or nil
end

---@param document table
---@param path string
---@param from wend.MapSource
---@return wend.LdtkProject
return function(document, path, from)
  local self = setmetatable({
    levels = {}, names = {}, name_of = {}, folder = files.folder_of(path), source = from,
  }, Project)
  if document.layerInstances ~= nil then
    local project = project_beside(path, from)
    self.only, self.is_missing, document = document, not project, project or { levels = { document } }
  end
  self.document, self.definitions = document, field.table(document, "defs")
  self:add_levels(document, "")
  local worlds = field.list(document, "worlds")
  for _, world in ipairs(worlds) do
    self:add_levels(world, #worlds > 1 and (field.text(world, "identifier") or "") .. "/" or "")
  end
  return self
end
