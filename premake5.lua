-- The one description of the build. premake 4.3 reads it too, through the shim.
-- premake 4 names objects after their source alone, so no two sources of a target may share a name.
if not workspace then dofile "tools/premake4_shim.lua" end

newoption { trigger = "out", value = "DIR", description = "Where to build (default: build)" }

local out = _OPTIONS.out or "build"
local CONFIGS = { "release", "debug", "asan", "tsan" }
local VERSIONS = os.getenv "WEND_LUAS" or "5.4 5.1" -- Of Lua. The modules for 5.1 serve LuaJIT and plain Lua 5.1 alike.
local VIEWER_PACKAGES = { "'sdl2 >= 2.0.18' 'SDL2_ttf >= 2.0.18' libpng" } -- All three, or no viewer is built.

local function output_of(command)
  local pipe = io.popen(command)
  local output = pipe:read("*a")
  pipe:close()
  return output
end

-- The flags of the first of these packages that pkg-config knows, or nil. Its headers count as the system's.
local function package_flags(what, names)
  for _, name in ipairs(names) do
    local flags = output_of(("pkg-config %s %s 2>/dev/null && echo found"):format(what, name)):match "^(.-)%s*found%s*$"
    if flags then return (flags:gsub("^%-I", "-isystem"):gsub(" %-I", " -isystem")) end
  end
end

-- The names that systems give a Lua's package.
local function lua_packages(version)
  local names = { "lua" .. version, "lua-" .. version, "lua" .. version:gsub("%.", "") }
  names[#names + 1] = ("'lua >= %s' 'lua < %s.99'"):format(version, version)
  if version == "5.1" then table.insert(names, 1, "luajit") end
  return names
end

local function link_packages(names)
  local libraries = " " .. package_flags("--libs", names)
  for library in libraries:gmatch(" %-l(%S+)") do links { library } end
  for folder in libraries:gmatch(" %-L(%S+)") do libdirs { folder } end
end

local function target(name, target_kind, folder, sources)
  local is_cpp = sources[1]:match("%.cpp$")
  project(name)
  kind(target_kind)
  language(is_cpp and "C++" or "C")
  buildoptions { is_cpp and "-std=c++11" or "-std=c11" }
  files(sources)
  for _, config in ipairs(CONFIGS) do
    filter("configurations:" .. config)
    targetdir(("%s/%s/%s"):format(out, config, folder))
    objdir(("%s/obj/%s/%s"):format(out, config, name))
  end
  filter {}
end

local function lua_module(name, version, sources, flags)
  target(("%s-%s"):format(name, version), "SharedLib", ("lua/%s/wend"):format(version), sources)
  targetname(name)
  targetprefix ""
  targetextension ".so"
  buildoptions { flags }
  filter "system:macosx"
  linkoptions { "-undefined dynamic_lookup" }
  filter {}
end

workspace "wend"
location(out .. "/make")
configurations(CONFIGS)
includedirs { "runtime/include" }
buildoptions {
  "-pthread", "-fPIC", "-fvisibility=hidden",
  "-g" .. (os.getenv "WEND_SYMBOLS" or ""), -- The checks ask for level 0 or 1, which compile faster.
  "-ffp-contract=off", -- The same bits on every machine.
  "-fno-math-errno",
  "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion",
}
-- Constants are enumerators, and newer Clangs hold arithmetic on those to the rules of C++.
if output_of "${CC:-cc} --version 2>&1":find "clang" then
  buildoptions { "-Wno-enum-float-conversion", "-Wno-enum-enum-conversion" }
end
linkoptions { "-pthread" }
filter "configurations:release"
optimize "Speed"
filter "configurations:asan"
buildoptions { "-O1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all" }
linkoptions { "-fsanitize=address,undefined" }
filter "configurations:tsan"
buildoptions { "-O1", "-fsanitize=thread" }
linkoptions { "-fsanitize=thread" }
filter {}

target("runtime", "StaticLib", "lib", { "runtime/**.c", "runtime/**.h" })
targetname "wend"
includedirs { "runtime" }

-- A DLL's exports are marked as it is compiled. Elsewhere the static library's objects serve as they are.
if os.getenv "WEND_MINGW" or package.config:sub(1, 1) == "\\" then
  target("runtime-shared", "SharedLib", "lib/shared", { "runtime/**.c" })
  includedirs { "runtime" }
  defines { "WEND_BUILD_SHARED" }
else
  target("runtime-shared", "SharedLib", "lib/shared", { "runtime/include/**.h" })
  links { "runtime" }
  local whole = output_of "uname" == "Darwin\n" and "-Wl,-force_load,%s" or "-Wl,--whole-archive,%s,--no-whole-archive"
  for _, config in ipairs(CONFIGS) do
    filter("configurations:" .. config)
    linkoptions { whole:format(("../%s/lib/libwend.a"):format(config)) } -- As seen from the makefiles.
  end
  filter {}
end
targetname "wend"
links { "m" }

target("c-tests", "ConsoleApp", "bin", { "spec/c/*.c" })
includedirs { "runtime" }
links { "runtime", "m" }

-- Set by tools/windows. premake names files for the system that it runs on, not for the compiler's.
if os.getenv "WEND_MINGW" then
  targetextension ".exe"
  lua_module("core", "5.1", { "bindings/lua/*.c" }, package_flags("--cflags", lua_packages "5.1"))
  targetextension ".dll"
  libdirs { out }
  links { "runtime", "lua51" }
  linkoptions { "-static", "-s" }
  return
end

for version in VERSIONS:gmatch "%d%.%d" do
  local flags = package_flags("--cflags", lua_packages(version))
  if flags then
    lua_module("core", version, { "bindings/lua/*.c" }, flags)
    links { "runtime", "m" }
    lua_module("system", version, { "bindings/system/*.c" }, flags)

    local viewer_flags = package_flags("--cflags", VIEWER_PACKAGES)
    if viewer_flags then
      lua_module("sdl", version, { "bindings/sdl/*.c", "bindings/lua/args.c" }, flags .. " " .. viewer_flags)
      links { "runtime", "m" }
      link_packages(VIEWER_PACKAGES)
    end

    target("host-" .. version, "ConsoleApp", "bin", { "spec/host/*.c" })
    buildoptions { flags }
    links { "runtime", "m" }
    link_packages(lua_packages(version))
  end
end

target("baselines", "ConsoleApp", "bin", { "bench/baselines/*.c" })
buildoptions { "-O2" }
links { "runtime", "m" }

-- Debian's librecast-dev.
if os.isfile("/usr/include/recastnavigation/DetourCrowd.h") and output_of "command -v g++" ~= "" then
  -- premake 5 would take the library "Detour" for a target named "detour".
  target("detour-baseline", "ConsoleApp", "bin", { "bench/baselines/detour/*.cpp" })
  targetname "detour"
  links { "DetourCrowd", "Detour" }
end
