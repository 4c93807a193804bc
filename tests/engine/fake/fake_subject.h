#pragma once

#include "engine/gui/identity.h"
#include "tests/engine/fake/fake_gui.h"

namespace dart {

// Plays a script in memory. Its widgets get their paths as a real application's do, so it follows renames.
class FakeSubject final : public Subject {
 public:
  FakeSubject(FakeGui gui, bool with_hidden, std::vector<WidgetCorrection> corrections = {});

  void reset(const Conditions& conditions) override;
  Outcome perform(Event event) override;
  void checkpoint() override { checkpoints_.push_back(now_); }
  void go_back() override;

 private:
  struct Moment {
    Memory memory;
    Scene scene;
    bool running = false;
  };

  [[nodiscard]] Widget look_of(const Control& control) const;
  void read(Event cause);
  void act(Event event, Outcome& outcome);

  FakeGui gui_;  // in tree order
  bool with_hidden_;
  std::vector<WidgetCorrection> corrections_;
  Conditions conditions_;
  Normaliser normaliser_{{}, {}};
  Moment now_;
  std::vector<Moment> checkpoints_;
};

}  // namespace dart
