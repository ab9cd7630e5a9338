-- The selected agent: a mark in the world, and a panel of its order, behaviour and data.
local colors = require "wend.viewer.colors"
local ground = require "wend.viewer.ground"
local panel = require "wend.viewer.panel"

local inspector = {}

local MOST_KEYS, MOST_INLINE, MOST_POINTS, VALUE_WIDTH, LONGEST_TEXT = 200, 5, 2000, 260, 80

---Reads raw, so that none of the scenario's metamethods run.
---@param value table
---@param most integer
---@return any[] keys
---@return boolean more
local function some_keys(value, most)
  local keys, more = {}, false
  for key in next, value do
    more = #keys == most
    if more then break end
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then return type(a) < type(b) end
    return (type(a) == "number" or type(a) == "string") and a < b
  end)
  return keys, more
end

---@param value any
---@param nested? boolean
---@return string
local function describe(value, nested)
  local kind = type(value)
  if kind == "number" then return (value % 1 == 0 and "%.14g" or "%.5g"):format(value) end
  if kind == "string" then return ('"%s"'):format((value:sub(1, LONGEST_TEXT):gsub("%c", " "))) end
  if kind == "boolean" then return tostring(value) end
  if kind ~= "table" then
    local metatable = debug.getmetatable(value)
    return metatable and rawget(metatable, "__name") == "wend.agent" and tostring(value) or kind
  end
  if nested then return "{…}" end
  local parts, keys, more = {}, some_keys(value, MOST_INLINE)
  for at, key in ipairs(keys) do
    local name = key == at and "" or (type(key) == "string" and key or describe(key, true)) .. " = "
    parts[at] = name .. describe(rawget(value, key), true)
  end
  return ("{ %s%s }"):format(table.concat(parts, ", "), more and ", …" or "")
end

---@param agent wend.Agent
---@return string? description Nil on plain ground.
local function ground_under(agent)
  local grid = agent.world.grid
  if not grid then return nil end
  local i, j = grid:to_cell(agent:position())
  local known, cost = pcall(grid.get, grid, i, j, agent.class)
  if not known then cost = grid:get(i, j) end -- A later grid may lack its class.
  local terrain = grid:terrain_at(i, j)
  if terrain or cost ~= 1 then return (terrain and terrain .. " " or "") .. ground.describe_cost(cost) end
end

---@param agent wend.Agent
---@return string[][] rows Each is a name and a value.
function inspector.rows(agent)
  local vx, vy = agent:velocity()
  local order, tags, data = agent:state(), agent:tags(), agent.data
  if agent.order then order = ("%s, %.2f to go"):format(order, agent:remaining()) end
  local rows, eta, other = {}, agent:eta(), agent:waits_for()
  local function add(name, value) rows[#rows + 1] = value and { name, value } or nil end
  add("position", ("%.2f, %.2f"):format(agent:position()))
  add("speed", ("%.2f of %.4g"):format(math.sqrt(vx * vx + vy * vy), agent.speed))
  add("class", agent.class)
  add("ground", ground_under(agent))
  add("order", order)
  add("eta", eta and (eta == math.huge and "never" or ("%.1f s"):format(eta)))
  add("waits for", other and "agent " .. other.id)
  add("behaviour", (agent:behaviour() or "none"):gsub(" at .*[/\\]", " at "))
  add("tags", tags[1] and table.concat(tags, ", "))
  if type(data) ~= "table" then
    add("data", describe(data))
    return rows
  end
  for _, key in ipairs((some_keys(data, MOST_KEYS))) do
    local name = type(key) == "string" and "data." .. key:sub(1, 24) or ("data[%s]"):format(describe(key, true))
    add(name, describe(rawget(data, key)))
  end
  return rows
end

---In world units: a ring round it, and the way ahead.
---@param view wend.View
---@param screen wend.Screen
function inspector.mark(view, screen)
  local agent, pixel = view.selected, 1 / view.camera.zoom
  if not agent then return end
  local x, y = view:position_of(agent)
  screen:circle(x, y, math.max(agent.radius, 3 * pixel) + 4 * pixel, colors.selection, 2 * pixel)
  for at, point in ipairs(agent:path()) do
    if at > MOST_POINTS then break end
    if point.portal then
      screen:hop(x, y, point[1], point[2], colors.selection)
    else
      screen:line(x, y, point[1], point[2], 0xFFFFFF70, 1.5 * pixel)
    end
    x, y = point[1], point[2]
    screen:circle(x, y, 2.5 * pixel, colors.selection)
  end
end

---@param view wend.View
---@param screen wend.Screen
function inspector.draw(view, screen)
  if not view.selected then return end
  local rows, most = {}, math.max(math.floor(view.camera.height / panel.ROW) - 5, 1)
  for _, row in ipairs(inspector.rows(view.selected)) do
    for at, line in ipairs(panel.wrap(screen, row[2], VALUE_WIDTH, 3)) do
      rows[#rows + 1] = { at == 1 and row[1] or "", line }
    end
    if #rows > most then
      rows[#rows] = { "…", "" }
      break
    end
  end
  local title = ("Agent %d%s"):format(view.selected.id, view.following and ", followed" or "")
  panel.table(screen, title, rows, function(width) return view.camera.width - width - panel.MARGIN, panel.MARGIN end)
end

return inspector
