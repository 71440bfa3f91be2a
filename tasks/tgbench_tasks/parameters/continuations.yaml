continuation:
  class: Continuation
  description: A new bar is heard twice as a wave, and must be carried on through a silence.
  notes: 10
  beat: 3
  train_items: 1000
  test_items: 60
  train_stretches: [1, 2]
  test_stretches: [0.5, 1.41, 4, 8, 16, 32]
