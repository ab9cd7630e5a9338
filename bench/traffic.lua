-- Scene "traffic": avoiders among walls. Its figures are counts and simulated times, so they are the same on every
-- machine. Each part also runs alone: make bench SCENES=traffic.shifts
require "bench.traffic.shifts"
require "bench.traffic.soft"
require "bench.traffic.mixed"
require "bench.traffic.once"
require "bench.traffic.generated"
require "bench.traffic.colony"
require "bench.traffic.gather"
require "bench.traffic.jam"
