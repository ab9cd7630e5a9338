-- Rollback netcode plays on a guess, takes it back, and plays what really happened. WEND_SEEDS runs more seeds, and the
-- full 100,000 rounds.
local guesses = require "spec.support.guesses"
local kinds = require "wend.scene.kinds"
local names = require "wend.scene.save.names"
local new_dice = require "spec.support.dice"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local SEEDS = tonumber(os.getenv "WEND_SEEDS")
local ROUNDS = 40

local function save(scene) return assert(scene:save()) end

-- What a script could do with an object that it has kept from a guess.
local function poke(object)
  local kind = names.kind_of(object)
  if kind == "order" or kind == "group_order" then assert.is_true(object.status ~= "active") end
  if kind == "zone" or kind == "portal" then assert.is_false(object:alive()) end
  if kind == "tracks" then object:close() elseif object.cancel then object:cancel() end
  if kind == "zone" or kind == "portal" then object:remove() end
end

describe("wrong guesses", function()
  for seed = 1, SEEDS or 2 do
    it("leave no trace, with seed " .. seed, function()
      local plain, rolled, ring = guesses.new(seed), guesses.new(seed), {}
      local truth, same_truth, dice = new_dice(seed), new_dice(seed), new_dice(seed + 1000)
      for round = 1, ROUNDS do
        local before, made = save(rolled), {}
        ring[round % 3] = rolled:checkpoint(ring[round % 3])
        guesses.play(rolled.world, dice, 25, made)
        assert.is_true(rolled:rollback(ring[round % 3]))
        for _, object in ipairs(made) do poke(object) end
        assert.is_nil(wend.compare(before, save(rolled)))
        guesses.play(plain.world, truth, 10)
        guesses.play(rolled.world, same_truth, 10)
        assert.equal(plain.world:hash(), rolled.world:hash())
        assert.equal(plain.world.data.digest, rolled.world.data.digest)
      end
      assert.is_nil(wend.compare(save(plain), save(rolled)))
    end)

    it("can be visited in any order, and each goes on as its save does, with seed " .. seed, function()
      local scene, dice, moments = guesses.new(seed), new_dice(seed), {}
      for round = 1, ROUNDS / 2 do
        guesses.play(scene.world, dice, 30)
        moments[round] = { checkpoint = scene:checkpoint(), save = save(scene) }
        guesses.play(scene.world, dice, 5)
        local moment = moments[dice:whole(math.max(1, round - 5), round)]
        scene:rollback(moment.checkpoint)
        assert.is_nil(wend.compare(moment.save, save(scene)))
        local loaded = guesses.new(seed, moment.save)
        guesses.play(loaded.world, new_dice(round), 20)
        guesses.play(scene.world, new_dice(round), 20)
        assert.is_nil(wend.compare(save(loaded), save(scene)))
      end
    end)
  end

  it("touch no key that the description of its kind has left out", function()
    local scene, dice, met = guesses.new(1), new_dice(1), {}
    for _ = 1, 40 do
      guesses.play(scene.world, dice, 30)
      for _, object in ipairs(scene:checkpoint()._objects) do
        local kind = kinds.named[names.kind_of(object) or ""]
        if kind and (kind.holder or type(object) == "table") then
          met[kind] = met[kind] or {}
          for key in pairs(kind.holder and kind.holder(object) or object) do met[kind][key] = true end
        end
      end
    end
    local unlisted, count = {}, 0
    for kind, keys in pairs(met) do
      for _, field in ipairs(kind.fields) do keys[field.key or false] = nil end
      for key in (kind.others or ""):gmatch "%S+" do keys[key] = nil end
      for key in pairs(keys) do unlisted[#unlisted + 1] = kind.name .. " " .. key end
      count = count + 1
    end
    table.sort(unlisted)
    assert.same({}, unlisted)
    assert.is_true(count >= 13)
  end)

  local rounds = SEEDS and 100000 or 1200
  it(("keep memory flat over %d rounds"):format(rounds), function()
    -- Alone in its process, because the VM's own tables grow in steps that are as large as the other specs left them.
    local code = 'print(require "spec.support.interpreted"(require("spec.support.guesses").memory_growth, %d))'
    local output = subprocess.on_this_vm(code:format(rounds))
    local growth, memory = output:match "^(%-?%d+)\t(%d+)\n$"
    growth, memory = assert(tonumber(growth), output), tonumber(memory)
    assert.is_true(growth < (SEEDS and 0.02 or 0.1) * memory, ("%d bytes more than %d"):format(growth, memory))
  end)
end)
