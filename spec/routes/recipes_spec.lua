local manual = require "spec.support.manual"
local vm = require "wend.vm"
local wend = require "wend"

describe("the examples of docs/grids.md", function()
  local count = 0
  for code in manual.read "docs/grids.md":gmatch "```lua\n(.-)```" do
    count = count + 1
    it("print what the page says, in number " .. count, function()
      local expected, printed = {}, {}
      for line in code:gmatch '%-%- prints "(.-)"' do expected[#expected + 1] = line end
      local function print(...)
        local words = { ... }
        for at = 1, select("#", ...) do words[at] = tostring(words[at]) end
        printed[#printed + 1] = table.concat(words, " ")
      end
      assert(vm.load(code, "=example", setmetatable({ wend = wend, print = print }, { __index = _G })))()
      assert.is_true(#expected > 0)
      assert.same(expected, printed)
    end)
  end
end)
