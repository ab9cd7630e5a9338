local manual = require "spec.support.manual"
local new_desktop = require "spec.support.desktop"

-- LÖVE brings its own LuaJIT, so one of the two runs is enough. A sanitized module does not load into it.
local is_wanted = jit and not os.getenv "LD_PRELOAD"
local test = is_wanted and it or function() end

local WALL, WORKER, CHOSEN = "#9698a2", "#4084e8", "#337acc"

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

describe("the LÖVE example", function()
  local desktop, root, built

  local function start(game, environment)
    local env = "env -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u LUA_PATH -u LUA_CPATH XDG_DATA_HOME=\"$PWD\""
    desktop.window = nil
    desktop:spawn("wend", ("%s %s love %s"):format(env, environment or "", game))
    desktop.window = desktop:until_true("a window", function()
      return desktop:shell("xdotool search --onlyvisible --name '^Harvest: ' 2>/dev/null"):match "%d+"
    end)
    desktop:xdotool "windowmove --sync WINDOW 0 0 windowfocus --sync WINDOW"
  end

  local function click(x, y) desktop:xdotool(("mousemove %d %d click 1"):format(x, y)) end
  local function press(button) click(36 + 64 * (button - 1), 536) end

  local function quit()
    desktop:xdotool "key Escape"
    assert.equal(0, (desktop:wait "wend"))
  end

  local function harvest_then_save()
    press(4)
    desktop:until_title "%d%d sheaves at 32x"
    press(1)
    press(5)
    local tick = desktop:until_title "at 0x; saved at tick (%d+)"
    return tick, desktop:title():match "(%d+) sheaves"
  end

  before_each(function()
    desktop, root = new_desktop(), os.getenv "PWD"
    built = os.getenv "WEND_BUILD" .. "/lua/5.1"
    desktop:start_server()
    desktop:shell(("cp -R %s/examples/love game"):format(quote(root)))
  end)

  after_each(function() desktop:close() end)

  test("runs from a folder: it draws, changes speed, reloads its rules and map, saves and loads", function()
    start("game", ("LUA_PATH=%s LUA_CPATH=%s"):format(
      quote(("%s/bindings/?.lua;%s/bindings/?/init.lua;;"):format(root, root)), quote(built .. "/?.so;;")))
    desktop:until_pixel(76, 524, CHOSEN)
    assert.is_true(desktop:screen().has(WORKER))
    local tick, sheaves = harvest_then_save()

    click(784, 16)
    desktop:until_pixel(770, 2, WALL)
    press(6)
    desktop:until_title(("^Harvest: %s sheaves at 0x; loaded tick %s\n"):format(sheaves, tick))
    desktop:until_true("the wall to go", function() return desktop:screen().at(770, 2) ~= WALL end)

    desktop:write("game/farm.tmj", (desktop:read "game/farm.tmj":gsub('"data": %[%s*1,', '"data": [3,')))
    desktop:until_pixel(2, 2, WALL)
    desktop:write("game/harvest.lua", (desktop:read "game/harvest.lua":gsub("sheaves %+ 1", "sheaves + 100000")))
    press(4)
    desktop:until_title "%d%d%d%d%d%d sheaves"
    quit()
  end)

  test("has a first game in the manual, which runs with wend copied into its folder", function()
    desktop:shell(("mkdir first && cp -R %s/bindings/wend first/ && cp %s/wend/core.so first/wend/"):format(
      quote(root), quote(built)))
    desktop:write("first/main.lua", manual.pages["docs/love.md"]:match "```lua\n(.-)```")
    desktop:write("first/conf.lua", (desktop:read "game/conf.lua":gsub('"Harvest"', '"Harvest: first"')))
    start "first"
    desktop:until_pixel(100, 100, "#ffffff")
    click(160, 120)
    desktop:until_pixel(160, 120, "#ffffff")
  end)

  test("runs from a .love with the C module beside it, and loads its save in a later run", function()
    desktop:shell(("cp -R %s/bindings/wend game/ && (cd game && zip -qr ../harvest.love .) && rm -r game"):format(
      quote(root)))
    desktop:shell(("mkdir -p ship/wend && mv harvest.love ship/ && cp %s/wend/core.so ship/wend/"):format(quote(built)))
    start "ship/harvest.love"
    local tick, sheaves = harvest_then_save()
    quit()

    start "ship/harvest.love"
    desktop:xdotool "key l"
    desktop:until_title(("^Harvest: %s sheaves at 0x; loaded tick %s\n"):format(sheaves, tick))
    assert.is_true(desktop:screen().has(WORKER))
    quit()
  end)
end)

describe("the rules of the LÖVE example", function()
  it("bring in a harvest without LÖVE", function()
    local world = assert(require("wend").scenario "examples/love/harvest.lua").world
    world:run(30)
    assert.is_true(world.data.sheaves >= world:count())
  end)
end)
