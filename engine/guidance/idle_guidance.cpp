#include "engine/guidance/idle_guidance.h"

#include <algorithm>
#include <format>

#include "engine/gui/patterns.h"
#include "engine/guidance/recordings.h"
#include "engine/support/text.h"

namespace dart {
namespace {

class Audit {
 public:
  Audit(const GuiModel& gui, const Suite& suite, const Observations& seen)
      : gui_(gui), suite_(suite), seen_(seen), widgets_(collect_widgets(seen)) {
    for (StepIndex step = 1; step < suite.size(); ++step) {
      if (seen[step].change || seen[step].fault) performed_.insert(suite[step].event);
    }
  }

  std::vector<std::string> run(const Guidance& guidance,
                               const std::vector<WidgetCorrection>& corrections) && {
    for (const auto& [pattern, name, has_matched] : corrections) {
      if (!has_matched->exchange(false))
        note_unmatched(name.empty() ? "corrections.drop" : "corrections.rename", pattern, "widget");
    }
    for (const auto& [pattern, kind] : guidance.classes) check_class(pattern, kind);
    for (const auto& [pattern, texts] : guidance.text) check_text(pattern, texts);
    for (const ForbiddenSequence& forbidden : guidance.forbidden) {
      for (const std::string& pattern : forbidden.events) check_forbidden(pattern);
    }
    for (const SpyRecording& recording : guidance.recordings) check(recording);
    return std::move(notes_);
  }

 private:
  void note_unmatched(std::string_view key, std::string_view pattern, std::string_view what) {
    notes_.push_back(
        std::format("{}: {} matches no {}. Correct it or remove it.", key, quote(pattern), what));
  }

  void note_unripped(std::string_view key, std::string_view pattern) {
    notes_.push_back(std::format("{}: {} is newer than the baseline. `dart-ci run --record` applies it.", key,
                                 quote(pattern)));
  }

  [[nodiscard]] std::vector<Event> performed(std::string_view pattern) const {
    std::vector<Event> events;
    std::ranges::copy_if(performed_, std::back_inserter(events),
                         [&](Event event) { return names_event(pattern, event, widgets_, gui_.renames); });
    return events;
  }

  void check_class(const std::string& pattern, EventClass kind) {
    const std::vector<Event> events = performed(pattern);
    const auto has_it = [&](Event event) {
      return gui_.find(event) != nullptr && gui_.find(event)->kind == kind;
    };
    if (events.empty()) return note_unmatched("corrections.class", pattern, "event");
    if (std::ranges::none_of(events, has_it)) note_unripped("corrections.class", pattern);
  }

  void check_text(const std::string& pattern, const std::vector<std::string>& texts) {
    std::vector<Event> events = performed(pattern);
    std::erase_if(events, [](Event event) { return event.verb() != Verb::type; });
    if (events.empty()) return note_unmatched("corrections.text", pattern, "field that is typed in");
    if (std::ranges::count(events, texts.front(), &Event::argument) == 0)
      note_unripped("corrections.text", pattern);
  }

  // An event that can only be reached by the forbidden sequence is never performed.
  void check_forbidden(const std::string& pattern) {
    const auto is_it = [&](const auto& entry) {
      return names_event(pattern, entry.first, widgets_, gui_.renames);
    };
    if (pattern != ForbiddenSequence::gap && performed(pattern).empty() &&
        std::ranges::none_of(gui_.untested, is_it))
      note_unmatched("corrections.forbid", pattern, "event");
  }

  void check(const SpyRecording& recording) {
    const Sequence sequence = sequence_of(recording, gui_.renames);
    StepIndex done = Suite::root;
    for (std::size_t index = 0; index < sequence.size(); ++index) {
      const auto step = suite_.find(done, sequence[index]);
      // A finding tells why it went no further.
      if (step && (seen_[*step].has_fatal_fault() || seen_[*step].obstacle)) return;
      if (!step) {
        notes_.push_back(
            std::format("The recording {} cannot be performed from its step {} on, {}. Correct it, or "
                        "record it again.",
                        recording.name, index, gui_.describe(sequence[index])));
        return;
      }
      done = *step;
    }
  }

  const GuiModel& gui_;
  const Suite& suite_;
  const Observations& seen_;
  State widgets_;
  std::set<Event> performed_;
  std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> idle_guidance(const TestSettings& tests, const OracleSettings& oracle,
                                       const GuiModel& gui, const Suite& suite, const Observations& seen) {
  return Audit(gui, suite, seen).run(tests.guidance, oracle.corrections);
}

}  // namespace dart
