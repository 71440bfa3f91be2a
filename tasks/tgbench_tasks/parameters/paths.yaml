laps: &laps
  class: Paths
  cue: timing
  description: Two laps of a noisy path; the legs that are slow in one are quick in the other.
  version: 2
  test_stretches: &far [0.25, 0.5, 1.41, 4, 8, 16, 32]
  train_items: 192
  waypoints:
    H: [-0.7, -0.6, -0.7]
    A: [0.7, 0.7, -0.5]
    B: [0.6, -0.7, 0.7]
    C: [-0.7, 0.6, 0.6]
  scatter: 0.08
  noise: 0.05
  patterns:  # named after the first lap: s is a slow leg and q a quick one
    ssqq: [&circuit HHABCHABCHH, [4, 12, 12, 4, 4, 4, 4, 12, 12, 4]]
    sqsq: [*circuit, [4, 12, 4, 12, 4, 4, 12, 4, 12, 4]]
    sqqs: [*circuit, [4, 12, 4, 4, 12, 4, 12, 12, 4, 4]]
    qssq: [*circuit, [4, 4, 12, 12, 4, 12, 4, 4, 12, 4]]
    qsqs: [*circuit, [4, 4, 12, 4, 12, 12, 4, 12, 4, 4]]
    qqss: [*circuit, [4, 4, 4, 12, 12, 12, 12, 4, 4, 4]]

route: &route
  <<: *laps
  cue: order
  description: A noisy path that goes out to three waypoints in some order, and home after each.
  test_stretches: &near [0.25, 0.5, 1.41, 4, 8]
  warps: [2, 4, 8]
  phrases: [3, 2, 3]
  # Every class takes the same legs, both ways, so the frames' values say nothing of their order.
  patterns:
    ABC: [HHAHBHCHH, &even [4, 8, 8, 8, 8, 8, 8, 4]]
    ACB: [HHAHCHBHH, *even]
    BAC: [HHBHAHCHH, *even]
    BCA: [HHBHCHAHH, *even]
    CAB: [HHCHAHBHH, *even]
    CBA: [HHCHBHAHH, *even]

embedded-laps:
  <<: *laps
  description: The paths of laps, between two distractors.
  roam: 1

embedded-route:
  <<: *route
  description: The paths of route, between two distractors.
  roam: 1

voicing: &formants
  class: Paths
  cue: timing
  description: Formant tracks of two syllables; the voiced one has a long vowel and a short closure.
  version: 2
  test_stretches: *far
  train_items: 192
  # F1 to F3 in Hz. Consonant loci: Klatt (1980), Table III. Men's vowels: Hillenbrand et al. (1995).
  waypoints:
    "@": &neutral [500, 1500, 2500]
    b: [200, 1100, 2150]
    d: [200, 1600, 2600]
    g: [200, 1990, 2850]
    a: [756, 1309, 2535]
    e: [476, 2090, 2692]
    i: [343, 2323, 3001]
  scatter: 25
  noise: 15
  centre: *neutral
  roam: 100
  unit: 3000
  patterns:
    first: ["@eebbeebb@", [4, 16, 4, 4, 4, 8, 4, 12, 4]]
    second: ["@eebbeebb@", [4, 8, 4, 12, 4, 16, 4, 4, 4]]

syllable-order:
  <<: *formants
  cue: order
  description: Formant tracks of /ba/, /di/ and /ge/ in some order.
  test_stretches: *near
  warps: [2, 4, 8]
  phrases: [5, 5, 5]
  # Each syllable starts and ends at the neutral vowel, or its glides would name its neighbours.
  patterns:
    ba-di-ge: ["@bbaa@ddii@ggee@", &spoken [4, 4, 4, 8, 4, 4, 4, 4, 8, 4, 4, 4, 4, 8, 4]]
    ba-ge-di: ["@bbaa@ggee@ddii@", *spoken]
    di-ba-ge: ["@ddii@bbaa@ggee@", *spoken]
    di-ge-ba: ["@ddii@ggee@bbaa@", *spoken]
    ge-ba-di: ["@ggee@bbaa@ddii@", *spoken]
    ge-di-ba: ["@ggee@ddii@bbaa@", *spoken]
