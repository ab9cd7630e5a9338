-- For specs that edit the bytes of a save.
local zlib = require "zlib"

local function u32(number)
  local text = ""
  for _ = 1, 4 do text, number = text .. string.char(math.floor(number % 256)), math.floor(number / 256) end
  return text
end

-- Makes the size and checksum good, with zlib's Adler-32 rather than wend's.
local function sealed(text)
  text = text:sub(1, 12) .. u32(#text) .. text:sub(17, -5)
  return text .. u32(zlib.adler32()(text))
end

return { u32 = u32, sealed = sealed }
