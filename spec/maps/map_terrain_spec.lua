local maps = require "spec.support.maps"
local new_project = require "spec.support.project"
local wend = require "wend"

local OPTIONS = { terrain_property = "terrain" }

-- The properties of each tile, whose ids count from 1.
local function tileset(tiles)
  local text = ""
  for at, properties in ipairs(tiles) do
    text = text .. ('<tile id="%d">%s</tile>'):format(at - 1, maps.properties(properties))
  end
  return '<tileset firstgid="1">' .. text .. "</tileset>"
end

local function layer_with(properties, name, csv)
  return (maps.layer(name, csv):gsub("<data", maps.properties(properties) .. "<data"))
end

local function row(body) return maps.tmx(body, 4, 1) end

-- Each cell's terrain and cost.
local function cells(grid)
  local words = {}
  for i = 0, grid.width - 1 do
    local cost = grid:get(i, 0)
    words[i + 1] = (grid:terrain_at(i, 0) or "") .. (cost == wend.WALL and "#" or ("%g"):format(cost))
  end
  return table.concat(words, " ")
end

local function grid_of(body, options) return assert(maps.load("a.tmx", row(body), options or OPTIONS)).grid end

describe("a map's terrains", function()
  local TILES = tileset { { terrain = "road" }, { terrain = "mud", cost = 3 }, { cost = 0.5 }, { terrain = "lava" } }

  it("are painted only if asked for, and cost 1 until the map or the script says otherwise", function()
    local body = TILES .. maps.layer("Floor", "1,2,3,0")
    assert.equal("1 3 0.5 1", cells(grid_of(body, {})))
    local grid = grid_of(body)
    assert.equal("road1 mud3 0.5 1", cells(grid))
    assert.same({ "road", "mud", "lava" }, grid:terrains())
    grid:terrain("road", 0.25)
    assert.equal("road0.25 mud3 0.5 1", cells(grid))
  end)

  it("come from layers and objects too, and the nearest word counts", function()
    local door = '<objectgroup><object x="48" y="0" width="16" height="16">' .. maps.properties { terrain = "door" }
    local body = TILES .. layer_with({ terrain = "sand", cost = 2 }, "Floor", "9,1,3,9") .. door
      .. "</object></objectgroup>"
    assert.equal("sand2 road1 0.5 door1", cells(grid_of(body)))
  end)

  it("take a cost that only one of their tiles gives", function()
    local tiles = tileset { { terrain = "road" }, { terrain = "road", cost = 0.5 }, { terrain = "road", cost = 0.5 } }
    assert.equal("road0.5 1 1 1", cells(grid_of(tiles .. maps.layer("Floor", "1,0,0,0"))))
  end)

  it("are wall where the map makes them so, and are then not covered", function()
    local tiles = tileset { { terrain = "water", solid = true }, { terrain = "fence" }, { terrain = "road" } }
    local body = tiles .. maps.layer("Floor", "1,0,0,0") .. maps.layer("Walls", "0,2,9,0")
      .. maps.layer("Top", "3,3,3,3")
    local grid = grid_of(body, { terrain_property = "terrain", wall_property = "solid", walls = "Walls" })
    assert.equal("water# fence# # road1", cells(grid))
  end)

  it("are refused by name if they have two costs, a bad name, or are too many", function()
    local floor, walls = maps.layer("Floor", "1,0,0,0"), maps.layer("Walls", "0,1,0,0")
    local road, many = tileset { { terrain = "road" } }, {}
    local two_muds = tileset { { terrain = "mud", cost = 3 }, { terrain = "mud", cost = 2 } }
    for at = 1, 256 do many[at] = { terrain = "kind " .. at } end
    for _, case in ipairs {
      { "'mud' has two costs, 3 and 2", two_muds .. walls },
      { "'road' is wall in some places and not in others", road .. floor .. walls },
      { "'road' is wall in some places and not in others", road .. walls .. floor },
      { "tile 1: the property 'terrain' must be a name", tileset { { terrain = "default" } } .. walls },
      { "got true", tileset { { terrain = true } } .. walls },
      { "up to 63 bytes", tileset { { terrain = ("x"):rep(64) } } .. walls },
      { "more terrains than the limit of 255", tileset(many) .. walls },
      { "did you mean 'Terrain'?", tileset { { Terrain = "road" } } .. walls },
    } do
      maps.refused(case[1], "a.tmx", row(case[2]), { terrain_property = "terrain", walls = "Walls" })
    end
    maps.refused("terrain_property", "a.map", maps.MOVING_AI, OPTIONS)
    assert.error_matches(function() wend.load_map("a.tmx", { terrain_property = 1 }) end, "terrain_property must be")
  end)

  describe("in a reload", function()
    local project, grid
    before_each(function()
      project = new_project([[
        local map = assert(require("wend").load_map("a.tmx", { terrain_property = "terrain" }))
        function S.setup(world)
          world.grid = map.grid
          map.grid:terrain("road", 0.5)
          map.grid:terrain("mud", 4)
        end]], { ["a.tmx"] = row(TILES .. maps.layer("Floor", "1,2,0,0")) })
      grid = project.world.grid
    end)

    it("keep the script's costs, and follow cells that change only their terrain", function()
      project:edit("a.tmx", "1,2,0,0", "1,2,4,1")
      project:save()
      assert.equal("road0.5 mud4 lava1 road0.5", cells(grid))
    end)

    it("take a cost that the file has changed, and new names", function()
      project:edit("a.tmx", '"3"', '"6"')
      project:save()
      assert.equal("road0.5 mud6 1 1", cells(grid))
      project:edit("a.tmx", '"mud"', '"bog"')
      project:save()
      assert.equal("road0.5 bog6 1 1", cells(grid))
    end)

    it("follow the option", function()
      project:save('terrain_property = "terrain"', "")
      assert.equal("1 3 1 1", cells(grid))
    end)

    it("are refused if the grid has no room for them", function()
      for at = 4, 255 do grid:terrain("kind " .. at, 1) end
      project:edit("a.tmx", '"mud"', '"bog"')
      assert.matches("a.tmx: there are more terrains than the limit", project:refused(), 1, true)
      assert.equal("road0.5 mud4 1 1", cells(grid))
    end)
  end)
end)
