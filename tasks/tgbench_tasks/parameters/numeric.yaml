numeric:
  class: Numeric
  cue: order
  description: The 15 three-digit strings that order identifies (after Abu-Bakar & Chater).
  trained: [[1, 1, 1], [3, 3, 3]]
  unseen: [[2, 2, 2], [4, 4, 4], [6, 6, 6]]
  warps: [4, 8]

numeric-all:
  class: Numeric
  cue: null
  description: All 27 three-digit strings (Abu-Bakar & Chater, experiment 1).
  trained: [[1, 1, 1], [3, 3, 3]]
  unseen: [[2, 2, 2]]

numeric-x:
  class: Numeric
  cue: null
  description: The same, with later digits stretching more (experiment 2, version X).
  trained: [[1, 1, 1], [1, 3, 4]]
  unseen: [[1, 2, 2]]

numeric-y:
  class: Numeric
  cue: null
  description: The same, with earlier digits stretching more (experiment 2, version Y).
  trained: [[1, 1, 1], [4, 3, 1]]
  unseen: [[2, 2, 1]]
