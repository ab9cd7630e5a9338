local heap = require "wend.heap"
local new_dice = require "spec.support.dice"

describe("the queue of timers and behaviours", function()
  it("gives the soonest first, ties by creation, however entries are added, moved and removed", function()
    local dice, list, entries = new_dice(5), heap.new(), {}
    local function roll(count) return math.floor(dice:between(1, count + 1)) end
    for serial = 1, 60 do entries[serial] = { _serial = serial, _due = 0, _at = false } end
    for _ = 1, 3000 do
      local entry, act = entries[roll(#entries)], roll(4)
      if act <= 2 then
        entry._due = roll(8)
        heap.put(list, entry)
      else
        heap.remove(list, act == 3 and list[1] or entry)
      end
      local soonest, count = nil, 0
      for _, other in ipairs(entries) do
        if other._at then
          count = count + 1
          if not soonest or other._due < soonest._due then soonest = other end
        end
      end
      assert.is_true(list[1] == soonest and #list == count)
    end
  end)
end)
