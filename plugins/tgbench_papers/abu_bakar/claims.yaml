# A table's row is met with at most 2 fewer correct, and 3 fewer on time, than the chapter's.
# A net has fitted if the winner rule names every training item.

"exp1-{0}{1}":
  rows: [[A, 30, 25, 15], [A, 36, 27, 21], [B, 30, 23, 15], [B, 36, 24, 15], [C, 30, 25, 16], [C, 36, 26, 18]]
  where: Experiment 1, Table 14.2
  statement: In experiment 1, net {0} with {1} hidden units names {2} of the 27 medium strings.
  paper: &counts "{2} correct, {3} on time"
  runs: ["exp1 {0} {1}"]
  measure: &table-row table_row
  criterion: &near {correct: ">= {2} - 2", on time: ">= {3} - 3"}

exp1-training:
  where: Experiment 1
  statement: Every net meets the winner rule on all 54 training strings.
  paper: all 6 nets
  runs: [exp1 A 30, exp1 A 36, exp1 B 30, exp1 B 36, exp1 C 30, exp1 C 36]
  fitted: false
  measure: nets_that_fit
  criterion: {nets that fit: ">= 6"}

exp1-a-best:
  where: Experiment 1
  statement: With 36 hidden units, net A generalizes better than nets B and C.
  paper: 27 against 24 and 26
  runs: [exp1 A 36, exp1 B 36, exp1 C 36]
  measure: lead_of_first
  criterion: {lead: "> 0"}

exp1-36-beats-30:
  where: Experiment 1
  statement: Over the three nets, 36 hidden units name more medium strings than 30.
  paper: 77 against 73
  runs: [exp1 A 30, exp1 A 36, exp1 B 30, exp1 B 36, exp1 C 30, exp1 C 36]
  measure: larger_against_smaller
  criterion: {lead: "> 0"}

fig14.2:
  where: Experiment 1, Fig. 14.2
  statement: >-
    On 113322, type 113 wins at step 3, is revoked at step 4, and 132 wins from step 5. The net is
    trained on to the chapter's own rule for stopping.
  paper: all three
  runs: [converged A 36]
  measure: revocation
  criterion: {113 at step 3: ">= 1", revoked at step 4: ">= 1", 132 from step 5: ">= 1"}
  figures: {fig14-2: competitors}

"exp2{4}-{0}{1}":
  rows:
    - [A, 30, 27, 27, x]
    - [A, 36, 27, 27, x]
    - [B, 30, 27, 27, x]
    - [B, 36, 27, 26, x]
    - [C, 30, 27, 27, x]
    - [C, 36, 27, 27, x]
    - [A, 30, 22, 22, "y"]
    - [A, 36, 25, 23, "y"]
    - [B, 30, 20, 9, "y"]
    - [B, 36, 22, 13, "y"]
    - [C, 30, 26, 21, "y"]
    - [C, 36, 22, 18, "y"]
  where: Experiment 2, Table 14.4
  statement: In version {4} of experiment 2, net {0} with {1} hidden units names {2} of the 27 medium strings.
  paper: *counts
  runs: ["exp2{4} {0} {1}"]
  measure: *table-row
  criterion: *near

exp2-y-harder:
  where: Experiment 2
  statement: Version Y, whose changes come late, is harder than version X for each net.
  paper: all 3 nets
  runs: [exp2x A 36, exp2y A 36, exp2x B 36, exp2y B 36, exp2x C 36, exp2y C 36]
  measure: harder_second
  criterion: {nets worse on Y: ">= 3"}

exp2-36-beats-30:
  where: Experiment 2
  statement: Over nets A and B and both versions, 36 hidden units name more medium strings than 30.
  paper: 101 against 96
  runs: [exp2x A 30, exp2x A 36, exp2x B 30, exp2x B 36, exp2y A 30, exp2y A 36, exp2y B 30, exp2y B 36]
  measure: larger_against_smaller
  criterion: {lead: "> 0"}

exp2-b-worst:
  where: Experiment 2
  statement: Over both versions and sizes, net B names the fewest strings, and the fewest on time.
  paper: 5 and 18 fewer than the next
  runs:
    [exp2x A 30, exp2x B 30, exp2x C 30, exp2x A 36, exp2x B 36, exp2x C 36,
     exp2y A 30, exp2y B 30, exp2y C 30, exp2y A 36, exp2y B 36, exp2y C 36]
  measure: lag_of_b
  criterion: {fewer correct: "> 0", fewer on time: "> 0"}

