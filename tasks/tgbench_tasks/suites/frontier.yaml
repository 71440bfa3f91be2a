description: Noise, interference and rhythms that are new at the test.
tasks:
  - faint
  - faint-order
  - duet
  - duet-order
  - echo
  - echo-order
  - on-beat
  - ratio
  - continuation
models:
  - lstm
  - tcn
  - transformer
  - ssm
  - mamba
  - ssm-told
  - lstm-augmented
  - resample-cnn
seeds: 3
