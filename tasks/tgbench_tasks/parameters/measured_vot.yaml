vot-measured:
  class: MeasuredVOT
  description: Voiced or not, trained on slow speech and tested on fast (Allen & Miller 1999).
  frame_ms: 5
