-- Prints the microseconds that a job takes for each thing, at two sizes: run.lua JOB FEW MANY
local jobs = require "bench.cliffs.jobs"
local measure = require "bench.measure"

local function timing(count)
  return function()
    local work = jobs[arg[1]](count)
    collectgarbage()
    local begun = os.clock()
    work()
    return (os.clock() - begun) * 1e6 / count
  end
end

local got = measure.interleaved { few = timing(tonumber(arg[2])), many = timing(tonumber(arg[3])) }
print(got.few, got.many)
