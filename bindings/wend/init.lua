-- wend: exact, fast movement for 2D games.
-- No function lives here. Errors skip the files whose paths start as wend's modules' do, and this one's may not: it is
-- installed as wend.lua, and on Windows "?/init.lua" finds it with another separator.
return (require "wend.api")
