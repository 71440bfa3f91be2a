description: Recorded speech. Downloads 16 MB once; needs the extras audio and torch.
tasks: [spoken-digits, spoken-digits-timing, spoken-digits-natural, vot-measured]
models: [template-stretch, dtw, esn, lstm, tcn, resample-cnn, tempo-net]
seeds: 3
