# One suite of the model. Build the driver, and run:
#   c++ -std=c++20 driver.cpp -o driver && dart-ci run --model regression.yml -- ./driver
include: model.yml

cover:
  - transitions: kind
  - transitions: [mode, offset, held]
  - transitions: [kind.a, data.a]

constraints:
  # Two files with data would multiply the states, and show nothing new.
  forbid: "!!data.a + !!data.b + !!data.a_x + !!data.b_x > 1"
  end: mode == 'closed'
  length: 300
