local subprocess = require "spec.support.subprocess"

describe("the README's example", function()
  local page = assert(io.open "README.md")
  local example, printed = page:read "*a":match "```lua\n(.-)```%s+That prints `(.-)`"
  page:close()

  for _, scale in ipairs { 1, 16, 1000 } do
    it("prints what the page says at time scale " .. scale, function()
      local code, edits = example:gsub("time_scale = %d+", "time_scale = " .. scale)
      assert.equal(1, edits)
      assert.equal(printed .. "\n", subprocess.on_this_vm(code))
    end)
  end
end)
