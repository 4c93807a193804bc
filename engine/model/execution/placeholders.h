#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/suite/prediction.h"

namespace dart::model {

// Replaces each `${NAME}` that `values` has, in one pass, so that a value is never taken for a placeholder.
std::string fill(std::string_view text, const Values& values);

// The row of an interface's table for a call: its own, or else `*`. That of a named start is `start NAME`, or
// else `start`. Null if there is none.
template <typename Row>
const Row* row_for(const std::map<std::string, Row>& table, const Call& call) {
  const bool is_start = call.name == start_call;
  auto row = table.find(is_start && !call.arguments.empty() ? call.name + ' ' + call.arguments.front().second
                                                            : call.name);
  if (row == table.end()) row = table.find(is_start ? call.name : "*");
  return row == table.end() ? nullptr : &row->second;
}

}  // namespace dart::model
