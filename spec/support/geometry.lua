-- Distances, and random paths of the shapes that trouble path followers.
local geometry = {}

function geometry.length(x, y) return math.sqrt(x * x + y * y) end

function geometry.distance_to_leg(x, y, from, to)
  local dx, dy, px, py = to[1] - from[1], to[2] - from[2], x - from[1], y - from[2]
  local square = dx * dx + dy * dy
  local along = square > 0 and math.max(0, math.min(1, (px * dx + py * dy) / square)) or 0
  return geometry.length(px - along * dx, py - along * dy)
end

function geometry.path_length(points)
  local total = 0
  for i = 2, #points do
    total = total + geometry.length(points[i][1] - points[i - 1][1], points[i][2] - points[i - 1][2])
  end
  return total
end

local function walk(x, y, count, next_leg)
  local points = {}
  for i = 1, count do
    local angle, length = next_leg(i)
    x, y = x + length * math.cos(angle), y + length * math.sin(angle)
    points[i] = { x, y }
  end
  return points
end

-- Each makes a path from (x, y) whose legs are at most about `size` long.
geometry.shapes = {}

function geometry.shapes.scattered(dice, x, y, size)
  return walk(x, y, dice:whole(1, 7), function() return dice:between(0, 7), size * dice:magnitude(0.001, 1) end)
end

function geometry.shapes.repeated(dice, x, y, size)
  return walk(x, y, dice:whole(2, 10), function()
    return dice:between(0, 7), dice:chance(0.5) and 0 or size * dice:unit()
  end)
end

function geometry.shapes.dense(dice, x, y, size)
  local angle, turn = dice:between(0, 7), dice:between(-0.3, 0.3)
  return walk(x, y, dice:whole(30, 90), function(i) return angle + i * turn, size / 40 end)
end

function geometry.shapes.reversing(dice, x, y, size)
  local angle, skew = dice:pick { 0, dice:between(0, 7) }, dice:pick { 0, 1e-6, 0.05 }
  return walk(x, y, dice:whole(2, 6), function(i) return angle + i * (math.pi + skew), size * dice:unit() end)
end

function geometry.shapes.straight(dice, x, y, size)
  local angle = dice:pick { 0, dice:between(0, 7) }
  return walk(x, y, dice:whole(2, 12), function() return angle, size * dice:magnitude(0.0001, 1) end)
end

return geometry
