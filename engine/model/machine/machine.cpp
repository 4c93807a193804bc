#include "engine/model/machine/machine.h"

#include "engine/support/text.h"

namespace dart::model {

Event stimulus_event(std::string name) {
  // A quotation mark would begin the event's argument.
  replace_all(name, "\"", "''");
  replace_all(name, "\n", "\\n");
  replace_all(name, "\t", "\\t");
  return {Verb::stimulus, printable(name)};
}

}  // namespace dart::model
