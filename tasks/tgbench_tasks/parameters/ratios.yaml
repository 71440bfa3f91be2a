ratio:
  class: Ratios
  cue: timing
  description: Two phrases of long and short notes. Which has the wider ratio?
  train_items: 4000
  test_stretches: [0.5, 1.41, 4, 8, 16, 32]
