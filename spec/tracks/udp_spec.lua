local subprocess = require "spec.support.subprocess"

-- Both scripts give up by themselves when the other does not answer.
local function start(script, arguments)
  local lua = require("spec.support.vm").name
  return assert(io.popen(("tools/lua %s scripts/%s.lua %s 2>&1"):format(lua, script, arguments)))
end

local function finish(process)
  local output = process:read "*a"
  process:close()
  return output
end

describe("the UDP pair, as two processes on loopback", function()
  it("shows the runner on its way, and ends where the server's does", function()
    local server = start("udp_server", "")
    local first_line = server:read "*l"
    local port = assert(first_line:match "^port (%d+)$", first_line)
    local shown, served = finish(start("udp_client", port)), finish(server)
    assert.equal("the runner is at 1.5, 2.25\n", served)
    assert.matches("%d+ samples, 0 rejected; at rest at 1%.5, 2%.25\n$", shown)

    local places, count, furthest = {}, 0, 0
    for place, x in shown:gmatch "\n((%-?%d+%.%d+) %-?%d+%.%d+)" do
      count, places[place], furthest = count + (places[place] and 0 or 1), true, math.max(furthest, tonumber(x))
    end
    assert.near(4, furthest, 2.1) -- The horizon lets it run 2 past the corner.
    assert.is_true(count > 3, shown)
  end)

  it("names the package to install when LuaSocket is missing", function()
    for _, script in ipairs { "udp_server", "udp_client" } do
      local code = ("package.path, package.cpath = '', '' dofile 'scripts/%s.lua'"):format(script)
      assert.matches("install the package lua%-socket", subprocess.on_this_vm(code))
    end
  end)
end)
