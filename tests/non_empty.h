#pragma once

#include <gtest/gtest.h>

#include <source_location>
#include <utility>

namespace dart {

// For a loop that checks each item: an empty `range` fails the test, since nothing would be checked.
template <typename Range>
Range&& non_empty(Range&& range, std::source_location caller = std::source_location::current()) {
  using std::begin, std::end;
  if (begin(range) == end(range))
    ADD_FAILURE_AT(caller.file_name(), static_cast<int>(caller.line())) << "the range is empty";
  return std::forward<Range>(range);
}

}  // namespace dart
