local examples = require "spec.support.examples"
local new_sandbox = require "spec.support.sandbox"
local wend = require "wend"

local PROGRAMS = { "udp_client", "udp_server" }

describe("scripts/", function()
  local sandbox
  before_each(function() sandbox = new_sandbox() end)
  after_each(function() sandbox:remove() end)

  local function path_of(name) return sandbox.quote(("%s/scripts/%s.lua"):format(sandbox.checkout, name)) end

  it("holds only what these specs know of", function()
    local known, found = { patrol_spec = true }, {}
    for _, names in ipairs { examples, PROGRAMS } do
      for _, name in ipairs(names) do known[name] = true end
    end
    local _, listing = sandbox:run("ls " .. sandbox.quote(sandbox.checkout .. "/scripts"))
    for name in listing:gmatch "([^\n]*)%.lua\n" do found[name] = true end
    assert.same(known, found)
  end)

  for _, name in ipairs(examples) do
    it(name .. ".lua saves, loads with nothing left out, and goes on", function()
      local quiet = stub(_G, "print")
      finally(function() quiet:revert() end)
      local path = ("scripts/%s.lua"):format(name)
      local first = assert(wend.scenario(path, { params = { agents = 50 } }))
      first.world:run(1)
      local second = assert(wend.scenario(path, { from = assert(first:save()) }))
      assert.same({ first.world:hash(), {}, false }, { second.world:hash(), second.warnings, second:poll() })
      second.world:run(1)
      assert(second:save())
    end)
  end

  for _, name in ipairs(PROGRAMS) do
    it(name .. ".lua says that it is not for the command", function()
      local status, _, errors = sandbox:run(("%s run %s"):format(sandbox.wend, path_of(name)))
      assert.equal(2, status)
      assert.matches("not a scenario", errors)
    end)
  end
end)
