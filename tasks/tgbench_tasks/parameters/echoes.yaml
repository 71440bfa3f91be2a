echo: &echo
  class: RhythmEcho
  cue: timing
  description: A new rhythm, then a second at another tempo. Is it the same?
  train_items: 6000
  test_stretches: [0.5, 1.41, 4, 8, 16, 32]
  notes: 6
  spread: 1.1

echo-order:
  <<: *echo
  class: OrderEcho
  cue: order
  description: A new tune, then a second at another tempo. Is it the same?
  train_items: 4000
  warps: [2, 4, 8]
  notes: 7
  spread: 1.25
