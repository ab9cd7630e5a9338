-- The names of the Lua API, found as a user would: from the annotations, and by asking real objects.
local annotations = require "spec.support.annotations"
local assert = require "luassert"
local new_link = require "wend.link"
local new_sandbox = require "spec.support.sandbox"
local wend = require "wend"
require "wend.busted"

local function nothing() end

local world = wend.world { grid = wend.grid { width = 4, height = 4 } }
local agent, group, tracks = world:spawn { x = 1, y = 1 }, world:group { world:spawn { x = 3, y = 1 } }, world:tracks()
local zone, grid = world:zone { x = 0, y = 0, radius = 1 }, world.grid

-- One of each kind of object, by its class.
local SAMPLES = {
  World = world, Agent = agent, Order = agent:move_to(2, 2), Group = group, GroupOrder = group:go_to(3, 3),
  Grid = grid, Path = wend.path { 0, 0, 1, 1 }, Zone = zone, Tracks = tracks, Track = tracks:add(0, 0),
  Timer = world:after(1, nothing), Handler = world:on("arrive", nothing), SnapshotBuffer = wend.snapshot_buffer(),
  Scene = assert(wend.scenario {}), Map = assert(wend.load_map "scripts/guards.tmx"), Link = new_link(),
  Portal = grid:portal(0, 0, 3, 3), Checkpoint = assert(wend.scenario {}):checkpoint(),
}
-- What calls return besides: plain tables.
local RECORDS = { MapLayer = true, MapObject = true, RoutePoint = true, Scenario = true, TracksStats = true }

-- Each is refused with a list of the right names.
local WRONG = { wrong = true }
local MISTAKES = {
  { wend.world, WRONG }, { wend.restore, world:snapshot(), WRONG }, { wend.grid, WRONG }, { wend.tracks, WRONG },
  { wend.scenario, {}, WRONG }, { wend.load_map, "a.tmx", WRONG }, { new_link, WRONG },
  { world.spawn, world, WRONG }, { world.find, world, WRONG }, { world.zone, world, WRONG },
  { world.on, world, "wrong", nothing }, { world.read, world, { "wrong" } }, { zone.on, zone, "wrong", nothing },
  { agent.move_to, agent, 0, 0, WRONG }, { agent.go_to, agent, 0, 0, WRONG }, { agent.follow, agent, { 0, 0 }, WRONG },
  { agent.chase, agent, world:agent(2), WRONG }, { agent.flee, agent, world:agent(2), WRONG },
  { agent.wander, agent, WRONG }, { agent.flock, agent, WRONG }, { agent.teleport, agent, 0, 0, WRONG },
  { group.go_to, group, 0, 0, WRONG }, { group.follow, group, { 0, 0 }, WRONG },
  { group.follow, group, { 0, 0 }, { mode = "wrong" } }, { grid.find_path, grid, 0, 0, 1, 1, WRONG },
  { grid.nearest, grid, 0, 0, {}, WRONG }, { grid.reachable, grid, 0, 0, 1, 1, WRONG },
  { grid.raycast, grid, 0, 0, 1, 1, WRONG }, { grid.raycast, grid, 0, 0, 1, 1, { blocked = WRONG } },
  { grid.portal, grid, 0, 0, 1, 1, WRONG }, { grid.terrain, grid, "road", WRONG },
  { assert.stays_within, agent, WRONG, 0 }, { assert.same_at_any_time_scale, nothing, 0, WRONG },
}

-- Only a scenario that is being drawn is given a canvas.
local DRAWING = [[
return { seconds = 0, on_wrong = function() end, draw = function(_, canvas)
  for _, members in ipairs { canvas, getmetatable(canvas) } do
    for name, value in pairs(members) do print("canvas" .. (type(value) == "function" and ":" or ".") .. name) end
  end
  print(pcall(canvas.line, canvas, 0, 0, 1, 1, { wrong = true }))
  print(pcall(canvas.circle, canvas, 0, 0, 1, { wrong = true }))
  print(pcall(canvas.rectangle, canvas, 0, 0, 1, 1, { wrong = true }))
  print(pcall(canvas.text, canvas, 0, 0, "", { wrong = true }))
end }]]

local function output_of_drawing(scenario)
  local sandbox = new_sandbox()
  sandbox:write("a.lua", scenario)
  local _, out, errors = sandbox:run(sandbox.wend .. " run a.lua --size 64x64 --screenshot a.png")
  sandbox:remove()
  return out .. errors
end

local drawn = output_of_drawing(DRAWING)

local function add_matches(found, text, pattern)
  for name in text:gmatch(pattern) do found[name] = true end
  return found
end

local function is_refused_as_unknown(object, name)
  local ok, message = pcall(function() object[name] = object[name] end)
  return not ok and message:find "unknown" ~= nil
end

local function members_of(object, class)
  local members = {}
  for word in pairs(annotations.words) do
    if object[word] ~= nil then members[(type(object[word]) == "function" and ":" or ".") .. word] = true end
  end
  -- A field may be nil just now.
  for name in pairs(annotations.fields(class)) do
    if not is_refused_as_unknown(object, name) then members["." .. name] = true end
  end
  return members
end

local public_names = {}

-- Sets of ".field" and ":method", by the name of their class in snake case.
function public_names.members()
  local all = { canvas = add_matches({}, drawn, "canvas([.:]%a[%w_]*)\n") }
  assert(next(all.canvas), drawn)
  for class, object in pairs(SAMPLES) do
    all[class:gsub("%f[%u]", "_"):sub(2):lower()] = members_of(object, "wend." .. class)
  end
  for owner, results in pairs(annotations.results) do
    local is_public = owner == "wend" or SAMPLES[owner:match "^wend%.(.*)"]
    for class in (is_public and results or ""):gmatch "wend%.(%a+)" do
      assert(SAMPLES[class] or RECORDS[class], ("%s gives a wend.%s, of which there is no sample"):format(owner, class))
    end
  end
  return all
end

local function add_listed(found, message, lists)
  for list in message:gmatch "%(there are: (.-)%)" do
    add_matches(found, list, "[%w_]+")
    lists = lists - 1
  end
  assert(lists == 0, "a list of names is missing from: " .. message)
end

-- The set of options, hooks, events and other words that calls take.
function public_names.choices()
  local found = {}
  for _, call in ipairs(MISTAKES) do
    add_listed(found, tostring(select(2, pcall((table.unpack or unpack)(call)))), 1)
  end
  add_listed(found, drawn:gsub("%f[%w_]on_", ""), 5) -- The manual has one rule for the hooks of all events.
  add_listed(found, output_of_drawing "return { seconds = 0, view = { wrong = true } }", 1)
  add_listed(found, output_of_drawing "return { seconds = 0, view = { area = { wrong = true } } }", 1)

  -- These cover a call that is too new for the list of mistakes.
  for class in pairs(annotations.classes) do
    for name, declaration in pairs(class:find "Options$" and annotations.fields(class) or {}) do
      found[name] = true
      add_matches(found, declaration:match "%S+", '"([%w_]+)"')
    end
  end
  for _, declaration in ipairs(annotations.option_tables) do add_matches(found, declaration, "([%w_]+)%?:") end
  return found
end

return public_names
