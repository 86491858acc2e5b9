description: >-
  Koller's job offers: is it worth 0.02 to learn the second company's state before choosing? A payoff is the
  chance that the company joined is funded. The fixed policy always asks.
users: 10000
turns: 1
policies: [gain, fixed]
criteria: [value-of-information]
measures: [payoff, questions]
pool:
  questions:
    - id: state
      text: What state is the second company in?
      answers: [poor, fair, good]
      cost: 0.02
      likelihood: {poor: [1, 0, 0], fair: [0, 1, 0], good: [0, 0, 1]}
  hypotheses: [{id: poor, prior: 0.4}, {id: fair, prior: 0.5}, {id: good, prior: 0.1}]
variants:
  The first company is strong, and the information is worth 0.018:
    pool:
      decisions:
        - {id: first, payoffs: {poor: 0.72, fair: 0.72, good: 0.72}}
        - {id: second, payoffs: {poor: 0.1, fair: 0.4, good: 0.9}}
  The two are close, and it is worth 0.08:
    pool:
      decisions:
        - {id: first, payoffs: {poor: 0.35, fair: 0.35, good: 0.35}}
        - {id: second, payoffs: {poor: 0.1, fair: 0.4, good: 0.9}}
  Nearly everybody is funded, and it is worth 0.0262:
    pool:
      decisions:
        - {id: first, payoffs: {poor: 0.788, fair: 0.788, good: 0.788}}
        - {id: second, payoffs: {poor: 0.7, fair: 0.8, good: 0.99}}
