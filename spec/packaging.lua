-- wend as others install it, outside the checkout. These compile it anew, so only `make packaging` runs them.
local manual = require "spec.support.manual"
local new_sandbox = require "spec.support.sandbox"

local WALK = [[
return { seconds = 5, setup = function(world) world:spawn({ speed = 4 }):move_to(3, 4) end }
]]
local MISTAKE = "return { seconds = 1, setup = function(world)\n  world:spawn { speed = -1 }\nend }"
local SOURCES = "bin bindings docs runtime tools wend-scm-1.rockspec"

describe("outside the checkout", function()
  local sandbox, quote

  -- With none of the checkout's paths in the environment, and no configuration of the user's.
  local function run(script)
    local environment = 'env -i PATH="$PATH" HOME="$PWD" MAKEFLAGS="-j${JOBS:-2}"'
    return sandbox:run(("%s sh -ec %s"):format(environment, quote(script)))
  end

  local function output_of(script)
    local status, out, err = run(script)
    assert(status == 0, ("%s\n%s%s"):format(script, out, err))
    return out
  end

  local function copy_sources()
    output_of(('mkdir source; here=$PWD; cd %s; cp -R %s "$here/source"'):format(quote(sandbox.checkout), SOURCES))
  end

  local function assert_rock_runs_as_the_checkout_does()
    local _, expected = sandbox:run(sandbox.wend .. " run walk.lua")
    assert.equal(assert(expected:match "1 arrivals, hash %x+"),
      output_of("tree/bin/wend run walk.lua"):match "1 arrivals, hash %x+")
    local status, _, err = run "tree/bin/wend run mistake.lua"
    assert.equal(1, status)
    assert.matches("mistake.lua:2: speed", err)
  end

  before_each(function()
    sandbox = new_sandbox()
    quote, sandbox.patience = sandbox.quote, 900 -- A whole build, on a machine that has other work too.
    sandbox:write("walk.lua", WALK)
    sandbox:write("mistake.lua", MISTAKE)
  end)
  after_each(function() sandbox:remove() end)

  it("a rock that is built as the manual says, and packed, runs a scenario on Lua 5.4, and has the viewer", function()
    copy_sources()
    local first_steps = manual.pages["docs/install.md"]:match "```sh\n(.-)```"
    assert.matches(require("wend").version .. "\n$", output_of("cd source\n" .. first_steps))
    output_of [[
      luarocks --lua-version 5.4 --local pack wend
      rm -r source .luarocks
      luarocks --lua-version 5.4 --tree tree install wend-*.rock]]
    assert.matches("Lua 5.4", output_of "tree/bin/wend --version")
    assert_rock_runs_as_the_checkout_does()
    output_of "tree/bin/wend run walk.lua --size 64x64 --screenshot walk.png"
    assert.matches("^\137PNG", sandbox:read "walk.png")
  end)

  it("a rockspec with a git URL runs a scenario on LuaJIT and Lua 5.1, without the viewer", function()
    copy_sources()
    output_of [[
      (cd source; git init -q; git add .; git -c user.name=spec -c user.email=spec commit -qm wend)
      sed "s|/path/to/wend|$PWD/source|" source/wend-scm-1.rockspec >wend-scm-1.rockspec
      mkdir .luarocks
      luarocks --lua-version 5.1 config --scope user lua_interpreter luajit
      # The other rock has LuaRocks' own flags. This one has a user's, which compile faster.
      WEND_VIEWER=no luarocks --lua-version 5.1 --tree tree install wend-scm-1.rockspec CFLAGS=-O0
      rm -rf source]]
    assert.matches("LuaJIT", output_of "tree/bin/wend --version")
    assert_rock_runs_as_the_checkout_does()
    local on_plain = "LUA_PATH='tree/share/lua/5.1/?.lua' LUA_CPATH='tree/lib/lua/5.1/?.so' lua5.1 -e "
    assert.equal("5\n", output_of(on_plain .. quote 'print(require("wend").scenario("walk.lua").script.seconds)'))
    local status, _, err = run "tree/bin/wend view walk.lua"
    assert.equal(2, status)
    assert.matches("viewer", err)
  end)

  it("the module refuses to compile for Lua 5.2, by name", function()
    sandbox:write("old/lua.h", "#define LUA_VERSION_NUM 502\n")
    sandbox:write("old/lauxlib.h", "")
    local status, _, err = run(("cc -E -Iold %s/bindings/lua/compat.h"):format(quote(sandbox.checkout)))
    assert.equal(1, status)
    assert.matches("wend needs LuaJIT, or Lua 5.1, 5.3, 5.4 or 5.5", err)
  end)

  it("the example that links the module in runs a scenario with no library to load", function()
    local out, config = os.getenv "WEND_BUILD":match "^(.*)/(.*)$"
    sandbox:write("main.lua", 'local scene = require("wend").scenario(...) scene.world:run(5) print(scene.world.tick)')
    assert.equal("300\n", output_of(([[
      root=%s out=%s config=%s
      cc -Wall -Wextra -Werror "$root/examples/c/static.c" "$out/obj/$config/core-5.4"/*.o \
        "$out/$config/lib/libwend.a" $(pkg-config --cflags --libs lua5.4) -lm -pthread -o static
      LUA_CPATH=none LUA_PATH="$root/bindings/?.lua;$root/bindings/?/init.lua" ./static main.lua walk.lua
    ]]):format(quote(sandbox.checkout), quote(out), config)))
  end)

  describe("against the installed library", function()
    local function build_example(name, packages)
      local out, config = os.getenv "WEND_BUILD":match "^(.*)/(.*)$"
      output_of(([[
        make -C %s -o build install OUT=%s CONFIG=%s PREFIX="$PWD/prefix"
        cp %s/examples/c/* .
        export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
        cc -Wall -Wextra -Werror %s.c $(pkg-config --cflags --libs %s) -o example
      ]]):format(quote(sandbox.checkout), quote(out), config, quote(sandbox.checkout), name, packages))
    end

    it("the example of the C API builds and runs", function()
      build_example("courier", "wend")
      assert.equal("arrived at 17.25, 2.5\narrived at 2.5, 2.5\n", output_of "./example")
    end)

    for version, package in pairs { ["5.4"] = "lua5.4", ["5.1"] = "luajit" } do
      it("the example engine shares a world with its script on " .. package, function()
        build_example("engine", "wend " .. package)
        local paths = ("LUA_PATH='prefix/share/lua/@/?.lua' LUA_CPATH='prefix/lib/lua/@/?.so'"):gsub("@", version)
        assert.equal(table.concat({
          "script: agent 2 is near, and its order is active", "engine: the raider is caught",
          "script: agent 2 is gone", "engine: 1 agent left", "",
        }, "\n"), output_of(paths .. " ./example guard.lua"))
      end)
    end
  end)
end)
