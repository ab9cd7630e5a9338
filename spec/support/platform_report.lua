-- Prints what must be the same on every system and VM, for tools/windows and tools/wasm to compare. It cannot use
-- busted, which needs C modules of its own. Its argument is a folder to write in, with a folder lib/.
local contents_of = require "spec.support.contents_of"
local everything = require "spec.support.everything"
local examples = require "spec.support.examples"
local scene_of_crowd = require "spec.support.scene"
local wend = require "wend"

local SEPARATOR, folder = package.config:sub(1, 1), assert(arg[1])
local NEEDS_LUAEXPAT = { guards = true }

local function report(...) io.write(table.concat({ ... }, " "), "\n") end
rawset(_G, "print", function() end) -- The examples' own remarks.

local function report_simulations()
  for _, threads in ipairs { 1, 3 } do
    report("threads", threads, (scene_of_crowd.run { agents = 3000, ticks = 60, threads = threads }))
  end
  for seed = 1, 2 do
    local world = everything.new(seed)
    report("every feature", seed, everything.play(world, 300))
    report("restored", seed, everything.play(assert(wend.restore(world:snapshot())), 100))
  end
  for _, name in ipairs(examples) do
    if not NEEDS_LUAEXPAT[name] then
      local path = ("scripts%s%s.lua"):format(SEPARATOR, name)
      local scene = assert(wend.scenario(path))
      scene.world:run(3)
      scene = assert(wend.scenario(path, { from = assert(scene:save()) }))
      scene.world:run(3)
      report(name, scene.world:hash())
    end
  end
  local old = assert(wend.scenario("spec/fixtures/save.lua", { from = contents_of "spec/fixtures/version1.save" }))
  old.world:run(5)
  report("version1.save", old.world:hash())
end

local function report_wide_numbers()
  local world = wend.world { seed = 2 ^ 40 + 1 }
  world:step(2 ^ 33 + 5)
  local order = world:spawn():move_to(1, 0)
  world:run(2)
  world = assert(wend.restore(world:snapshot()))
  report(tostring(world), order.status, ("%.0f"):format(world:random(-2 ^ 52, 2 ^ 52)), world:hash())
end

-- With the line ends of Windows' editors.
local function write(name, text)
  local path = folder .. SEPARATOR .. name:gsub("/", SEPARATOR)
  local file = assert(io.open(path, "wb"))
  assert(file:write((text:gsub("\n", "\r\n"))))
  file:close()
  return path
end

local function without_folders(message) return (message:match "[^\n]*":gsub("^.*[/\\]([%w_]+%.lua)", "%1")) end

local function report_files()
  write("lib/rules.lua", "return { speed = 2 }\n")
  write("level.map", "type octile\nheight 1\nwidth 3\nmap\n...\n")
  local scene = assert(wend.scenario(write("game.lua", [[
    local rules, wend = require "lib.rules", require "wend"
    return {
      setup = function(world) world.grid = assert(wend.load_map "lib/../level.map").grid end,
      reload = function(world) world.data.speed = rules.speed end,
    }]])))
  scene = assert(wend.scenario(folder .. "/game.lua", { from = assert(scene:save()) }))
  report("unchanged", tostring(scene:poll()))
  write("lib/rules.lua", "return { speed = 3 }\n")
  report("module edited", tostring((scene:poll())), scene.world.data.speed)
  write("level.map", "type octile\nheight 1\nwidth 3\nmap\n..@\n")
  report("map edited", tostring((scene:poll())), tostring(scene.world.grid:get(2, 0) == wend.WALL))
  write("lib/rules.lua", '\nrequire("wend").tracks { dims = 9 }\n')
  report("mistake", without_folders(select(2, scene:poll())))
end

report_simulations()
report_wide_numbers()
report_files()
