local manual = require "spec.support.manual"
local new_sandbox = require "spec.support.sandbox"

describe("the tutorial", function()
  it("does what it says, block by block", function()
    local sandbox, blocks = new_sandbox(), { lua = {}, text = {} }
    finally(function() sandbox:remove() end)
    local page = manual.pages["docs/tutorial.md"]
    for language, block in page:gmatch "```(%a*)\n(.-)```" do table.insert(blocks[language], block) end
    assert.same({ 4, 4 }, { #blocks.lua, #blocks.text })
    local woodcutter, edit, spec = blocks.lua[2], blocks.lua[3], blocks.lua[4]

    for at, words in ipairs { "", "--seconds 20" } do
      sandbox:write("wood.lua", blocks.lua[at])
      local _, out = sandbox:run(sandbox.wend .. " run wood.lua " .. words)
      assert.equal(blocks.text[at], out:match "^(.-)%d+ ticks")
    end

    sandbox:run(sandbox.wend .. page:match "`wend( run [^`]*%-%-save[^`]*)`")
    local _, resumed = sandbox:run(sandbox.wend .. page:match "`wend( run [^`]*%-%-load[^`]*)`")
    assert.equal(blocks.text[3], resumed:match "^(.-)%d+ ticks")

    -- The reader saves between two loads; a scene makes that moment exact.
    local scene = assert(require("wend").scenario(sandbox:path "wood.lua"))
    local printed = {}
    local quiet = stub(_G, "print", function(line) printed[#printed + 1] = line .. "\n" end)
    scene.world:run(20)
    sandbox:write("wood.lua", (woodcutter:gsub("local LOAD = 1\n", edit)))
    local reloaded = { scene:poll() }
    scene.world:run(5)
    quiet:revert()
    assert.same({ true, {} }, reloaded)
    assert.equal(blocks.text[2] .. blocks.text[4], table.concat(printed))

    sandbox:write("wood_spec.lua", spec)
    local _, out = sandbox:run('"$WEND_LUA" ' .. page:match "`lua5.4 (.-)`")
    assert.matches("2 successes / 0 failures / 0 errors", out)
  end)
end)
