on-beat:
  class: OnBeat
  cue: timing
  description: A new rhythm, a silence, and a probe. Does it fall on a beat?
  train_items: 4000
  test_stretches: [0.5, 1.41, 4, 8, 16, 32]
