folded-sine:
  class: FoldedSine
  description: Produce a sine whose input runs out and back (Wang et al.).
  steps: 40
  train_stretches: [1, 3]
  test_stretches: [2, 4]
  warps: [2]

diamond-hexagon:
  class: DiamondHexagon
  description: Produce a diamond, then a hexagon, from one input (Wang et al., reconstructed).
  steps: 16
  train_stretches: [1, 3]
  test_stretches: [2, 4]
  warps: [2]
