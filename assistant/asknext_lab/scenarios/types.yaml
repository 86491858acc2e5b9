title: Five types of people, who return
description: Each person cares for one of five topics, and comes three times.
made: {kind: topics, topics: 5}
users: 500
tastes: {base: [0.1, 0.1], favourite: 0.8}
habits: {visits: 3}
measures: [useful_rate, insight]
points: 30
