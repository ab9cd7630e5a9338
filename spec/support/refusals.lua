-- Checks that each call raises, blames the spec's line, and leaves the world as it was.
local assert = require "luassert"

-- The cases are functions, by words that their error must have.
return function(world, cases)
  local before = world:hash()
  for words, call in pairs(cases) do
    local ok, message = pcall(call)
    assert.is_false(ok, "nothing was raised for: " .. words)
    assert.matches(words, message, 1, true)
    assert.matches("^[^:]*_spec%.lua:%d+: ", message)
    assert.equal(before, world:hash(), "the world was changed by: " .. words)
  end
end
