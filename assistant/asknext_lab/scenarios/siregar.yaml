description: >-
  Siregar (2021): a pool gives the most information when its n questions are equally likely to get a yes.
  One of eight exclusive questions is true, and each is asked until it is found.
made: {kind: exclusive, questions: 8}
settings: {confidence: 0.98}
users: 500
turns: 8
tastes: {base: [1, 1]}
policies: [gain]
criteria: [expected-surprise, yes-surprise]
measures: [questions, insight]
variants:
  Equilibrium, with a source entropy of 3 bits: {}
  Skewed as 1/k, with 2.62 bits: {made: {skew: 1}}
  Skewed as 1/k², with 1.64 bits: {made: {skew: 2}}
