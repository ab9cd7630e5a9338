#!/usr/bin/env lua
-- The wend command of a rock; LuaRocks picks the interpreter and sets the paths.
-- A tail call leaves no frame of this file, which errors would take for the user's.
return assert(loadfile(assert(require("wend.vm").searchpath("wend.cli.start", package.path))))()
