local expect = require "spec.support.expect"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local atan2 = rawget(math, "atan2") or math.atan

describe("wend's trigonometry", function()
  it("agrees with the C library", function()
    local dice = new_dice(1)
    for _ = 1, 5000 do
      local a, b = dice:between(-1, 1) * dice:magnitude(1e-6, 1e5), dice:between(-1, 1) * dice:magnitude(1e-6, 1e5)
      expect.that(math.abs(wend.sin(a) - math.sin(a)) < 1e-12, "sin(%.17g)", a)
      expect.that(math.abs(wend.cos(a) - math.cos(a)) < 1e-12, "cos(%.17g)", a)
      expect.that(math.abs(wend.atan2(a, b) - atan2(a, b)) < 1e-12, "atan2(%.17g, %.17g)", a, b)
    end
  end)

  it("is exact on the axes", function()
    assert.same({ 0, 1, 1, -1 }, { wend.sin(0), wend.cos(0), wend.sin(math.pi / 2), wend.cos(math.pi) })
    assert.same({ 0, 0, math.pi / 2, math.pi, -math.pi / 2 },
      { wend.atan2(0, 0), wend.atan2(0, 1), wend.atan2(1, 0), wend.atan2(0, -1), wend.atan2(-1, 0) })
  end)

  it("stays on the unit circle for huge angles", function()
    for _, angle in ipairs { 1e10, -1e18, 1e300 } do
      assert.near(1, wend.sin(angle) ^ 2 + wend.cos(angle) ^ 2, 1e-12)
    end
  end)

  it("takes the angle of huge and tiny vectors", function()
    for _, size in ipairs { 5e-324, 1e-200, 1.7e308 } do assert.near(math.pi / 4, wend.atan2(size, size), 1e-15) end
  end)
end)
