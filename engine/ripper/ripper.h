#pragma once

#include <map>
#include <set>
#include <unordered_set>
#include <vector>

#include "engine/executor/executor.h"
#include "engine/gui/gui_model.h"
#include "engine/gui/verbs.h"
#include "engine/ripper/growth_limit.h"

// The ripper finds the GUI by using it.
//
// It works in rounds, breadth first. Each round performs every event that the last one turned up, at the step
// where it was first available, so each event is reached by a shortest sequence. A round's results are taken
// in a fixed order, so the model does not depend on the number of workers. Shortcuts wait until all else is
// done, so that a dialog is reached through its menu.
//
// An event that was only seen disabled is then searched for. Whatever puts content into the application
// (typing, selecting, opening a file) is followed by every other event, and menus are opened after each new
// change, since many enable their items only as they open.
//
// Its steps stay in the tree that it is given, and are the suite's first observations.
namespace dart {

// Where an event was first available, and the step that performs it there.
struct Sighting {
  StepIndex context = 0;
  StepIndex step = 0;
};

class Ripper {
 public:
  Ripper(Executor& executor, const TestSettings& settings, Suite& tree, Observations& seen)
      : executor_(executor), settings_(settings), tree_(tree), seen_(seen) {}

  // From the start of every scenario.
  void rip();

  // Takes the events of an earlier model as found, where the tree has their steps.
  void adopt(const GuiModel& model);

  // Rips whatever these steps, which someone else has performed, show for the first time.
  void follow_up(std::vector<StepIndex> steps);

  [[nodiscard]] std::size_t events_found() const { return sightings_.size(); }
  [[nodiscard]] GuiModel model() const;

 private:
  void run_rounds();
  // `by_chance`: the steps were not planned to lead anywhere, so what they show may have a shorter way to it.
  void notice(std::vector<StepIndex> steps, bool by_chance);
  void notice(StepIndex step, bool by_chance);
  void take_offers(StepIndex step, const std::vector<OfferedEvent>& offers);
  [[nodiscard]] bool is_wanted(const OfferedEvent& offered) const;
  StepIndex shortest_way_to(const OfferedEvent& offered, StepIndex step);
  void take(const OfferedEvent& offered, StepIndex context);
  // Opens the menus that lead to an event, from the state that offers it.
  void open_menus(StepIndex step, Event menu, const std::vector<OfferedEvent>& offers);

  void search_for_disabled();
  void follow_enablers();
  void look_into_menus();

  Executor& executor_;
  const TestSettings& settings_;
  Suite& tree_;
  Observations& seen_;

  std::map<Event, Sighting> sightings_;
  std::map<Event, std::string> untested_;  // with the reason
  std::map<Event, Event> disabled_;        // each with the event that opens its menu, if any
  std::map<Event, int> menu_tries_;
  std::set<std::string> widgets_seen_;
  GrowthLimit growth_;

  std::vector<StepIndex> next_round_;
  std::vector<StepIndex> shortcuts_;
  std::unordered_set<const Change*> changes_seen_;
  std::vector<StepIndex> unprobed_;  // steps that did something new, after which no menu has been opened yet
  std::set<Event> enablers_followed_;
  std::size_t search_steps_ = 0;
  int ways_shortened_ = 0;
};

}  // namespace dart
