description: >-
  Nelson, McKenzie, Cottrell and Sejnowski (2010): one of two features may be looked at before a specimen is
  classified, and the criteria disagree about which.
users: 2000
turns: 1
policies: [gain]
criteria: [probability-gain, expected-surprise, impact, diagnosticity]
measures: [accuracy, entropy]
pool:
  hypotheses: [{id: a, prior: 0.7}, {id: b, prior: 0.3}]
variants:
  Condition 1:
    pool: {questions: [{text: F, id: F, likelihood: {a: 0, b: 0.24}}, {text: G, id: G, likelihood: {a: 0.57, b: 0}}]}
  Condition 2:
    pool: {questions: [{text: F, id: F, likelihood: {a: 0, b: 0.29}}, {text: G, id: G, likelihood: {a: 0.57, b: 0}}]}
  Condition 3:
    pool: {questions: [{text: F, id: F, likelihood: {a: 0, b: 0.4}}, {text: G, id: G, likelihood: {a: 0.73, b: 0.22}}]}
  Condition 4:
    pool: {questions: [{text: F, id: F, likelihood: {a: 0.05, b: 0.95}}, {text: G, id: G, likelihood: {a: 0.57, b: 0}}]}
