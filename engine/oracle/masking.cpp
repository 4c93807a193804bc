#include "engine/oracle/masking.h"

#include <algorithm>
#include <ranges>

#include "engine/gui/path.h"
#include "engine/support/names.h"

namespace dart {
namespace {

// Text that varies in this many shapes after one event has no shape worth keeping.
constexpr std::ptrdiff_t max_patterns = 8;

bool writes_value_of(const Change& change, const Difference& difference) {
  const auto is_its_property = [&](const auto& entry) { return name_of(entry.first) == difference.property; };
  const auto is_its_update = [&](const Change::Update& update) {
    return update.path == difference.widget && std::ranges::any_of(update.properties, is_its_property);
  };
  return std::ranges::any_of(change.updated, is_its_update) ||
         std::ranges::contains(change.shown, difference.widget, &Widget::path) ||
         std::ranges::any_of(change.hidden,
                             [&](const auto& path) { return is_within(difference.widget, path); });
}

// The event of the last step up to `step` that changed the differing value, in either observation.
Event find_writer(const Difference& difference, const ObservationPair& pair, StepIndex step) {
  while (!difference.widget.empty() && pair.suite[step].parent != Suite::root &&
         !writes_value_of(*pair.expected[step], difference) &&
         !writes_value_of(*pair.actual[step], difference))
    step = pair.suite[step].parent;
  return pair.suite[step].event;
}

bool applies_to(const Mask& mask, const Difference& difference, const Sequence& sequence) {
  return std::ranges::contains(sequence, mask.after) && mask.covers(difference);
}

// What varies after something else has varied is put down to that, so that the later event stays checked
// wherever the earlier one has not come before it.
Event find_origin(const Sequence& sequence, const std::vector<Mask>& masks) {
  const auto has_varied = [&](Event event) { return std::ranges::contains(masks, event, &Mask::after); };
  return *std::find_if(std::min(sequence.begin() + 1, sequence.end() - 1), sequence.end() - 1, has_varied);
}

void add_mask(Mask mask, std::vector<Mask>& masks) {
  const auto is_rival = [&](const Mask& other) {
    return other.after == mask.after && other.widget == mask.widget && other.property == mask.property;
  };
  if (std::ranges::count_if(masks, is_rival) >= max_patterns) {
    for (const Mask& rival : masks | std::views::filter(is_rival)) mask.writers.insert_range(rival.writers);
    std::erase_if(masks, is_rival);
    mask.value = "*";
  }
  masks.push_back(std::move(mask));
}

// Extends `added` so that it holds for `differences`. A pattern of `existing` is reused where it fits.
void learn_from_step(const std::vector<Difference>& differences, const ObservationPair& pair, StepIndex step,
                     const std::vector<Mask>& existing, std::vector<Mask>& added) {
  const Sequence sequence = pair.suite.sequence_to(step);
  const auto find_mask = [&](auto& masks, const Difference& difference) {
    return std::ranges::find_if(masks,
                                [&](const Mask& mask) { return applies_to(mask, difference, sequence); });
  };
  std::vector<Difference> unmatched;
  for (const Difference& difference : differences) {
    if (find_mask(added, difference) != added.end()) continue;
    if (const auto mask = find_mask(existing, difference); mask != existing.end()) {
      added.push_back({mask->after, mask->widget, mask->property, mask->value});
    } else {
      unmatched.push_back(difference);
    }
  }
  for (Mask& mask : masks_for(unmatched, find_origin(sequence, added))) add_mask(std::move(mask), added);
  for (const Difference& difference : differences) {
    if (const auto mask = find_mask(added, difference); mask != added.end())
      mask->add_observation(difference, find_writer(difference, pair, step));
  }
}

}  // namespace

bool is_masked(const Difference& difference, const std::vector<Mask>& masks, const ObservationPair& pair,
               StepIndex step, const Sequence& sequence) {
  return std::ranges::any_of(masks, [&](const Mask& mask) {
    return applies_to(mask, difference, sequence) &&
           mask.holds_for_writer(difference, find_writer(difference, pair, step));
  });
}

std::vector<Mask> masks_between(const Suite& suite, const Changes& first, const Changes& second,
                                Standard standard) {
  standard.renamed.clear();
  const std::vector<Mask> existing = standard.masks;
  std::vector<Mask> added;
  // Depth by depth, so that each mask is put down to the first step that varies, and spares comparing the
  // rest.
  for (;;) {
    std::map<std::pair<std::size_t, Sequence>, std::pair<StepIndex, std::vector<Difference>>> varying;
    compare_steps(suite, first, second, standard, [&](const StepComparison& at) {
      if (at.fresh.empty()) return;
      const Sequence sequence = suite.sequence_to(at.step);
      varying[{sequence.size(), sequence}] = {at.step, at.all};
    });
    const std::vector<Mask> before = added;
    for (auto& [step, differences] : std::views::values(varying))
      learn_from_step(differences, {suite, first, second}, step, existing, added);
    if (added == before) break;
    standard.masks = existing;
    standard.masks.append_range(added);
  }
  return merge_masks(std::move(added));
}

}  // namespace dart
