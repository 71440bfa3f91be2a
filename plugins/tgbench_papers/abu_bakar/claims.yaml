# A table's row is met with at most 2 fewer correct, and 3 fewer on time, than the chapter's.

"exp1-{0}{1}":
  rows: [[A, 30, 25, 15], [A, 36, 27, 21], [B, 30, 23, 15], [B, 36, 24, 15], [C, 30, 25, 16], [C, 36, 26, 18]]
  where: Experiment 1, Table 14.2
  statement: &row Net {0} with {1} hidden units names the 27 medium strings this well.
  paper: &counts "{2} correct, {3} on time"
  runs: ["exp1 {0} {1}"]
  measure: &table-row table_row
  criterion: &near {correct: ">= {2} - 2", on time: ">= {3} - 3"}

exp1-training:
  where: Experiment 1
  statement: Every net meets the winner rule on all 54 training strings.
  paper: all 6 nets
  runs: [exp1 A 30, exp1 A 36, exp1 B 30, exp1 B 36, exp1 C 30, exp1 C 36]
  measure: nets_that_fit
  criterion: {nets that fit: ">= 6"}

exp1-a-best:
  where: Experiment 1
  statement: With 36 hidden units, net A generalizes better than nets B and C.
  paper: 27 against 24 and 26
  runs: [exp1 A 36, exp1 B 36, exp1 C 36]
  measure: lead_of_first
  criterion: {lead: "> 0"}

fig14.2:
  where: Experiment 1, Fig. 14.2
  statement: On 113322, type 113 wins at step 3, is revoked at step 4, and 132 wins from step 5.
  paper: all three
  runs: [exp1 A 36]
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
  statement: *row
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

"exp3-{0}{1}":
  rows: [[A, 5], [A, 10], [B, 5], [B, 10], [C, 5], [C, 10]]
  where: Experiment 3
  statement: Net {0} with {1} hidden units gets every token right when voice onset times do not overlap.
  paper: no errors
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

"exp4-a{0}":
  rows: [[5], [10]]
  where: Experiment 4
  statement: Net A with {0} hidden units learns the overlapping tokens, but fails a test token.
  paper: fits, then calls /pi/-2 /bi/
  runs: ["exp4 A {0}"]
  measure: errors
  criterion: {training errors: "<= 0", test errors: "> 0"}

"exp4-{0}{1}":
  rows: [[B, 5], [B, 10], [C, 5], [C, 10]]
  where: Experiment 4
  statement: Net {0} with {1} hidden units gets every token right when voice onset times overlap.
  paper: no errors
  runs: ["exp4 {0} {1}"]
  measure: errors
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

"extrapolation-c{0}":
  rows: [[5], [10]]
  where: Discussion of experiment 4
  statement: >-
    Trained on rates 2 to 6, net C with {0} hidden units gets rates 1 and 7 right. The chapter does
    not try nets A and B, which are measured beside it.
  paper: no errors
  runs: ["extrapolation C {0}", "extrapolation A {0}", "extrapolation B {0}"]
  measure: errors_of_c
  criterion: *no-errors

ba-wa:
  where: Extension to speech perception, Figs 14.7 and 14.8
  statement: Net C with 60 hidden units gets all 32 training and 12 test syllables right.
  paper: no errors
  runs: &glide [ba-wa C 60]
  measure: errors
  criterion: *no-errors
  figures: {fig14-7-stimuli: schematic, fig14-8-stimuli: distribution}

fig14.9:
  where: Extension to speech perception, Fig. 14.9
  statement: In /wa/-2 and /wad/-4 the /w/ detector stays low, and rises when the vowel ends.
  paper: both tokens
  runs: *glide
  measure: late_detector
  criterion: {mean /w/ in the vowel: "< 0.5", /w/ after it: "> 0.5"}
  figures: {fig14-9: [activity, [wa-2, wad-4], [w, wa, wad, ba, bad]]}

fig14.10:
  where: Extension to speech perception, Fig. 14.10
  statement: In /ba/-2 and /bad/-2 the /b/ detector is high early, but /ba/ wins only at the end.
  paper: both tokens
  runs: *glide
  measure: early_detector
  criterion: {mean /b/ in the vowel: "> 0.5", mean /ba/ in the vowel: "< 0.5", right: ">= 2"}
  figures: {fig14-10: [activity, [ba-2, bad-2], [b, ba, bad, wa, wad]]}

vot-boundary:
  where: Duration-based stimuli, after Miller et al. (1986); direction only
  statement: As syllables lengthen, the /b/-/p/ boundary moves to longer voice onset times.
  paper: moves up
  runs: [exp4 C 10]
  measure: [boundary_slope, vot]
  criterion: &rising {slope: "> 0"}
  figures: {vot-curves: [curves, [vot]]}

transition-boundary:
  where: Extension to speech perception, after Miller & Liberman (1979); direction only
  statement: As syllables lengthen, the /b/-/w/ boundary moves to longer transitions.
  paper: moves up
  runs: *glide
  measure: [boundary_slope, transition]
  criterion: *rising
  figures: {transition-curves: [curves, [transition, transition+d]]}

final-d:
  where: Extension to speech perception, after Miller & Liberman (1979); direction only
  statement: At equal overall duration, a final /d/ moves that boundary back.
  paper: moves down
  runs: *glide
  measure: boundary_shifts
  criterion: {shift at equal total: "< 0"}

cv-duration:
  where: The chapter's conclusion
  statement: >-
    At equal consonant-vowel duration, a final /d/ leaves the boundary in place: here, moves it
    by less than half of what it does at equal overall duration.
  paper: stays in place
  runs: *glide
  measure: boundary_shifts
  criterion: {shift at equal total: "< 0", share left at equal CV: "< 0.5"}
