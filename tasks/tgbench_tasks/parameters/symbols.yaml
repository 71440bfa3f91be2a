rhythm:
  class: Symbols
  cue: timing
  description: A B A, with the long A first or last.
  alphabet: AB
  jitter: 0.2
  patterns:
    short-long: [ABA, [4, 4, 12]]
    long-short: [ABA, [12, 4, 4]]

order:
  class: Symbols
  cue: order
  description: A permutation of A B C between two S.
  alphabet: SABC
  jitter: 0.2
  warps: [4, 8]
  patterns:
    ABC: [SABCS, [4, 4, 4, 4, 4]]
    ACB: [SACBS, [4, 4, 4, 4, 4]]
    BAC: [SBACS, [4, 4, 4, 4, 4]]
    BCA: [SBCAS, [4, 4, 4, 4, 4]]
    CAB: [SCABS, [4, 4, 4, 4, 4]]
    CBA: [SCBAS, [4, 4, 4, 4, 4]]
