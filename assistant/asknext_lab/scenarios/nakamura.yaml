title: Margin against random sampling
description: >-
  Nakamura's review of active learning: labelling the points with the smallest margin finds the border between
  two classes sooner than labelling points at random.
made: {kind: boundary}
users: 300
turns: 12
habits: {stays: true}
policies: [gain, random]
criteria: [margin, expected-surprise]
measures: [accuracy, entropy]
