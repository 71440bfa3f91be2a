description: Twin timing and order tasks on five kinds of signal. Version 2.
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
  - template-stretch
  - dtw
  - hmm
  - esn
  - lstm
  - gru
  - tcn
  - transformer
  - ssm
  - mamba
  - ssm-told
  - lstm-augmented
  - resample-cnn
seeds: 3
