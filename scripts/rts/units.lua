-- The units, their commands, and how they fight. Each has a stance: "move" ignores foes, "attack" goes after those in
-- sight and then goes on, and "hold" fires at those in range from where it stands.
local units = {}

units.FORMATIONS = { "keep", "line", "box" }
units.KINDS = {
  infantry = { layer = "ground", radius = 0.35, speed = 3, hp = 5, range = 4, sight = 7, reload = 1, damage = 1 },
  tank = {
    layer = "ground", radius = 0.8, speed = 4, turn_rate = 2.5, hp = 30, range = 6, sight = 8, reload = 2, damage = 4,
  },
  flyer = {
    layer = "air", class = "air", radius = 0.5, speed = 7, hp = 8, range = 4, sight = 9, reload = 0.7, damage = 1,
  },
  boat = {
    layer = "sea", class = "sea", radius = 0.7, speed = 2, turn_rate = 1.5, hp = 24, range = 7, sight = 7, reload = 2,
    damage = 3,
  },
  -- Its cells are walls, so it needs the class that has none.
  bunker = { layer = "air", class = "air", radius = 1, speed = 0, hp = 40, range = 7, reload = 0.5, damage = 1 },
}

local IGNORES = { ground = { "air", "sea" }, air = { "ground", "sea" }, sea = { "ground", "air" } }
local GLANCE = 0.25 -- Seconds between looks for a foe.

function units.spawn(world, side, name, x, y)
  local kind = units.KINDS[name]
  local unit = world:spawn {
    x = x, y = y, radius = kind.radius, speed = kind.speed, turn_rate = kind.turn_rate, class = kind.class,
    avoid = kind.speed > 0, ignores = IGNORES[kind.layer], tags = { side, kind.layer },
    data = { side = side, kind = name, hp = kind.hp, stance = kind.speed > 0 and "attack" or "hold" },
  }
  unit:tag("mobile", kind.speed > 0)
  unit.heading = side == "blue" and 0 or math.pi
  unit:behave(units.watch)
  return unit
end

local function resume(unit)
  unit:stop()
  for _, order in ipairs(unit.data.errand) do
    local x, y = order:goal() -- An order that has been cancelled still says where it led.
    if order.kind == "go_to" then unit:go_to(x, y, { queue = true }) end
  end
  unit.data.errand = nil
end

local function take_stance(group, stance)
  for _, unit in ipairs(group:agents()) do
    if unit.data.errand then resume(unit) end
    unit.data.stance, unit.keep_place = stance, stance == "hold"
    unit:behave(units.watch)
  end
end

function units.send(group, x, y, options)
  take_stance(group, options.attack and "attack" or "move")
  group:go_to(x, y, { march = true, formation = options.formation, queue = options.queue })
end

function units.hold(group)
  take_stance(group, "hold")
  group:stop()
end

local function nearest_foe(unit, distance)
  local x, y = unit:position()
  return unit.world:find {
    x = x, y = y, radius = distance, touching = true, except = unit.data.side, sort = "distance", limit = 1,
  }[1]
end

function units.watch(unit)
  local data, kind = unit.data, units.KINDS[unit.data.kind]
  if data.stance == "move" and unit.order then return unit.order, units.watch end
  if data.stance == "move" then data.stance = "attack" end
  local target = nearest_foe(unit, kind.range)
  local quarry = not target and data.stance == "attack" and nearest_foe(unit, kind.sight)
  if target or quarry then data.errand = data.errand or unit:orders() end
  if target then return unit:face(target:position()), units.fire, target end -- A tank needs time to turn.
  if quarry then return { unit:chase(quarry, { within = kind.range }), 1 }, units.watch end
  if data.errand then resume(unit) end
  return GLANCE, units.watch
end

function units.fire(unit, foe)
  if not foe:alive() then return units.watch end
  local kind, x, y = units.KINDS[unit.data.kind], foe:position()
  unit.data.shot = { x = x, y = y, time = unit.world.time }
  foe.data.hp = foe.data.hp - kind.damage
  if foe.data.hp <= 0 then
    local site = foe.data.site
    if site then unit.world.grid:fill(site.i, site.j, site.width, site.height, 1) end
    foe:despawn()
  end
  return kind.reload, units.watch
end

return units
