-- The descriptions of links, and of a world's tracks. See ../kinds.lua.
local common = require "wend.scene.kinds.common"
local core = require "wend.core"
local new_link = require "wend.link"
local tracks = require "wend.tracks"

---@param name string
---@return wend.FieldDescription
local function setting(name)
  return {
    name, is = "number", place = "%s." .. name,
    get = function(link) return link[name] end,
    set = function(link, value) link[name] = value end,
  }
end

---@type wend.Description
local link = {
  name = "link",
  fields = {
    setting "latency", setting "jitter", setting "loss", setting "duplication", setting "reordering",
    { key = "_settings" },
    { "generator", key = "_random", is = "whole" },
    { "time", key = "_time", is = "number", place = "%s.time" },
    { "number_of_packets", key = "_serial", is = "whole" },
    { "flying_packets", key = "_flying", is = "table", place = "the packets of %s" },
    { "held_packets", key = "_held", is = "table", place = "the held packets of %s" },
  },
  make = function() return new_link() end,
}

---@param save wend.Gatherer
---@param object wend.Tracks
---@return integer
local function id_of_set(_, save, object)
  local id = core.tracks_id(object)
  if save.state.track_sets[id] == object or save.is_lenient then return id end
  return save:refuse "a set of tracks that is closed, or that this scene's world:tracks did not make"
end

---@type wend.Description
local set = {
  name = "tracks",
  fields = { { "id", is = "whole", get = id_of_set } },
  make = function(load, saved) return common.found(load.state.track_sets[saved.id], "a set of tracks") end,
}

function set.release(state)
  for _, object in pairs(state.track_sets) do core.bind_tracks(object, 0) end
end

function set.settle(state)
  for id, object in pairs(state.track_sets) do core.bind_tracks(object, id) end
  tracks.match_sets(state)
end

---@type wend.Description
local track = {
  name = "track",
  fields = {
    { "id", key = "_id", is = "whole", get = function(object) return object.id end },
    { "withdrawal", is = "boolean", get = function(object) return object._id < 0 end },
    { "set", key = "_tracks", is = "tracks", place = "%s" },
  },
}

function track.make(_, saved)
  return setmetatable({ _id = saved.withdrawal and -saved.id or saved.id }, tracks.track_metatable)
end

-- It takes the place of one that another branch of play has given its id.
function track.resume(_, object)
  local handles, id = core.tracks_state(object._tracks).handles, object._id
  if id <= 0 or handles[id] == object then return end
  if handles[id] then handles[id]._id = -id end
  handles[id] = object
end

return { link, set, track }