# The chapter's syllable nets have "five or ten" hidden units, and it reports each net once. Its
# claim holds if it does with either size. The result for each size is our extension.
"exp3-{0}":
  rows: [[A], [B], [C]]
  where: Experiment 3
  statement: Net {0}, with five or ten hidden units, gets every token right when voice onset times do not overlap.
  paper: no errors
  runs: ["exp3 {0} 5", "exp3 {0} 10"]
  measure: sizes_without_error
  criterion: &either {sizes without an error: ">= 1"}

"exp3-{0}{1}":
  rows: [[A, 5], [A, 10], [B, 5], [B, 10], [C, 5], [C, 10]]
  extension: true
  where: Experiment 3
  statement: Net {0} with {1} hidden units gets every token right when voice onset times do not overlap.
  paper: no errors; size not given
  runs: ["exp3 {0} {1}"]
  measure: errors
  criterion: &no-errors {training errors: "<= 0", test errors: "<= 0"}

fig14.3:
  where: Experiment 3, Fig. 14.3
  statement: Without overlap, the voice onset time alone decides, within two frames of its end.
  paper: duration is irrelevant
  runs: [exp3 C 10]
  measure: [decided_by_cue, []]
  criterion: &early {share decided by the cue: ">= 1"}
  figures: {fig14-3-stimuli: distribution}

exp4-a:
  where: Experiment 4
  statement: Net A, with five or ten hidden units, learns the overlapping tokens, but fails /pi/-2.
  paper: calls /pi/-2 /bi/
  runs: [exp4 A 5, exp4 A 10]
  measure: sizes_failing_pi_2
  criterion: {sizes that fail it: ">= 1"}

"exp4-{0}":
  rows: [[B], [C]]
  where: Experiment 4
  statement: Net {0}, with five or ten hidden units, gets every token right when voice onset times overlap.
  paper: no errors
  runs: ["exp4 {0} 5", "exp4 {0} 10"]
  measure: sizes_without_error
  criterion: *either

"exp4-a{0}":
  rows: [[5], [10]]
  extension: true
  where: Experiment 4
  statement: Net A with {0} hidden units learns the overlapping tokens, but fails a test token.
  paper: calls /pi/-2 /bi/; size not given
  runs: ["exp4 A {0}"]
  measure: overlap_errors
  criterion: {training errors: "<= 0", test errors: "> 0"}

"exp4-{0}{1}":
  rows: [[B, 5], [B, 10], [C, 5], [C, 10]]
  extension: true
  where: Experiment 4
  statement: Net {0} with {1} hidden units gets every token right when voice onset times overlap.
  paper: no errors; size not given
  runs: ["exp4 {0} {1}"]
  measure: overlap_errors
  criterion: *no-errors

fig14.4:
  where: Experiment 4, Fig. 14.4
  statement: The six tokens that share a voice onset time are told apart by their durations.
  paper: all 6
  runs: [exp4 C 10]
  measure: [tokens_right, [pi-1, bi-3, pi-2, bi-5, pi-3, bi-7]]
  criterion: {right: ">= 6"}
  figures: {fig14-4-stimuli: distribution}

fig14.5:
  where: Experiment 4, Fig. 14.5
  statement: /bi/-1, outside the overlap, is decided within two frames of its voice onset time's end.
  paper: nearly optimal
  runs: [exp4 C 10]
  measure: [decided_by_cue, [bi-1]]
  criterion: *early
  figures: {fig14-5: [activity, [bi-1], [bi, pi]]}

fig14.6:
  where: Experiment 4, Fig. 14.6
  statement: On /pi/-2, /pi/ leads during the voice onset time, then /bi/, and /pi/ at the end.
  paper: two reversals
  runs: [exp4 C 10]
  measure: reversals
  criterion: {pi first: ">= 1", then bi: ">= 1", pi wins: ">= 1"}
  figures: {fig14-6: [activity, [pi-2], [bi, pi]]}

extrapolation:
  where: Discussion of experiment 4
  statement: Trained on rates 2 to 6, net C names /pi/-1, which shares its voice onset time with /bi/-3.
  paper: achievable, in one run
  runs: [extrapolation C 10]
  measure: [tokens_right, [pi-1]]
  criterion: {right: ">= 1"}

