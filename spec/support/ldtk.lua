-- Small LDtk projects, as tables with the keys that the editor writes.
local json = require "dkjson"

local ldtk = {}

function ldtk.text(document) return json.encode(document, { indent = true, keyorder = { "px" } }) end

function ldtk.int_grid(name, uid, width, values, side)
  return {
    __identifier = name, __type = "IntGrid", layerDefUid = uid, __gridSize = side or 16, __cWid = width,
    __cHei = math.floor(#values / width), __pxTotalOffsetX = 0, __pxTotalOffsetY = 0, visible = true,
    intGridCsv = values, autoLayerTiles = {}, gridTiles = {}, entityInstances = {},
  }
end

function ldtk.field(name, kind, value) return { __identifier = name, __type = kind, __value = value } end

function ldtk.entity(name, iid, x, y, fields)
  return {
    __identifier = name, iid = iid, px = { x, y }, __pivot = { 0.5, 1 }, width = 16, height = 8, __tags = { "actor" },
    fieldInstances = fields or {},
  }
end

function ldtk.entities(list)
  return { __identifier = "Things", __type = "Entities", layerDefUid = 9, __gridSize = 16, entityInstances = list }
end

function ldtk.level(name, layers)
  return { identifier = name, iid = name:lower() .. "-iid", pxWid = 64, pxHei = 32, layerInstances = layers }
end

-- Two levels of 4 x 2 tiles. With walls = "Collisions", the first is "#..#|...#" and the second "....|##..".
function ldtk.project()
  local guard = ldtk.entity("Guard", "guard-iid", 24, 16, {
    ldtk.field("life", "Int", 3),
    ldtk.field("patrol", "Array<Point>", { { cx = 2, cy = 0 }, json.null, { cx = 2, cy = 1 } }),
    ldtk.field("post", "EntityRef", { entityIid = "chest-iid", levelIid = "cellar-iid" }),
    ldtk.field("key", "LocalEnum.Item", json.null),
  })
  local yard = ldtk.level("Yard", {
    ldtk.entities { guard },
    ldtk.int_grid("Collisions", 1, 4, { 1, 0, 0, 2, 0, 0, 0, 3 }),
    ldtk.int_grid("Ground", 2, 4, { 1, 1, 2, 0, 3, 0, 0, 0 }),
  })
  yard.fieldInstances = { ldtk.field("music", "String", "rain") }
  local cellar = ldtk.level("Cellar", {
    ldtk.entities { ldtk.entity("Chest", "chest-iid", 40, 16) },
    ldtk.int_grid("Collisions", 1, 4, { 0, 0, 0, 0, 1, 1, 0, 0 }),
    ldtk.int_grid("Ground", 2, 4, { 0, 0, 0, 0, 0, 0, 0, 0 }),
  })
  return {
    jsonVersion = "1.5.3", defaultGridSize = 16, levels = { yard, cellar }, worlds = {},
    defs = {
      entities = { { identifier = "Guard", fieldDefs = { { identifier = "life" } } } },
      layers = {
        {
          identifier = "Collisions", uid = 1, intGridValuesGroups = { { uid = 1, identifier = "solid" } },
          intGridValues = {
            { value = 3, identifier = "dirt", groupUid = 1 }, { value = 1, identifier = "stone", groupUid = 1 },
            { value = 2, identifier = "ladder", groupUid = 0 },
          },
        },
        {
          identifier = "Ground", uid = 2,
          intGridValues = { { value = 1, identifier = "road" }, { value = 2, identifier = "water" }, { value = 3 } },
        },
      },
    },
  }
end

-- The files of that project with "Save levels to separate files" on, by path.
function ldtk.separate(stem)
  local project, files = ldtk.project(), {}
  for at, level in ipairs(project.levels) do
    local name = level.identifier .. ".ldtkl"
    files[stem .. "/" .. name] = ldtk.text(level)
    project.levels[at] = {
      identifier = level.identifier, iid = level.iid, layerInstances = json.null,
      externalRelPath = stem:match "[^/]*$" .. "/" .. name,
    }
  end
  files[stem .. ".ldtk"] = ldtk.text(project)
  return files
end

return ldtk
