-- Drives spec/host, a C program that embeds the same Lua as this one.
local VERSION = _VERSION:match("%d+%.%d+")
local BUILD = os.getenv("WEND_BUILD")

local function run_host(script, argument)
  local host = ("%s/bin/host-%s"):format(assert(BUILD, "run the specs with tools/test"), VERSION)
  local quoted = "'" .. host:gsub("'", [['\'']]) .. "'"
  local pipe = assert(io.popen(("%s spec/host/%s.lua %s 2>&1; echo status $?"):format(quoted, script, argument)))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

describe("a C host that embeds Lua", function()
  it("outlives a state that was closed with threaded worlds still open", function()
    assert.equal("stepped on 4 threads\noutlived the state\nstatus 0\n", run_host("threads", "return"))
  end)

  it("outlives a state that was closed after an error in a tick", function()
    assert.matches("a timer broke.*outlived the state\nstatus 1\n$", run_host("threads", "error"))
  end)

  for name in pairs(dofile "spec/host/shared.lua") do
    it(name, function()
      assert.equal("outlived the state\nstatus 0\n", run_host("shared", '"' .. name .. '"'))
    end)
  end

  if VERSION == "5.4" then
    for call in ("world spawn despawn move_to follow path on after read step update"):gmatch("%S+") do
      it(("keeps a usable world when any Lua allocation fails in '%s'"):format(call), function()
        assert.matches("^survived [1-9]%d* failures\noutlived the state\nstatus 0\n$", run_host("starved", call))
      end)
    end
  end
end)
