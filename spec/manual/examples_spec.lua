-- The manual's code blocks, run as a reader would: page by page, in order, in a folder of their own.
local manual = require "spec.support.manual"
local new_sandbox = require "spec.support.sandbox"
local vm = require "wend.vm"

local HAS_OWN_SPEC = {
  ["README.md"] = true, ["docs/install.md"] = true, ["docs/love.md"] = true, ["docs/maps.md"] = true,
  ["docs/tutorial.md"] = true,
}
-- Each block is a process, and those are slow to start under a sanitizer.
local IS_RELEASE = os.getenv "WEND_BUILD":find "/release$"
-- Commands and C do not depend on the VM of this run.
local RUNS_ALL = _VERSION == "Lua 5.4"

local AROUND_LUA_FRAGMENT = 'local wend = require "wend" local world = wend.world() local agent = world:spawn() '
local AROUND_C_FRAGMENT = [[
#include "state/schema.h"
#include <stdio.h>
#include <stdlib.h>
#include <wend/wend.h>
static void must(wend_status status) { if (status != WEND_OK) exit(1); }
%s
int main(void)
{
    wend_world *world;
    wend_grid *grid;
    wend_world_def world_def = wend_default_world_def();
    wend_grid_def grid_def = wend_default_grid_def();
    wend_agent_def agent_def = wend_default_agent_def();
    grid_def.width = grid_def.height = 80;
    agent_def.x = agent_def.y = 5;
    must(wend_world_create(&world_def, &world));
    must(wend_grid_create(&grid_def, &grid));
    size_t count = 2;
    wend_agent_id raider, members[2];
    wend_point piles[] = {{9.5, 9.5}, {30.5, 2.5}};
    for (size_t i = 0; i < count; i++) must(wend_agent_spawn(world, &agent_def, &members[i]));
    %s
}
]]
local PACKAGE = "Name: wend\nDescription:\nVersion: 0\nCflags: -I'%s/runtime/include' -I'%s/bindings/include'\n"
  .. "Libs: '%s/lib/libwend.a' -lm -pthread\n"

local function output_of(sandbox, script)
  local environment = "env SDL_VIDEODRIVER=dummy PKG_CONFIG_PATH=. "
  local status, out, errors = sandbox:run(environment .. "sh -ec " .. sandbox.quote(script))
  assert(status == 0, ("%s\n%s%s"):format(script, out, errors))
  return out
end

-- Lua 5.4 prints 10.0 where LuaJIT prints 10.
local function plain(text) return (text:gsub("\t", " "):gsub("(%d)%.0%f[%D]", "%1")) end

local function promised_output(code)
  local lines = {}
  for line in code:gmatch '[-#] prints "(.-)"' do lines[#lines + 1] = line .. "\n" end
  return plain(table.concat(lines))
end

local run = {}

function run.lua(sandbox, code)
  local name = code:match "^%-%- (%S+%.lua)\n"
  if name then return assert(vm.load(code, name, {})) and sandbox:write(name, code) end
  sandbox:write("example.lua", code:find 'require "wend"' and code or AROUND_LUA_FRAGMENT .. code)
  assert.equal(promised_output(code), plain(output_of(sandbox, '"$WEND_LUA" example.lua')))
end

function run.sh(sandbox, code)
  if not RUNS_ALL or code:find "^make bench" then return end -- The benchmarks take minutes.
  for line in code:gmatch "[^\n]+" do
    local command = line:gsub(" +#.*", "")
    if command:find "^wend view" or command:find "%-%-watch" then command = command .. " --ticks 3 --size 320x200" end
    if command:find "^wend diff" then command = command .. " || [ $? = 1 ]" end
    local tools = sandbox.quote(sandbox.checkout .. "/tools/")
    local out = output_of(sandbox, command:gsub("^wend", function() return sandbox.wend end)
      :gsub("^tools/", function() return tools end))
    local promised = promised_output(line)
    assert.equal(promised, plain(out):sub(1, #promised))
  end
end

function run.c(sandbox, code)
  if not RUNS_ALL then return end
  if code:find "\nint main" then return sandbox:write("example.c", code) end
  local is_declaration = code:find "^#define"
  sandbox:write("fragment.c", AROUND_C_FRAGMENT:format(is_declaration and code or "", is_declaration and "" or code))
  local flags = "-Werror -I" .. sandbox.quote(sandbox.checkout .. "/runtime")
  output_of(sandbox, ("cc %s fragment.c $(pkg-config --cflags --libs wend) && ./a.out"):format(flags))
end

describe("the examples of", function()
  for page, text in pairs(manual.pages) do
    local blocks = {}
    for language, code in text:gmatch "```(%a*)\n(.-)```" do
      assert(run[language] or language == "text" or language == "", page .. " has a block that nothing can run")
      blocks[#blocks + 1] = run[language] and { language = language, code = code } or nil
    end
    if IS_RELEASE and blocks[1] and not HAS_OWN_SPEC[page] then
      it(page .. " do what the page says", function()
        local sandbox = new_sandbox()
        finally(function() sandbox:remove() end)
        local checkout = sandbox.checkout
        output_of(sandbox, ("cp -R @/scripts @/examples @/examples/c/* ."):gsub("@", function()
          return sandbox.quote(checkout)
        end))
        sandbox:write("wend.pc", PACKAGE:format(checkout, checkout, os.getenv "WEND_BUILD"))
        for _, block in ipairs(blocks) do run[block.language](sandbox, block.code) end
      end)
    end
  end
end)
