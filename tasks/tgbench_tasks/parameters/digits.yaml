# A count of takes is for each of 10 digits and 6 speakers.
spoken-digits:
  class: SpokenDigits
  description: Spoken digits as log-mel frames, stretched, warped and spliced (FSDD).
  splices: true
  train_takes: 20
  test_takes: 5

spoken-digits-timing:
  class: SpokenDigitsTiming
  description: Which of two rests inserted into a spoken digit is longer (FSDD).
  train_takes: 5
  test_takes: 2

spoken-digits-natural:
  class: NaturalTempo
  description: Trains on each speaker's middling durations, tests on the extremes (FSDD).
  extreme_takes: 5
  train_takes: 20
