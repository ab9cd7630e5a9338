-- Decodes the tiles of a layer or chunk, as runs of one id, without ever holding them one by one.
local check = require "wend.check"
local fault = require "wend.map.fault"

local tiles = {}

---A rectangle of tiles: a whole layer, or one chunk.
---@class wend.TileBlock
---@field x integer In tiles.
---@field y integer
---@field width integer
---@field height integer
---@field data string|table Base64, `{ csv = text }`, or a list of ids.
---@field compression? string

---@alias wend.RunSink fun(id: integer, count: integer)

tiles.FIRST_FLAG = 0x10000000 -- The top four bits of an id flip and rotate its tile.
local MAX_ID = 4294967295 -- In decimal, which becomes a float where integers have 32 bits; hexadecimal would wrap.
local PACKED_BYTES_A_FEED = 1024 -- Deflate unpacks to at most 1032 times the size.

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local DIGIT_VALUES = {}
for at = 1, #DIGITS do DIGIT_VALUES[DIGITS:byte(at)] = at - 1 end

---@param digits string Four of them.
---@return string bytes
local function decode_group(digits)
  local a, b, c, d = digits:byte(1, 4)
  local bits = ((DIGIT_VALUES[a] * 64 + DIGIT_VALUES[b]) * 64 + DIGIT_VALUES[c]) * 64 + DIGIT_VALUES[d]
  return string.char(math.floor(bits / 65536), math.floor(bits / 256) % 256, bits % 256)
end

---@param text string
---@return string bytes
local function decode_base64(text)
  local digits = text:gsub("%s+", ""):gsub("==?$", "")
  local stray = digits:match("[^A-Za-z0-9+/]")
  if stray then fault.raise("its base64 data has the character %s", fault.show(stray)) end
  local padding = -#digits % 4
  return (digits .. ("A"):rep(padding)):gsub("....", decode_group):sub(1, -padding - 1)
end

---Counts in doubling strides, so that open ground costs next to nothing.
---@param text string
---@param at integer
---@param unit string
---@return integer repeats How often `unit` stands at `at`, or fewer.
local function count_repeats(text, at, unit)
  local repeats, stride = 0, 1
  while text:sub(at, at + #unit - 1) == unit do
    repeats, at = repeats + stride, at + #unit
    if stride < 1024 then unit, stride = unit .. unit, stride * 2 end
  end
  return repeats
end

---@param text string
---@param sink wend.RunSink
local function read_csv(text, sink)
  local at = 1
  while true do
    local unit, digits, comma = text:match("^(%s*(%d+)%s*(,?))", at)
    if not unit then break end
    local id = tonumber(digits) --[[@as integer]]
    if id > MAX_ID then fault.raise("%s is not a tile id", fault.show(digits)) end
    local count = 1 + (comma == "," and count_repeats(text, at + #unit, unit) or 0)
    sink(id, count)
    at = at + count * #unit
  end
  local stray = text:find("%S", at)
  if stray then fault.raise("%s is not a tile id", fault.show(text:sub(stray, stray + 20):match("^.[^,%s]*"))) end
end

---@param bytes string
---@param sink wend.RunSink
---@return string rest The start of an id that is not complete yet.
local function read_binary(bytes, sink)
  local at = 1
  while at + 3 <= #bytes do
    local a, b, c, d = bytes:byte(at, at + 3)
    local count = 1 + (bytes:byte(at + 4) == a and count_repeats(bytes, at + 4, bytes:sub(at, at + 3)) or 0)
    sink((((d * 256 + c) * 256 + b) * 256 + a) % (MAX_ID + 1), count)
    at = at + 4 * count
  end
  return bytes:sub(at)
end

---Unpacks a little at a time, so that the sink can stop data that is larger than it claims.
---@param packed string
---@param compression string
---@param sink wend.RunSink
---@return string rest
local function read_packed(packed, compression, sink)
  local zlib, missing = check.optional_library("zlib", "reading " .. compression .. " data", "lua-zlib", "lua-zlib")
  if not zlib then fault.raise("%s", missing) end
  local inflate, rest = zlib.inflate(), ""
  for from = 1, #packed, PACKED_BYTES_A_FEED do
    local ok, bytes, finished = pcall(inflate, packed:sub(from, from + PACKED_BYTES_A_FEED - 1))
    if not ok then fault.raise("its %s data is damaged", compression) end
    rest = read_binary(rest .. bytes, sink)
    if finished then return rest end
  end
  return fault.raise("its %s data ends early", compression)
end

---@param block wend.TileBlock
---@param sink wend.RunSink
local function read(block, sink)
  local data = block.data
  if type(data) == "string" then
    local bytes = decode_base64(data)
    local rest = block.compression and read_packed(bytes, block.compression, sink) or read_binary(bytes, sink)
    if rest ~= "" then fault.raise("its data ends in the middle of a tile") end
  elseif type(data.csv) == "string" then
    read_csv(data.csv, sink)
  else
    for _, id in ipairs(data) do
      if not (type(id) == "number" and id >= 0 and id <= MAX_ID and id % 1 == 0) then
        fault.raise("%s is not a tile id", fault.show(id))
      end
      sink(math.floor(id), 1)
    end
  end
end

---Visits the tiles that are not empty. A run stays within its row, and its id still has its flags.
---@param block wend.TileBlock
---@param visit fun(x: integer, y: integer, count: integer, id: integer)
function tiles.each_run(block, visit)
  local width, total, seen = block.width, block.width * block.height, 0
  read(block, function(id, count)
    local at = seen
    seen = seen + count
    if seen > total then fault.raise("its data holds more than its %d x %d tiles", width, block.height) end
    while id % tiles.FIRST_FLAG ~= 0 and at < seen do
      local column = at % width
      local length = math.min(seen - at, width - column)
      visit(block.x + column, block.y + math.floor(at / width), length, id)
      at = at + length
    end
  end)
  if seen < total then fault.raise("its data ends after %d of its %d x %d tiles", seen, width, block.height) end
end

return tiles
