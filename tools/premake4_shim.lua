-- Gives premake 4.3, the only one that Debian packages, the few premake 5 words that premake5.lua uses.
workspace = solution

function filter(term)
  configuration(type(term) == "string" and term:match(":(.*)") or {})
end

function optimize()
  -- The flag "OptimizeSpeed" would do, but without "Symbols" premake 4 strips what it links.
  buildoptions { "-O3" }
end

local declare_project = project
function project(name)
  declare_project(name)
  flags { "Symbols" }
end
