-- Scene "ground": planning over slow ground. Each part also runs alone: make bench SCENES=ground.trips
require "bench.ground.trips"
require "bench.ground.goals"
require "bench.ground.ticks"
require "bench.ground.sizes"
