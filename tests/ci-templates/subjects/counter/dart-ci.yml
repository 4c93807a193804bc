tests: {lengths: {1: all, 2: all}, verbs: [click], across: 0, explore: 0}
