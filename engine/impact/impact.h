#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/executor/executor.h"
#include "engine/impact/test_map.h"

namespace dart {

// Lines that were replaced, numbered as in the map's commit. With no lines, text was inserted after `first`.
struct Edit {
  int first = 0;
  int lines = 0;
  std::vector<std::string> text;  // what was removed and what was added
};

struct ChangedFile {
  std::string path;
  std::vector<Edit> edits;  // none if it is not text, or only its mode changed
};

// What some changes can do to a suite.
struct Impact {
  std::string untraceable;  // what might affect any test; if this is set, nothing else is
  std::set<std::string> changed;
  std::set<std::string> unreached;  // those of the changed functions that no test executes
  // A test goes on after a changed function, since a later step may be the first to show the damage.
  Selection selection;
  // The likeliest to fail: the shortest way to each changed function, then every step that executes one.
  Executor::Waves first;
};

Impact impact_of(const std::vector<ChangedFile>& files, const TestMap& map, const Suite& suite);

}  // namespace dart
