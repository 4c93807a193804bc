#pragma once

#include <vector>

#include "engine/oracle/comparison.h"

namespace dart {

// The widgets that are gone from every state, each paired with the new widget that is plainly the same one
// under another name or in another place. Each result is a `renamed` or `moved` difference whose `widget` is
// the recorded path and whose `actual` is the new one. A pair that is in doubt is left as a removal and an
// addition.
std::vector<Difference> find_renames(const Suite& suite, const Changes& expected, const Changes& actual,
                                     const Standard& standard, const std::set<std::string>& refuted = {});

// Those of the standard's renames that following them has shown to be wrong, by recorded path: the new widget
// leads to one that has the old name, so it is the way to where the old one went.
std::vector<std::string> refuted_renames(const Suite& suite, const Changes& expected, const Changes& actual,
                                         const Standard& standard);

// Every path that some step shows.
std::set<std::string_view> shown_paths(const Changes& changes);

}  // namespace dart
