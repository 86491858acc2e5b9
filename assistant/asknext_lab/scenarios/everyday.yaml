description: >-
  People with tastes of their own who come back once, skip suggestions, slip, and rate only some turns,
  in a world that differs from the pool's probabilities.
made: {kind: topics}
users: 100
turns: 15
runs: 4
reality: {perturbed: 0.5}
tastes: {base: [0.1, 0.6], favourite: 0.3, order: 0.1}
habits: {passes: 0.2, wrong: 0.03, unknown: 0.03, rates: 0.8, misrates: 0.05, late: 0.05, gives_up: 0.02, visits: 2}
points: 10
growth: 0.33
