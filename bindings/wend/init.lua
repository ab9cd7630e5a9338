-- wend: exact, fast movement for 2D games.
-- No function lives here. Errors skip the files whose paths start as wend's modules' do, and this one's may not: it is
-- installed as wend.lua, and on Windows "?/init.lua" finds it with another separator.

-- Lua 5.1 looks in LuaJIT's folders, and would only complain of a missing symbol.
if _VERSION ~= "Lua 5.4" and not jit and not pcall(require, "wend.core") then
  error("wend needs Lua 5.4 or LuaJIT, and this is " .. _VERSION, 0)
end
return (require "wend.api")