"extrapolation-c{0}":
  rows: [[5], [10]]
  extension: true
  where: Discussion of experiment 4
  statement: Trained on rates 2 to 6, net C with {0} hidden units gets all of rates 1 and 7 right.
  paper: not claimed
  runs: ["extrapolation C {0}"]
  measure: overlap_errors
  criterion: *no-errors

ba-wa:
  where: Extension to speech perception, Figs 14.7 and 14.8
  statement: >-
    Net C with 60 hidden units gets all 32 training and 12 test syllables right. The text names
    four test tokens, and the other eight rotate from seed to seed.
  paper: no errors
  runs: &glide [ba-wa C 60]
  measure: glide_errors
  criterion: *no-errors
  figures: {fig14-7-stimuli: schematic, fig14-8-stimuli: distribution}

ba-wa-60-units:
  where: Extension to speech perception
  statement: >-
    About 60 hidden units are needed: where conjugate gradient teaches 60 the training syllables,
    it does not teach 30. What 30 learn with Adam is measured beside it.
  paper: about the smallest that learns, by conjugate gradient
  runs: [capacity C 60, capacity C 30, ba-wa C 30]
  fitted: first_fitted
  measure: errors_by_size
  criterion: {training errors with 60: "<= 0", training errors with 30: "> 0"}

fig14.9:
  where: Extension to speech perception, Fig. 14.9
  statement: In /wa/-2 and /wad/-4 the /w/ detector stays low, and rises when the vowel ends.
  paper: both tokens
  runs: *glide
  measure: late_detector
  criterion: {mean /w/ in the vowel: "< 0.5", /w/ after it: "> 0.5"}
  figures: {fig14-9: [activity, [wa-2, wad-4], [w, wa, wad, ba, bad]]}

fig14.9-all:
  where: Extension to speech perception, after Fig. 14.9
  statement: >-
    The pattern is the same for all overlapping tokens: the right detector is on within two frames
    of the vowel's end, and that of /w/ gets there by rising at least 0.25 above its mean in the
    vowel. As in a table's row, two tokens may miss.
  paper: all of them
  runs: *glide
  measure: overlap_pattern
  criterion: {off the pattern: "<= 2"}

fig14.10:
  where: Extension to speech perception, Fig. 14.10
  statement: In /ba/-2 and /bad/-2 the /b/ detector is high early, but /ba/ wins only at the end.
  paper: both tokens
  runs: *glide
  measure: early_detector
  criterion: {mean /b/ in the vowel: "> 0.5", mean /ba/ in the vowel: "< 0.5", right: ">= 2"}
  figures: {fig14-10: [activity, [ba-2, bad-2], [b, ba, bad, wa, wad]]}

# The chapter cites these effects in listeners, and draws no such curves for its nets. A move of
# less than one frame is below the stimuli's resolution, and chance would give one.
vot-boundary:
  extension: true
  where: Duration-based stimuli, after Miller et al. (1986); direction only
  statement: As syllables lengthen, the /b/-/p/ boundary moves to longer voice onset times.
  paper: listeners' moves up
  runs: [exp4 C 10]
  measure: [boundary_slope, vot]
  criterion: &rising {rise: ">= 1"}
  figures: {vot-curves: [curves, [vot]]}

transition-boundary:
  extension: true
  where: Extension to speech perception, after Miller & Liberman (1979); direction only
  statement: As syllables lengthen, the /b/-/w/ boundary moves to longer transitions.
  paper: listeners' moves up
  runs: *glide
  measure: [boundary_slope, transition]
  criterion: *rising
  figures: {transition-curves: [curves, [transition, transition+d]]}

final-d:
  extension: true
  where: Extension to speech perception, after Miller & Liberman (1979); direction only
  statement: At equal overall duration, a final /d/ moves that boundary back.
  paper: listeners' moves down
  runs: *glide
  measure: boundary_shifts
  criterion: {shift at equal total: "<= -1"}

cv-duration:
  where: The chapter's conclusion
  statement: >-
    At equal consonant-vowel duration, a final /d/ leaves the boundary in place: here, moves it
    by less than half of what it does at equal overall duration.
  paper: stays in place
  runs: *glide
  measure: boundary_shifts
  criterion: {shift at equal total: "<= -1", share left at equal CV: "< 0.5"}
