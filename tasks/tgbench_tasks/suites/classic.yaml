description: The two papers' tasks and models, and a generated pair without shortcuts.
tasks: [folded-sine, diamond-hexagon, numeric, vot-overlap, ba-wa, rhythm, order]
models: [elman, modified-elman, rbptt, template-stretch, dtw]
seeds: 5
