#include "engine/shards/shard.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <set>

#include "engine/documents/suite_records.h"
#include "engine/support/error.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// A finer cut evens out the shares, but makes more shards repeat the same first steps.
constexpr std::uint32_t subtrees_per_shard = 8;

// Zero unless all of the text is a number.
int number_in(std::string_view text) {
  int number = 0;
  return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const Shard shard =
      parts.size() == 2 ? Shard{number_in(trim(parts[0])), number_in(trim(parts[1]))} : Shard{0};
  if (shard.number < 1 || shard.number > shard.count || shard.count > most_shards) {
    throw Error("{} is no shard: write I/N, such as 1/4, with I from 1 to N and N at most {}", quote(text),
                most_shards);
  }
  return shard;
}

std::string to_text(Shard shard) { return std::format("{}/{}", shard.number, shard.count); }

Selection share_of(const Suite& suite, Shard shard) {
  std::vector<std::uint32_t> sizes(suite.size(), 1);
  for (StepIndex step = suite.size() - 1; step > Suite::root; --step)
    sizes[suite[step].parent] += sizes[step];
  const std::uint32_t largest = std::max(1U, suite.size() / (subtrees_per_shard * shard.count));

  Selection share(suite.size());
  std::vector<std::uint32_t> loads(shard.count);
  for (const StepIndex step : in_reading_order(suite)) {
    const StepIndex parent = suite[step].parent;
    if (sizes[parent] <= largest) {
      share[step] = share[parent];
    } else if (sizes[step] <= largest) {
      const auto lightest = std::ranges::min_element(loads);
      *lightest += sizes[step];
      if (lightest - loads.begin() == shard.number - 1) select_with_ancestors(suite, step, share);
    }
  }
  return share;
}

Selection survey_of(const Suite& suite, const GuiModel& gui) {
  Selection survey(suite.size());
  for (const auto& [event, known] : gui.events) {
    const auto context = suite.find(known.reach);
    if (const auto step = context ? suite.find(*context, event) : std::nullopt)
      select_with_ancestors(suite, *step, survey);
  }
  std::vector<StepIndex> steps = in_reading_order(suite);
  std::ranges::stable_partition(steps, [&](StepIndex step) -> bool { return survey[step]; });
  std::set<const Change*> changes{nullptr};
  std::set<std::string_view> shown;
  for (const StepIndex step : steps) {
    if (!changes.insert(suite[step].change.get()).second) continue;
    for (const WidgetPtr& widget : suite[step].change->shown) {
      if (shown.insert(widget->path).second) select_with_ancestors(suite, step, survey);
    }
  }
  return survey;
}

std::string digest_of_steps(const Suite& suite) {
  std::uint64_t sum = 0;
  for (StepIndex step = 1; step < suite.size(); ++step) sum += suite[step].id;
  return hexadecimal(sum, 16);
}

}  // namespace dart
