#pragma once

#include <string>
#include <vector>

#include "engine/model/generation/lessons.h"
#include "engine/model/generation/model.h"

namespace dart::model {

// The abstract test suite. Its outline names `files`, and says why each gap is one. With lessons, it has
// tests only for what is still to cover, and may have none. Without, it throws if there can be no test.
Suite generate(const Model& model, std::vector<std::string> files, const Lessons* lessons = nullptr);

}  // namespace dart::model
