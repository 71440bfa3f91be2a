faint: &faint
  class: RhythmStreams
  cue: timing
  description: One of six rhythms, among other notes like its own, in noise.
  train_items: 2000
  test_stretches: [0.5, 1.41, 4, 8, 16, 32]
  noise: 0.5
  # What is long in the first half is short in the second. Each symbol has the same notes
  # and gaps in all six, and none is near a shift of another.
  words: [SSSLSLLLLSLS, SSLSLLLLSLSS, SLLSSLLSSLLS, LSSLLSSLLSSL, LSLSSSSLSLLL, LLSLSSSSLSLL]

faint-order: &faint-order
  <<: *faint
  class: OrderStreams
  cue: order
  description: One of six words, among other notes like its own, in noise.
  warps: [2, 4, 8]
  # All hold the same pairs of neighbours, and none is within two edits of another.
  words: [ABCACBCACBAB, ABCBACACBCAB, ABCBCACABACB, ACABCBABCACB, ACABCBCBACAB, ACBCABACABCB]

duet:
  <<: *faint
  description: Two streams at their own tempos, one of which holds one of six rhythms.
  train_items: 4000
  streams: 2
  context: 7
  silence: 0.25
  noise: 0

duet-order:
  <<: *faint-order
  description: Two streams at their own tempos, one of which holds one of six words.
  train_items: 6000
  note: 6
  streams: 2
  context: 7
  silence: 0.25
  noise: 0
  # Without noise, runs can be counted: so here each symbol has the same gaps in all six.
  words: [ABCACBACBABC, ACBABCACBACB, ACBACBABCACB, BCABCACBABCA, BCACBABCABCA, CBABCABCACBA]
