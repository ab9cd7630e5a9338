local manual = require "spec.support.manual"
local new_sandbox = require "spec.support.sandbox"
local subprocess = require "spec.support.subprocess"

local README = manual.pages["README.md"]

describe("the README", function()
  it("has no code block that is not run here", function()
    local languages = {}
    for language in README:gmatch "```(%a*)\n.-```" do languages[#languages + 1] = language end
    assert.same({ "sh", "lua" }, languages)
  end)
end)

-- The commands use both VMs and the release build, so one run of them is enough.
local test = _VERSION == "Lua 5.4" and os.getenv "WEND_BUILD":find "/release$" and it or function() end

describe("the README's commands", function()
  test("run the demonstration, pass the tests and show the colony, which reloads", function()
    local sandbox, commands = new_sandbox(), {}
    finally(function() sandbox:remove() end)
    for command in README:match "```sh\n(.-)```":gmatch "([^#\n]-) *#[^\n]*\n" do commands[#commands + 1] = command end
    assert.equal(3, select(2, README:match "```sh\n(.-)```":gsub("\n", "")))

    -- A copy keeps the build's dates, so nothing is compiled again. It lacks this spec, or that would never end.
    assert.equal(0, (sandbox:run("sh -ec " .. sandbox.quote(([[
      copy=$PWD out=%s
      cd %s
      cp -pR .busted Makefile premake5.lua bench bin bindings runtime scripts spec tools "$copy"
      mkdir -p "$copy/build/obj"
      cp -pR "$out/release" "$copy/build"
      cp -pR "$out/obj/release" "$copy/build/obj"
      rm "$copy"/spec/*/*_spec.lua
      cp spec/orders/path_spec.lua "$copy/spec"
    ]]):format(sandbox.quote(os.getenv "WEND_BUILD":match "^(.*)/"), sandbox.quote(sandbox.checkout))))))
    local function start(command)
      return sandbox:start('env -i PATH="$PATH" WEND_NO_INSTALL=1 WEND_ONLY=path SDL_VIDEODRIVER=dummy ' .. command)
    end

    local status, out, errors = start(commands[1]):wait()
    assert.same({ 0, "" }, { status, errors })
    assert.matches("1000x +[%d.]+ +0 ", out)

    status, out, errors = start(commands[2]):wait()
    assert.same({ 0, "" }, { status, errors })
    assert.matches("Lua 5.4\n.*[1-9]%d* success.*LuaJIT\n.*[1-9]%d* success.*C tests\n[1-9]%d* passed, 0 failed", out)

    local viewer, scenario = start(commands[3]), commands[3]:match "%S+$"
    viewer:poll("reload", function()
      sandbox:write_by_rename(scenario, sandbox:read(scenario) .. "\n") -- Again and again, until it has started.
      return viewer:stderr():find "reloaded"
    end)
    viewer:signal "TERM"
    assert.matches("The store holds", (select(2, viewer:wait())))
  end)
end)

describe("the README's example", function()
  local example, printed = README:match "```lua\n(.-)```%s+That prints `(.-)`"

  for _, scale in ipairs { 1, 16, 1000 } do
    it("prints what the page says at time scale " .. scale, function()
      local code, edits = example:gsub("time_scale = %d+", "time_scale = " .. scale)
      assert.equal(1, edits)
      assert.equal(printed .. "\n", subprocess.on_this_vm(code))
    end)
  end
end)
