rockspec_format = "3.0"
package = "wend"
version = "scm-1"

-- `luarocks make` builds the folder it is run in. For `luarocks build` and `install`, name your clone here.
source = { url = "git+file:///path/to/wend" }

description = {
  summary = "Exact, fast movement for 2D games",
  detailed = [[
A C core steps agents in fixed ticks; Lua scripts spawn them, give orders and react to arrivals.
It runs on LuaJIT and on Lua 5.1, 5.3, 5.4 and 5.5.
Optional rocks: argparse for the wend command; dkjson, luaexpat and lua-zlib for Tiled and LDtk maps.
The viewer is built if pkg-config finds SDL2, SDL2_ttf and libpng.]],
  license = "MIT",
}

supported_platforms = { "unix" }
dependencies = { "lua >= 5.1, < 5.6, ~= 5.2" } -- LuaJIT counts as 5.1.

build = {
  type = "make",
  makefile = "tools/rock.mk",
  build_variables = { CFLAGS = "$(CFLAGS)", LIBFLAG = "$(LIBFLAG)", LUA_INCDIR = "$(LUA_INCDIR)" },
  install_variables = { LIBDIR = "$(LIBDIR)", LUADIR = "$(LUADIR)" },
  install = { bin = { wend = "bin/rock.lua" } },
  copy_directories = { "docs" },
}
