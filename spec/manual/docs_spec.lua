-- The manual against the code: no public name is missing from it, and it names nothing that is gone.
local annotations = require "spec.support.annotations"
local manual = require "spec.support.manual"
local public_names = require "spec.support.public_names"
local wend = require "wend"

-- Where the manual's word for an object is not the name of its class.
local CALLED = { group_order = "order", timer = "handle", handler = "handle", snapshot_buffer = "buffer" }
local FILE_ENDINGS = { [".c"] = true, [".h"] = true, [".lua"] = true, [".md"] = true, [".pc"] = true }
local NOT_REFERENCE = {
  ["README.md"] = true, ["docs/architecture.md"] = true, ["docs/formats.md"] = true, ["docs/performance.md"] = true,
}

local function text_of(is_left_out)
  local texts = {}
  for path, text in pairs(manual.pages) do texts[#texts + 1] = not is_left_out[path] and text or nil end
  return table.concat(texts, "\n\n")
end

-- The keys of `names` that are not in `known`. An empty `names` means that this file has lost track of the code.
local function not_among(names, known)
  assert(next(names), "no names were found")
  local missing = {}
  for name in pairs(names) do missing[#missing + 1] = not known[name] and name or nil end
  table.sort(missing)
  return missing
end

local function matches(text, pattern, found)
  found = found or {}
  for name in text:gmatch(pattern) do found[name] = true end
  return found
end

describe("the manual", function()
  local words, members = manual.names_in(text_of(NOT_REFERENCE))
  local classes, public = public_names.members(), {}
  for name in pairs(wend) do public["wend." .. name] = true end
  for name, class in pairs(classes) do
    for member in pairs(class) do public[(CALLED[name] or name) .. member] = true end
  end

  it("has every function, method and field of the Lua API", function() assert.same({}, not_among(public, members)) end)

  it("has every option, event and statistic", function()
    local world, choices = wend.world(), public_names.choices()
    for _, record in ipairs { world:stats(), world:stats().phases, wend.tracks():stats() } do
      for name in pairs(record) do choices[name] = true end
    end
    assert.same({}, not_among(choices, words))
  end)

  it("has every state of an agent", function()
    local listed = matches(manual.pages["docs/lua.md"]:match "\n| `agent:state%(%)`[^\n]*", '"([%w_]+)"')
    local kinds = manual.read "runtime/include/wend/order.h":match "enum wend_order_kind (%b{})"
    assert.same(matches(kinds:lower(), "\n%s*wend_order_([%w_]+)"), listed)
    assert.same(matches(annotations.aliases["wend.OrderName"], '"([%w_]+)"'), listed)

    local world = wend.world { grid = wend.grid { width = 16, height = 16 } }
    local agent, other = world:spawn { x = 1, y = 1 }, world:spawn { x = 5, y = 1 }
    local seen = { [agent:state()] = true }
    for _, call in ipairs {
      { "steer", 1, 0 }, { "stop" }, { "move_to", 9, 9 }, { "follow", { 9, 9 } }, { "go_to", 9, 9 }, { "chase", other },
      { "flee", other }, { "wander" }, { "flock" }, { "mirror", world:tracks():add(0, 0) }, { "face", 0, 0 },
    } do
      agent[call[1]](agent, call[2], call[3])
      seen[agent:state()] = true
      world:step(10)
    end
    assert.same(seen, listed)
  end)

  it("names no function, method or field that is not there", function()
    local used = {}
    local text = text_of { ["docs/formats.md"] = true } -- The tables of a snapshot have dots in their names too.
    for owner, member in text:gmatch "%f[%w_/.]([%a_]+)([.:][%a_][%w_]*)" do
      local is_module = manual.read(("bindings/types/%s.lua"):format(member:sub(2)))
        or require("wend.vm").searchpath(owner .. member, package.path)
      local is_ours = owner == "wend" and not is_module or classes[owner]
      if is_ours and not FILE_ENDINGS[member] then used[owner .. member] = true end
    end
    assert.same({}, not_among(used, public))
  end)

  it("has the command's options, and no others", function()
    local sandbox = require "spec.support.sandbox" ()
    finally(function() sandbox:remove() end)
    local help = select(2, sandbox:run(sandbox.wend .. " --help")) .. select(2, sandbox:run(sandbox.wend .. " run -h"))
    assert.same(matches(help, "%-%-%a[%a-]*"), matches(manual.pages["docs/command.md"], "%-%-%a[%a-]*"))
  end)

  it("lists each call, type and constant of the C API under its header, and no others", function()
    local declared, listed, header = {}, {}, nil
    for path, text in pairs(manual.files "runtime/include/wend/*.h") do
      for _, pattern in ipairs {
        "\nWEND_API [^(]*wend_([%w_]+)%(", "\n} wend_([%w_]+);", "\ntypedef [^\n]- wend_([%w_]+);",
        "\ntypedef [^\n(]-wend_([%w_]+)%(", "\n#define WEND_([%w_]+) ",
      } do
        for name in text:gmatch(pattern) do declared[path:match "[^/]*$" .. " " .. name] = true end
      end
    end
    declared["base.h API"], declared["base.h LINKAGE"] = nil, nil
    for first, names in manual.pages["docs/c.md"]:match "## Headers.*":gmatch "\n|([^|]*)|[^|]*|([^\n]*)" do
      header = first:match "`(.-)`" or header
      for name in names:gmatch "`(.-)`" do listed[header .. " " .. name] = true end
    end
    assert.same({}, not_among(declared, listed))
    assert.same({}, not_among(listed, declared))
  end)

  it("has every call of wend/embed.h", function()
    local header = manual.read "bindings/include/wend/embed.h":gsub("/// Private.-\n}\n", "")
    local listed = matches(manual.pages["docs/embedding.md"], "| `(wend_[%w_]+)")
    assert.same({}, not_among(matches(header, "inline [^(]*(wend_[%w_]+)"), listed))
  end)

  it("names nothing of C's that is not there", function()
    local declared = {}
    for _, text in pairs(manual.files "runtime/include/wend/*.h bindings/include/wend/*.h") do
      matches(text, "%f[%w_]wend_[%w_]+", declared)
    end
    assert.same({}, not_among(matches(text_of {}, "%f[%w_](wend_[%w_]*%w)%f[^%w_]"), declared))
  end)

  it("has links that lead to a file and a heading", function()
    local links, places = {}, {}
    for path, text in pairs(manual.pages) do
      for heading in text:gmatch "\n#+ ([^\n]*)" do
        places[path .. "#" .. heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
      end
      for target in text:gmatch "%]%(([^:)]+)%)" do
        local link = (target:find "^#" and path or path:match "^.*/" or "") .. target
        links[link], places[link] = true, places[link] or manual.read(link) ~= nil
      end
    end
    assert.same({}, not_among(links, places))
  end)
end)
