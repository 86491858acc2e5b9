description: >-
  Fasel, Wilt, Mafi and Morrison (2010): a robot reads noisy sensors at four places, and a move between places
  has a cost.
made: {kind: foraging}
settings: {move_cost: 0.3}
users: 40
turns: 12
habits: {stays: true, rates: 0}
policies: [infomax, gain, random]
measures: [foraging_loss, entropy, moves]
variants:
  Little noise: {made: {noise: 0.1}}
  Much noise: {made: {noise: 0.3}}
  Two places known to be mostly empty: {made: {noise: 0.1, known: 2}}
  Limited memory: {made: {noise: 0.1}, settings: {memory: 0.9}}
