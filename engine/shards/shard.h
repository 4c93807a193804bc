#pragma once

#include <string>
#include <string_view>

#include "engine/gui/gui_model.h"
#include "engine/suite/suite.h"

namespace dart {

// One of several runs that divide a suite among them, without talking to each other.
struct Shard {
  int number = 1;  // from 1
  int count = 1;
};

inline constexpr int most_shards = 1000;

// "2/4".
Shard parse_shard(std::string_view text);
std::string to_text(Shard shard);

// The shard's subtrees, and the steps that lead to them. The suite is cut into small subtrees, which are
// dealt out in reading order, so that every shard gets its part of a slow dialog.
Selection share_of(const Suite& suite, Shard shard);

// The steps that between them perform every event and show every widget. Shards that have all seen these
// agree on what the GUI is.
Selection survey_of(const Suite& suite, const GuiModel& gui);

// The same for any two suites that have the same steps.
std::string digest_of_steps(const Suite& suite);

}  // namespace dart
