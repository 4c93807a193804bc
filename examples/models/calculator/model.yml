# The memory and sign keys of galculator. Run it with: dart-ci run --model model.yml
name: calculator

variables:
  display: -2..2
  memory: {values: -2..2, hidden: true}   # shows only when it is recalled
  stored: boolean
  typing: {values: boolean, hidden: true} # another digit would be appended

stimuli:
  digit:
    parameters: {key: [1, 2]}
    guard: "!typing"
    effect: display = key; typing = true
  sign:
    guard: display != 0
    effect: display = -display
  clear: display = 0; typing = false
  store: memory = display; stored = true; typing = false
  add:
    guard: stored && Math.abs(memory + display) <= 2
    effect: memory += display
  recall:
    guard: stored
    effect: display = memory; typing = false

# A pair such as `add`, `recall` is what brings the memory into sight.
cover:
  - transitions: [display, stored]
  - pairs: [memory]

constraints:
  length: 200

gui:
  application: [galculator]
  stimuli:
    digit: click Main/${key}
    sign: click Main/button_sign
    clear: click Main/button_clr
    store: [click Main/button_MS, "menu Main/button_MS/popup/*"]
    add: [click Main/button_Mplus, "menu Main/button_Mplus/popup/*"]
    recall: [click Main/button_MR, "menu Main/button_MR/popup/*"]
  variables:
    display: {from: "Main/textview:text", convert: "shown.split('\\n')[0].trim()"}
    stored: {from: "Main/button_MR:disabled", convert: "!shown"}
