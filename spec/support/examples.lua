-- The scenarios in scripts/.
return {
  "boids", "colony", "cutscene", "evacuation", "fast_forward", "guards", "keyboard", "patrol", "rts", "smoothing",
  "towers", "warehouse",
}
