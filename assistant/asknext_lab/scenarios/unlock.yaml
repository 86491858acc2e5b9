title: A dull topic unlocks another
description: Two topics are nearly useless, but one of them nearly always helps right after the other.
made: {kind: topics}
tastes: {base: [0.1, 0.3], unlock: 0.9}
policies: [sn-q, sn, random]
