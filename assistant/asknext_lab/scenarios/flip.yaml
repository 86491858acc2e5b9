title: Tastes flip
description: After 1,000 users, the most useful questions become the least useful.
made: {kind: topics}
users: 3000
tastes: {base: [0.05, 0.8], flip_after: 1000}
measures: [useful_rate, insight]
points: 60
