-- What a run has come to, as text that is the same on both VMs: the hash, and the `data` of the world and its agents.
local function write(value, lines, path, seen)
  local text
  if type(value) == "number" then
    text = ("%.17g"):format(value)
  elseif type(value) ~= "table" or getmetatable(value) then
    text = tostring(value):gsub("^%S+: 0x%x+$", "an object") -- Agents and the like give their ids.
  elseif seen[value] then
    text = "the same as " .. seen[value]
  else
    local keys = {}
    for key in pairs(value) do keys[#keys + 1] = key end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
    seen[value], text = path, "a table"
    for _, key in ipairs(keys) do write(value[key], lines, path .. "." .. tostring(key), seen) end
  end
  lines[#lines + 1] = path .. " is " .. text
end

return function(world)
  local lines, seen = { ("tick %d has the hash %s"):format(world.tick, world:hash()) }, {}
  write(world.data, lines, "world.data", seen)
  for agent in world:agents() do write(agent.data, lines, tostring(agent), seen) end
  return table.concat(lines, "\n")
end
