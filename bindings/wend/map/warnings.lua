-- What was lost or is doubtful in a map. Each kind is told once, with the first place that has it.

local SHAPES_HINT = "pass shapes = true to make walls of them, or shapes = false to say that they are not walls"

local KINDS = {
  { "fence", "is a fence on a border between cells, and took whole cells, which may close a corridor; "
    .. "pass subdivide = 4 to make it thinner" },
  { "offset", "has an offset that is not a whole number of cells, so its walls moved to the nearest; "
    .. "pass subdivide = 4 to place them more closely" },
  { "unused_shapes", "has collision shapes that are not used; " .. SHAPES_HINT },
  { "no_shapes", "has no tile with a collision shape, so shapes = true made no walls; name their layer with walls" },
  { "oversized", "is larger than the map's tiles, but only its one cell is wall; "
    .. "give it a collision shape, and pass shapes = true" },
  { "cut_off", "has wall beyond the edge of the map, which was cut off; move it, or make the map larger" },
  { "no_project", "was read without its project, so its IntGrid values have no names and are no terrains; "
    .. "load the .ldtk file, and pick the level with the option level" },
  { "renamed", "cannot give a terrain its own name, so that has the layer's name and a slash before it; "
    .. "rename the value in LDtk" },
  { "unnamed", "has too long a name for a terrain, and is none; rename the value in LDtk" },
}

---@class wend.MapWarnings
---@field kinds table<string, { first: string, places: table<string, true>, others: integer }>
local Warnings = {}
Warnings.__index = Warnings

---@param kind string
---@param place string
function Warnings:note(kind, place)
  local noted = self.kinds[kind]
  if not noted then
    self.kinds[kind] = { first = place, places = { [place] = true }, others = 0 }
  elseif not noted.places[place] then
    noted.places[place], noted.others = true, noted.others + 1
  end
end

---@param kind string
function Warnings:forget(kind) self.kinds[kind] = nil end

---@return string[]
function Warnings:list()
  local list = {}
  for _, kind in ipairs(KINDS) do
    local noted = self.kinds[kind[1]]
    if noted then
      local others = noted.others > 0 and (" (and %d more)"):format(noted.others) or ""
      list[#list + 1] = ("%s%s %s"):format(noted.first, others, kind[2])
    end
  end
  return list
end

---@return wend.MapWarnings
return function() return setmetatable({ kinds = {} }, Warnings) end
