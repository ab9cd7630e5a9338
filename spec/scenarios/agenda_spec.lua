local agenda = require "wend.agenda"
local expect = require "spec.support.expect"

describe("an agenda", function()
  it("gives out what is due by tick and serial, through moves and removals in the middle of a tick", function()
    expect.for_seeds(5, function(dice)
      local list, entries, dues, tick = agenda.new(), {}, {}, 0
      for serial = 1, 40 do entries[serial] = { _serial = serial, _at = false, _due = math.huge } end
      for round = 1, 2000 do
        local entry = dice:pick(entries)
        if dice:chance(0.5) then
          dues[entry] = dice:chance(0.1) and math.huge or tick + dice:whole(0, 3)
          agenda.put(list, entry, dues[entry])
        elseif dice:chance(0.3) then
          dues[entry] = nil
          agenda.remove(list, entry)
        else
          local first, least = nil, tick + 1
          for _, each in ipairs(entries) do
            if (dues[each] or math.huge) < least then first, least = each, dues[each] end
          end
          expect.that(agenda.take(list, tick) == first, "the wrong one in round %d", round)
          if first then dues[first] = nil else tick = tick + 1 end
        end
        if round % 500 == 0 then
          dues = {}
          agenda.clear(list)
          assert.is_nil(list[1])
        end
      end
    end)
  end)
end)
