# A duration is [frames at rate 1, frames added by each further rate].
vot-separate:
  class: Voicing
  description: /bi/ or /pi/; voice onset times do not overlap (Abu-Bakar & Chater, reconstructed).
  rates: 6
  duration: [17, 3]
  cues: {bi: [3, 1], pi: [10, 2]}
  transitions: {bi: [9, 1], pi: [2, 0]}
  held_out: {bi: [3], pi: [3]}

vot-overlap:
  class: Voicing
  description: /bi/ or /pi/; voice onset times overlap (Abu-Bakar & Chater, reconstructed).
  rates: 7
  duration: [14, 3]
  cues: {bi: [2, 1], pi: [4, 2]}
  transitions: {bi: [5, 0], pi: [5, 0]}
  held_out: {bi: [2, 5], pi: [2, 5]}

ba-wa:
  class: Glide
  description: /ba/, /wa/, /bad/ or /wad/ from two formants (Abu-Bakar & Chater, reconstructed).
  rates: 11
  duration: [24, 3]
  final_frames: 4
  cues: {ba: [4, 1], bad: [2, 1], wa: [9, 1], wad: [7, 1]}
  held_out: {ba: [2, 7, 10], bad: [2, 5, 9], wa: [2, 6, 9], wad: [2, 4, 10]}
