# A stack of at most two numbers. To test stack.h under GoogleTest:
#   dart-ci translate googletest --model model.yml > stack_test.cpp
#   c++ -std=c++17 stack_test.cpp -lgtest -lgtest_main -o stack_test && ./stack_test
#   dart-ci report --trace trace.xml
name: stack

variables:
  size: 0..2
  top: 0..2                            # 0 when it is empty
  below: {values: 0..2, hidden: true}

outputs:
  accepted: boolean
  popped: 1..2

stimuli:
  push:
    parameters: {value: [1, 2]}
    outcomes:
      stored: {guard: size < 2, effect: below = top; top = value; size++; accepted = true}
      refused: {guard: otherwise, effect: accepted = false}
  pop:
    guard: size > 0
    effect: popped = top; top = below; below = 0; size--
  clear: size = top = below = 0

cover: pairs
constraints:
  end: size == 0
  length: 40

translations:
  googletest:
    prologue: '#include "stack.h"'
    fixture: |
      Stack stack{2};
      bool accepted = false;
      int popped = 0;
    stimuli:
      push: accepted = stack.push(${value});
      pop: popped = stack.pop();
      clear: stack.clear();
    variables:
      size: stack.size()
      top: "stack.size() == 0 ? 0 : stack.top()"
      accepted: accepted
      popped: popped
