title: Order matters
description: A question is far likelier to help when its topic follows the last one in a hidden cycle.
made: {kind: topics}
tastes: {base: [0.1, 0.4], order: 0.45}
policies: [sn-q, sn, q-table, gain, random]
