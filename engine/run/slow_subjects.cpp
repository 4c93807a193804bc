#include "engine/run/slow_subjects.h"

namespace dart {

std::string_view shrink_if_slow(TestSettings& tests, const Provenance& provenance) {
  if (!provenance.contains(slowness_key)) return {};
  const TestSettings usual;
  bool has_shrunk = false;
  const auto shrink = [&]<typename Count>(Count TestSettings::* count, Count smaller) {
    if (tests.*count != usual.*count) return;
    tests.*count = std::move(smaller);
    has_shrunk = true;
  };
  const bool is_cold = provenance.at(slowness_key) == no_snapshots;
  shrink(&TestSettings::lengths, Lengths{{1, all_sequences}, {2, is_cold ? 50 : 200}});
  shrink(&TestSettings::across, is_cold ? std::uint64_t{10} : 50);
  shrink(&TestSettings::explore, is_cold ? std::uint64_t{0} : 300);
  return has_shrunk
             ? "This kind of application is slow to test, so its default suite is smaller. tests.lengths, "
               "tests.across and tests.explore ask for more."
             : "";
}

}  // namespace dart
