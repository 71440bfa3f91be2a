description: Twin timing and order tasks on five kinds of signal. The suite to quote.
tasks:
  - rhythm
  - order
  - morse
  - distant-order
  - laps
  - route
  - embedded-laps
  - embedded-route
  - voicing
  - syllable-order
  - equal-runs
models:
  - elman
  - modified-elman
  - rbptt
  - template-stretch
  - dtw
  - hmm
  - esn
  - lstm
  - gru
  - chrono-lstm
  - tcn
  - transformer
  - ssm
  - gru-augmented
  - resample-cnn
seeds: 3
