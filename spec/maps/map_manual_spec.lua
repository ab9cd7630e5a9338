local ldtk = require "spec.support.ldtk"
local manual = require "spec.support.manual"
local maps = require "spec.support.maps"
local wend = require "wend"

-- The maps that the page leaves to its reader.
local FILES = {
  ["town.tmx"] = maps.tmx('<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">'
    .. maps.properties { solid = true } .. '<objectgroup><object width="8" height="8"/></objectgroup></tile>'
    .. '<tile id="1">' .. maps.properties { terrain = "water" } .. "</tile></tileset>"
    .. maps.layer("Ground", "0,0,0,0,0,0,0,2") .. maps.layer("Houses", "1,0,0,0,0,0,0,0")
    .. '<objectgroup name="Fences"><object id="1" x="32"><polyline points="0,0 0,16"/></object></objectgroup>'),
  ["dungeon.tmx"] = maps.oriented("isometric", 64, 32, maps.tmx(maps.layer("Walls", "0,1,0,0,0,1,0,0,0,0,0,0"), 4, 3)),
  ["game.ldtk"] = ldtk.text(ldtk.project()),
  ["guards.tmx"] = manual.read "scripts/guards.tmx",
}

local function read(path) return FILES[path] or manual.read(path) end

local function run_example(code)
  local printed = {}
  local function print(...)
    local words = { ... }
    for at, word in ipairs(words) do words[at] = type(word) == "number" and ("%g"):format(word) or tostring(word) end
    printed[#printed + 1] = table.concat(words, " ")
  end
  local function load_map(path, options)
    options.read = read
    return wend.load_map(path, options)
  end
  local pieces = { "local wend, print = ... " .. code }
  local chunk = assert(load(function() return table.remove(pieces) end, "=example"))
  chunk(setmetatable({ load_map = load_map }, { __index = wend }), print)
  return printed
end

describe("the examples of docs/maps.md", function()
  local count = 0
  for code in manual.read "docs/maps.md":gmatch "```%a*\n(.-)```" do
    count = count + 1
    if code:find "return scenario" then
      it("follow an edited line, in number " .. count, function()
        local files = { ["main.lua"] = code, ["guards.tmx"] = FILES["guards.tmx"] }
        local scene = assert(wend.scenario("main.lua", { read = function(path) return files[path] end }))
        files["guards.tmx"] = files["guards.tmx"]:gsub('x="40" y="120"', 'x="40" y="124"')
        assert.same({ true, {} }, { scene:poll() })
        scene.world:run(3)
        assert.near(124, select(2, scene.world:agent(1):position()), 0.01)
      end)
    else
      it("print what the page says, in number " .. count, function()
        local expected = {}
        for line in code:gmatch '%-%- prints "(.-)"' do expected[#expected + 1] = line end
        assert.is_true(#expected > 0)
        local printed = run_example(code)
        for at, line in ipairs(expected) do
          local start = line:match "^(.*)…$"
          if start then printed[at] = printed[at]:sub(1, #start) .. "…" end
        end
        assert.same(expected, printed)
      end)
    end
  end
end)
