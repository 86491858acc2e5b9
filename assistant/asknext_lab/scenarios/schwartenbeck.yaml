description: >-
  Schwartenbeck, FitzGerald, Dolan and Friston (2013): as preferences flatten, choice shifts from exploiting to
  exploring. One question settles the decision but seldom surprises, and the other tells more but pays nothing.
turns: 1
policies: [active-inference, gain]
measures: [payoff, entropy]
pool:
  questions:
    - {id: exploit, text: Is the road closed?, p_yes: 0, likelihood: {closed-hilly: 1, closed-flat: 1}}
    - {id: explore, text: Is the land beyond it hilly?, p_yes: 0, likelihood: {open-hilly: 1, closed-hilly: 1}}
  hypotheses:
    - {id: open-hilly, prior: 9}
    - {id: open-flat, prior: 9}
    - {id: closed-hilly, prior: 1}
    - {id: closed-flat, prior: 1}
variants:
  Sharp preferences:
    pool:
      decisions:
        - {id: go, payoffs: {open-hilly: 10, open-flat: 10}}
        - {id: stay, payoffs: {closed-hilly: 10, closed-flat: 10}}
  Milder preferences:
    pool:
      decisions:
        - {id: go, payoffs: {open-hilly: 3.7, open-flat: 3.7}}
        - {id: stay, payoffs: {closed-hilly: 3.7, closed-flat: 3.7}}
  Flat preferences:
    pool:
      decisions:
        - {id: go, payoffs: {}}
        - {id: stay, payoffs: {}}
