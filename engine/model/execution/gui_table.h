#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/machine/interpreter.h"
#include "engine/subject/subject.h"
#include "engine/suite/prediction.h"

namespace dart::model {

// The testing interface for an application: from stimuli to GUI events, and from variables to properties.
struct GuiTable {
  struct Reading {
    std::string widget;                // a path or a pattern, which may use labels
    std::optional<Property> property;  // none for whether the widget is there
    Source convert;                    // an expression of `shown`
  };
  // An event, or else a check. `${PARAMETER}` in its widget or text stands for the argument.
  struct Action {
    Event event;
    Reading reading;
    std::string expected;
  };

  std::string place;
  std::vector<std::string> scenarios;  // a start that has the name of one uses it
  std::map<std::string, std::vector<Action>> stimuli;
  std::map<std::string, Reading> variables;
};

// Throws unless the table has a row for each stimulus and variable of the model, and checks something.
void check_table(const GuiTable& table, const ModelOutline& outline);

// The application, seen through the table.
class TableSubject final : public Subject {
 public:
  TableSubject(std::unique_ptr<Subject> application, const GuiTable& table, const ModelOutline& outline);

  void reset(const Conditions& conditions) override { application_->reset(conditions); }
  Outcome perform(Event event) override;
  void checkpoint() override { application_->checkpoint(); }
  void go_back() override { application_->go_back(); }
  bool photograph(const std::filesystem::path& file, Event next) override;
  [[nodiscard]] Provenance provenance() const override { return application_->provenance(); }

 private:
  [[nodiscard]] std::vector<GuiTable::Action> actions_for(Event event) const;
  [[nodiscard]] Event on_screen(Event event) const;
  std::string read(const GuiTable::Reading& reading);
  void act(Event event, Outcome& whole);

  std::unique_ptr<Subject> application_;
  const GuiTable& table_;
  const ModelOutline& outline_;
  Interpreter interpreter_;
  std::map<std::string, const Interpreter::Script*> conversions_;  // by their text
  State screen_;
};

}  // namespace dart::model
