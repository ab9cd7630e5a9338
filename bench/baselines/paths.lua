-- The bare joystick loop over Lua tables. Prints nanoseconds per agent-tick. Arguments: AGENTS SIDE TICKS
local now = require("wend").now
local count, side, ticks = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3])
local sqrt, DT = math.sqrt, 1 / 60

local agents = {}
for i = 1, count do
  local path = {}
  for at = 1, 16 do path[at] = math.random() * side end
  agents[i] = { x = math.random() * side, y = math.random() * side, dx = 0, dy = 0, speed = 4, accel = 8, next = 1,
    path = path }
end

local function tick()
  for i = 1, count do
    local a = agents[i]
    local tx, ty = a.path[a.next] - a.x, a.path[a.next + 1] - a.y
    local distance = sqrt(tx * tx + ty * ty)
    if distance < 0.5 then a.next = (a.next + 2) % 16 end
    if distance > 0 then tx, ty = tx / distance, ty / distance end
    local cx, cy = tx - a.dx, ty - a.dy
    local change, most = sqrt(cx * cx + cy * cy), a.accel * DT
    local share = change > most and most / change or 1
    a.dx, a.dy = a.dx + cx * share, a.dy + cy * share
    a.x, a.y = a.x + a.dx * a.speed * DT, a.y + a.dy * a.speed * DT
  end
end

for _ = 1, 60 do tick() end
local start = now()
for _ = 1, ticks do tick() end
print((now() - start) * 1e9 / count / ticks)
