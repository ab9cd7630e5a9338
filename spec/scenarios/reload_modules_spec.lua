local new_project = require "spec.support.project"

describe("a reload of modules", function()
  local project
  before_each(function()
    project = new_project([[
      local outer = require "lib.outer"
      local alias = outer.word
      local function beat(w) log(w, "m1" .. alias() .. w.data.word()) end
      function S.setup(w) w.data.word = require("inner").word w:every(1, beat) end]], {
      ["lib/outer.lua"] = "local inner = require 'inner'\nreturn { word = function() return 'o1' .. inner.word() end }",
      ["inner.lua"] = [[
        local M, count = { kinds = {} }, 0
        function M.word() return "i1" end
        function M.add(kind) M.kinds[kind], count = true, count + 1 return count end
        return M]],
    })
  end)

  it("follows nested modules, one by one and together", function()
    project:edit("inner.lua", "i1", "i2")
    assert.same({}, project:save())
    assert.equal("m1o1i2i2", project:run(1))
    project:edit("inner.lua", "i2", "i3")
    project:edit("lib/outer.lua", "o1", "o3")
    assert.same({}, project:save("m1", "m3"))
    assert.equal("m3o3i3i3", project:run(1))
    project:edit("inner.lua", "i3", "i4")
    project:save()
    assert.equal("m3o3i4i4", project:run(1))
  end)

  it("applies none of them if one fails, and all once it is mended", function()
    project:edit("inner.lua", "i1", "i2")
    project:edit("lib/outer.lua", "\n", "\nerror 'half' ")
    assert.matches("^lib/outer.lua:2: half", project:refused())
    assert.equal("m1o1i1i1", project:run(1))
    project:edit("lib/outer.lua", "error 'half' ", "")
    project:save()
    assert.equal("m1o1i2i2", project:run(1))
  end)

  it("undoes what a failing file did to another module", function()
    project:edit("main.lua", "local alias", "require('inner').add 'orc' error 'half' local alias")
    project:refused()
    project:save("require('inner').add 'orc' error 'half'", "S.inner = require 'inner'")
    assert.same({}, project.scene.script.inner.kinds)
    assert.equal(1, project.scene.script.inner.add "elf")
  end)

  it("refuses an empty or missing module", function()
    project.files["inner.lua"] = ""
    assert.matches("^inner.lua:1: the module now returns nothing", project:refused())
    project.files["inner.lua"] = nil
    assert.matches("^inner.lua: cannot read it", project:refused())
    assert.equal("m1o1i1i1", project:run(1))
  end)

  it("waits for a new module, and lets go of one that was moved", function()
    project:edit("main.lua", "lib.outer", "moved")
    assert.matches("module 'moved' not found", project:refused())
    project.files["moved.lua"], project.files["lib/outer.lua"] = project.files["lib/outer.lua"], nil
    project:save()
    project:edit("moved.lua", "o1", "o2")
    project:save()
    assert.equal("m1o2i1i1", project:run(1))
  end)

  it("warns of a deleted function that another file still holds", function()
    project:edit("lib/outer.lua", "word =", "term =")
    assert.same({ "lib/outer.lua:2: 'word' was renamed or deleted, but it still runs its old code" }, project:save())
  end)

  it("handles modules that return a function or a plain value", function()
    project = new_project([[
      local word, number = require "word", require "number"
      function S.tick(w) log(w, word() .. number) end]],
      { ["word.lua"] = "return function() return 'a' end", ["number.lua"] = "return 1" })
    project:edit("word.lua", "'a'", "'b'")
    project:save()
    assert.equal("b1", project:run(0.01))
    project:edit("number.lua", "1", "2")
    project:save()
    assert.equal("b2", project:run(0.01))
  end)

  it("keeps objects in their class, however the files change", function()
    project = new_project("local Orc = require 'orc' function S.setup(w) w.data.orc = Orc.new() end S.Orc = Orc", {
      ["orc.lua"] = "local Orc = {} Orc.__index = Orc function Orc.new() return setmetatable({}, Orc) end return Orc",
    })
    project:edit("orc.lua", "return Orc", "function Orc.roar() return 1 end return Orc")
    project:save("S.Orc", " S.Orc")
    assert.equal(project.scene.script.Orc, getmetatable(project.world.data.orc))
    project:edit("orc.lua", "return Orc", "function Orc.bite() return 2 end return Orc")
    project:save()
    assert.same({ 1, 2 }, { project.world.data.orc.roar(), project.world.data.orc.bite() })
  end)

  it("replaces a field that a module's function made", function()
    project = new_project([[
      S.beat = require("make").logger(log, "a")
      function S.setup(w) w:every(1, S.beat) end]],
      { ["make.lua"] = "return { logger = function(log, word)\nreturn function(w) log(w, word .. 1) end end }" })
    assert.same({}, project:save('"a"', '"b"'))
    assert.equal("b1", project:run(1))
    project:edit("make.lua", "1", "2")
    assert.same({}, project:save('"b"', '"c"'))
    assert.equal("c2", project:run(1))
  end)
end)
