rhythm:
  class: Symbols
  cue: timing
  description: A B A, with the long A first or last.
  version: 2
  test_stretches: &far [0.25, 0.5, 1.41, 4, 8, 16, 32]
  alphabet: AB
  patterns:
    short-long: [ABA, [4, 4, 12]]
    long-short: [ABA, [12, 4, 4]]

order:
  class: Symbols
  cue: order
  description: A permutation of A B C between two S.
  alphabet: SABC
  warps: [4, 8]
  patterns:
    ABC: [SABCS, &even [4, 4, 4, 4, 4]]
    ACB: [SACBS, *even]
    BAC: [SBACS, *even]
    BCA: [SBCAS, *even]
    CAB: [SCABS, *even]
    CBA: [SCBAS, *even]

morse:
  class: Symbols
  cue: timing
  description: Groups of three dots and three dashes, after a lead-in.
  version: 2
  test_stretches: *far
  alphabet: TG  # tone and gap
  lead_in: XY
  train_items: 192
  patterns:  # S is a dot and L a dash
    SSSLLL: [&tones TGTGTGTGTGTG, [4, 4, 4, 4, 4, 4, 12, 4, 12, 4, 12, 4]]
    LLLSSS: [*tones, [12, 4, 12, 4, 12, 4, 4, 4, 4, 4, 4, 4]]
    SLSLSL: [*tones, [4, 4, 12, 4, 4, 4, 12, 4, 4, 4, 12, 4]]
    LSLSLS: [*tones, [12, 4, 4, 4, 12, 4, 4, 4, 12, 4, 4, 4]]
    SLLSSL: [*tones, [4, 4, 12, 4, 12, 4, 4, 4, 4, 4, 12, 4]]
    LSSLLS: [*tones, [12, 4, 4, 4, 4, 4, 12, 4, 12, 4, 4, 4]]

distant-order:
  class: Symbols
  cue: order
  description: A permutation of A B C, far apart among filler symbols, after a lead-in.
  alphabet: FGABC
  lead_in: XY
  train_items: 192
  warps: [2, 4, 8]
  phrases: [4, 5, 5, 4]
  patterns:
    ABC: [FAFGFGFBFGFGFCFGFG, &long [4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4]]
    ACB: [FAFGFGFCFGFGFBFGFG, *long]
    BAC: [FBFGFGFAFGFGFCFGFG, *long]
    BCA: [FBFGFGFCFGFGFAFGFG, *long]
    CAB: [FCFGFGFAFGFGFBFGFG, *long]
    CBA: [FCFGFGFBFGFGFAFGFG, *long]

equal-runs:
  class: Symbols
  cue: timing
  description: A B C twice in equal runs, against near misses that move time between the two.
  version: 2
  test_stretches: *far
  alphabet: ABC
  train_items: 192
  patterns:
    equal: [ABCABC, [12, 12, 12, 12, 12, 12]]
    near-miss:
      - ABCABC
      - [18, 12, 12, 6, 12, 12]
      - [6, 12, 12, 18, 12, 12]
      - [12, 18, 12, 12, 6, 12]
      - [12, 6, 12, 12, 18, 12]
      - [12, 12, 18, 12, 12, 6]
      - [12, 12, 6, 12, 12, 18]
