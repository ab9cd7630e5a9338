local maps = require "spec.support.maps"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local tmx, layer, refused = maps.tmx, maps.layer, maps.refused
local TWIN = maps.TWINS["twin.tmx"]

describe("load_map refuses, with the file's name,", function()
  it("a file that is missing, empty, a folder or something else", function()
    assert.matches("^no/such%.tmx: cannot read it", select(2, wend.load_map("no/such.tmx")))
    assert.matches("^spec: cannot read it", select(2, wend.load_map("spec")))
    refused("the file is empty", "a.tmx", " \n")
    refused("it is not a map", "a.png", "\137PNG")
    refused("its type is 'tileset'", "a.tsx", "<tileset/>")
    refused("it has no layers", "a.json", '{ "name": "x" }')
  end)

  it("what it does not support, by name", function()
    refused("'oblique' maps are not supported", "a.tmx", (TWIN:gsub("orthogonal", "oblique")))
    refused("an Ogmo Editor file", "a.json", '{ "ogmoVersion": "3.4.0", "layers": [{ "data": [-1, 0] }] }')
    refused("an Ogmo Editor file", "a.json", '{ "width": 8, "layers": [{ "name": "L", "_eid": "123" }] }')
    refused("an Ogmo Editor file", "a.ogmo", '{ "name": "Game", "levelPaths": ["."], "layers": [] }')
    refused("an Ogmo Editor file", "A.OEL", '<level width="8" height="8"/>')
    refused("layer 'L': 'zstd' compression is not supported", "a.tmx", tmx(maps.binary_layer("L", "x", "zstd")))
  end)

  it("a format whose library is missing, naming the package; a Lua map needs none if it holds its tilesets", function()
    local output = subprocess.on_this_vm([[
      local maps = require "spec.support.maps"
      print(maps.load("a.tmx", maps.TWINS["twin.tmx"]))
      print(type(maps.load("a.lua", maps.TWINS["twin.lua"])))
      local export = maps.TWINS["twin.lua"]:gsub('gone.tsx", tilewidth = 16,', 'b.tsx",')
      print(maps.load("a.lua", { ["a.lua"] = export, ["b.tsx"] = "<tileset/>" }))
    ]], 'LUA_CPATH="${LUA_CPATH%;;}"') -- Without the system's C modules.
    assert.matches("^nil\ta%.tmx: [^\n]*install lua%-expat[^\n]*\ntable\n", output)
    assert.matches('\nnil\ta%.lua: tileset b%.tsx: [^\n]*install lua%-expat[^\n]*"Embed tilesets"', output)
  end)

  it("an unknown layer or property, listing those there are", function()
    refused("no layer 'stone'; did you mean 'Stone'? (there are: 'Floor', 'Murs été', 'Murs été/Stone', 'Routes')",
      "a.tmx", TWIN, { walls = "stone" })
    refused("'solid' (there are: 'cost', 'next', 'pace')", "a.tmx", TWIN, { wall_property = "solid" })
    refused("has no layers", "a.map", maps.MOVING_AI, { walls = "Walls" })
  end)

  it("a cost that is none", function()
    refused("layer 'Floor': tile 2: the property 'cost' must be a number from 0.05", "a.tmx",
      (TWIN:gsub('value="3"', 'value="0.04"')))
  end)

  it("a tileset that is missing or damaged", function()
    local text = tmx('<tileset firstgid="1" source="b.tsx"/>')
    refused("tileset b.tsx: cannot read it", "a.tmx", text)
    refused("tileset b.tsx: line 2: the file ends early", "a.tmx", { ["a.tmx"] = text, ["b.tsx"] = "<tileset>\n<til" })
  end)

  it("a file cut off at any byte", function()
    local texts = { ["a.map"] = maps.MOVING_AI }
    for path, text in pairs(maps.TWINS) do texts[path] = text end
    for path, text in pairs(texts) do
      for length = 0, #text - 2 do
        local map, message = maps.load(path, text:sub(1, length))
        if map or message:sub(1, #path) ~= path then error(("%s cut at %d: %s"):format(path, length, message)) end
      end
    end
  end)

  it("a file with any byte changed, unless it is still a map", function()
    local refusals = 0
    for path, text in pairs(maps.TWINS) do
      for at = 1, #text do
        local other = ('"9-,{}e '):sub(at % 8 + 1, at % 8 + 1)
        local map, message = maps.load(path, text:sub(1, at - 1) .. other .. text:sub(at + 1), { walls = "Stone" })
        if not map and message:sub(1, #path) ~= path then error(message) end
        refusals = refusals + (map and 0 or 1)
      end
    end
    assert.is_true(refusals > 1000)
  end)

  it("tile data of the wrong length or kind", function()
    local packed = maps.pack(maps.bytes { 1, 2, 3, 4, 5, 6, 7, 8 })
    for words, body in pairs {
      ["ends after 3 of its 4 x 2 tiles"] = layer("L", "1,2,3"),
      ["more than its 4 x 2 tiles"] = layer("L", "1,1,1,1,1,1,1,1,1"),
      ["'-1' is not a tile id"] = layer("L", "1,-1"),
      ["'4294967296' is not a tile id"] = layer("L", "4294967296"),
      ["in the middle of a tile"] = maps.binary_layer("L", "abcde"),
      ["zlib data ends early"] = maps.binary_layer("L", packed:sub(1, -3), "zlib"),
      ["zlib data is damaged"] = maps.binary_layer("L", packed:sub(1, -2) .. "?", "zlib"),
      ["the character '!'"] = '<layer><data encoding="base64">AA!A</data></layer>',
    } do
      refused(words, "a.tmx", tmx(body))
    end
  end)

  it("Moving AI rows that do not fit the header", function()
    refused("line 5: the row has 5 cells, but the width is 4", "a.map", (maps.MOVING_AI:gsub("GT", "GTT")))
    refused("line 6: 'x' is not a kind of ground", "a.map", (maps.MOVING_AI:gsub("S", "x")))
    refused("line 7: there are more rows", "a.map", maps.MOVING_AI .. "....")
  end)

  it("a Lua map that holds code, and runs none of it", function()
    for _, text in ipairs {
      "while true do end", "ran_a_map = true return {}", "return { width = os.exit(3) }", "return { layers = _G }",
      "return { (function() while true do end end)() }", "return { ('x'):rep(2 ^ 40) }", "return { 'a' .. 'b' }",
      "return {} , print(1)", "\27Lua",
    } do
      refused("may hold only data", "a.lua", text)
    end
    assert.is_nil(rawget(_G, "ran_a_map"))
  end)

  it("XML that declares entities, though not Tiled's old DOCTYPE", function()
    local entities = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]>\n<map name="&b;"/>'
    refused("declares entities", "a.tmx", entities)
    assert.is_table(maps.load("a.tmx", (TWIN:gsub("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'))))
  end)
end)

describe("the limits on a map", function()
  it("are 8192 x 8192 cells", function()
    assert.equal(8192, assert(maps.load("a.tmx", tmx("", 8192, 1))).grid.width)
    refused("8193 x 1 cells is beyond the limit of 8192 x 8192", "a.tmx", tmx("", 8193, 1))
    refused("limit of 8192", "a.tmx", tmx("", 4097, 1), { subdivide = 2 })
    refused("limit of 8192", "a.map", "type octile\nheight 99999999999\nwidth 4\nmap\n")
    refused("limit of 8192", "a.tmx", tmx([[<layer><data encoding="csv">
      <chunk x="0" y="0" width="1" height="1">1</chunk>
      <chunk x="-9000" y="0" width="1" height="1">1</chunk></data></layer>]]))
  end)

  it("are 256 MiB, in the file or unpacked", function()
    refused("limit of 256 MiB", "a.tmx", tmx(layer("A", "") .. layer("B", ""), 8192, 8192))
    local path = os.tmpname()
    finally(function() os.remove(path) end)
    local file = assert(io.open(path, "wb"))
    file:seek("set", 256 * 1024 * 1024)
    file:write("x")
    file:close()
    assert.matches("limit of 256 MiB", select(2, wend.load_map(path)))
  end)

  it("stop packed data at the size that its layer declares", function()
    local endless = maps.pack(("\0"):rep(8 * 1024 * 1024)):sub(1, -9) -- Unpacking it all would find it cut off.
    refused("more than its 4 x 2 tiles", "a.tmx", tmx(maps.binary_layer("L", endless, "zlib")))
  end)

  it("are 64 levels of nesting", function()
    local function nested(depth)
      return {
        ["a.tmx"] = tmx(("<group>"):rep(depth) .. ("</group>"):rep(depth)),
        ["a.tmj"] = '{"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":['
          .. ('{"type":"group","layers":['):rep(depth) .. ("]}"):rep(depth + 1),
        ["a.lua"] = "return {width=1,height=1,tilewidth=1,tileheight=1,layers={"
          .. ('{type="group",layers={'):rep(depth) .. ("}}"):rep(depth + 1),
      }
    end
    for path, text in pairs(nested(62)) do assert.equal(62, #assert(maps.load(path, text)).layers) end
    for _, depth in ipairs { 64, 20000 } do
      for path, text in pairs(nested(depth)) do refused("limit of 64 levels", path, text) end
    end
    local loop = { type = "group" }
    loop.layers = { loop }
    local _, message = wend.load_map { width = 1, height = 1, tilewidth = 1, tileheight = 1, layers = { loop } }
    assert.matches("limit of 64 levels", message)
  end)

  it("are coordinates within 1e9", function()
    refused("object 7: x must be a number within", "a.tmx", tmx('<objectgroup><object id="7" x="1e10"/></objectgroup>'))
    refused("limit of 1e9", "a.tmx", tmx(""), { cell = 1e9 })
  end)
end)

describe("a mistake in the call of load_map", function()
  it("raises, and blames the caller", function()
    for words, call in pairs {
      ["a map must be a path or a table"] = {},
      ["did you mean 'walls'"] = { "a.tmx", { wall = "Walls" } },
      ["walls%[2%] must be a string"] = { "a.tmx", { walls = { "A", 2 } } },
      ["cell must be a number"] = { "a.tmx", { cell = 0 } },
      ["subdivide must be a whole number"] = { "a.tmx", { subdivide = 1.5 } },
      ["shapes must be a boolean"] = { "a.tmx", { shapes = "yes" } },
      ["level must be a name or a whole number from 1 up"] = { "a.ldtk", { level = 0 } },
      ["read must be a function"] = { "a.tmx", { read = "disk" } },
    } do
      local _, message = pcall(function() wend.load_map(call[1], call[2]) end)
      assert.matches("^spec/maps/map_refusal_spec.lua:%d+: .*" .. words, message)
    end
  end)
end)
