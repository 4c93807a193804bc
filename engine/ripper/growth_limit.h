#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/gui/event.h"
#include "engine/gui/vocabulary.h"
#include "engine/suite/suite.h"

namespace dart {

// Keeps the ripper from following a GUI that grows without end, through new tabs, rows or recent files.
//
// Widgets are of a kind if their names differ only in digits. Those that turn up together, as the keys of a
// keypad or the pages of a dialog do, are all taken. One that turns up later is a latecomer: a few are taken,
// and what is inside one only if the first of its kind does not have the same.
class GrowthLimit {
 public:
  // Notes the event if it is admitted.
  bool admit(Event event, Role role, StepIndex context, bool is_new_widget);

 private:
  struct Kind {
    StepIndex context = 0;         // at which the first turned up
    std::set<std::string> firsts;  // those that came then
    std::set<std::string> late;
  };

  // The path with each latecomer around the widget replaced by the first of its kind.
  std::string as_in_first(std::string_view path, StepIndex context, bool& is_too_late);

  std::map<std::string, Kind> kinds_;
  std::map<std::string, std::set<StepIndex>> menu_growth_;  // the steps at which each menu gained entries
  std::set<Event> admitted_;
};

}  // namespace dart
