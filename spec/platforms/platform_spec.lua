local maps = require "spec.support.maps"
local new_sandbox = require "spec.support.sandbox"

describe("the report that make windows compares", function()
  it("shows threads agreeing, files with CRLF reloading and an error at the script's line", function()
    local sandbox = new_sandbox()
    finally(function() sandbox:remove() end)
    sandbox:write("lib/rules.lua", "")
    local status, out, errors = sandbox:run(('env -C %s "$WEND_LUA" spec/support/platform_report.lua "$PWD"'):format(
      sandbox.quote(sandbox.checkout)))
    assert.same({ 0, "" }, { status, errors })
    assert.equal(assert(out:match "threads 1 (%x+)"), out:match "threads 3 (%x+)")
    assert.equal("unchanged false\nmodule edited true 3\nmap edited true true\n"
      .. "mistake rules.lua:2: dims must be from 1 to 4\n", out:match "unchanged.*")
  end)
end)

describe("a map at a Windows path", function()
  for path, tileset in pairs {
    ["C:\\game\\maps\\a.tmx"] = "C:/game/b.tsx",
    ["C:\\a.tmx"] = "C:/b.tsx",
    ["\\\\server\\share\\maps\\a.tmx"] = "\\\\server/share/b.tsx",
  } do
    it("finds the tileset above " .. path, function()
      assert.equal("3.......", (maps.drawn(path, {
        [path] = maps.tmx('<tileset firstgid="1" source="../b.tsx"/>' .. maps.layer("Floor", "1,0,0,0,0,0,0,0")),
        [tileset] = '<tileset><tile id="0">' .. maps.properties { cost = 3 } .. "</tile></tileset>",
      }):gsub("|", "")))
    end)
  end
end)
