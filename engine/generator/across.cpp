#include "engine/generator/across.h"

#include <algorithm>
#include <map>

#include "engine/gui/path.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

// How many of the parent's events are tried after each way through a dialog, at most.
constexpr std::uint64_t parent_events_tried = 6;

class Candidates {
 public:
  explicit Candidates(const GuiModel& gui) : gui_(gui) {
    for (const auto& [event, known] : gui.events) {
      if (known.initial && known.kind != EventClass::menu_open && known.kind != EventClass::termination) {
        initial_[std::string(window_of(event.widget()))].push_back(event);
      }
    }
    for (const auto& [event, known] : gui.events) {
      if (known.kind == EventClass::unrestricted_focus) add_closing(event, known);
      const Event opener = opener_of(event, known);
      if (!opener) continue;
      // An answered file dialog has both changed something and been left.
      if (event.verb() == Verb::answer) add_ways_on({event}, opener, 8 * parent_events_tried);
      if (known.kind != EventClass::system_interaction || known.touches == 0) continue;
      for (const Event exit : known.follows) {
        if (is_way_out(exit, event)) add_ways_on({event, exit}, opener, parent_events_tried);
      }
    }
  }

  std::vector<Sequence> best(std::uint64_t count) && {
    std::ranges::sort(ranked_);
    std::vector<Sequence> sequences;
    for (auto& [key, sequence] : ranked_) {
      if (sequences.size() < count) sequences.push_back(std::move(sequence));
    }
    return sequences;
  }

 private:
  // The event that opened the window which this one is in.
  [[nodiscard]] Event opener_of(Event event, const GuiEvent& known) const {
    const auto is_outside = [&](Event earlier) {
      return window_of(earlier.widget()) != window_of(event.widget());
    };
    const auto opener = std::find_if(known.reach.rbegin(), known.reach.rend(), is_outside);
    const GuiEvent* facts = opener == known.reach.rend() ? nullptr : gui_.find(*opener);
    const bool opens = facts != nullptr && (facts->kind == EventClass::restricted_focus ||
                                            facts->kind == EventClass::unrestricted_focus);
    return opens ? *opener : Event();
  }

  [[nodiscard]] bool is_way_out(Event exit, Event event) const {
    return exit.verb() == Verb::click && gui_.find(exit)->kind == EventClass::termination &&
           window_of(exit.widget()) == window_of(event.widget());
  }

  void add_closing(Event event, const GuiEvent& known) {
    for (const Event next : known.follows) {
      if (gui_.find(next)->kind == EventClass::termination &&
          window_of(next.widget()) == window_of(event.widget())) {
        add({event, next}, 1000);
      }
    }
  }

  void add_ways_on(const Sequence& through, Event opener, std::uint64_t tries) {
    const auto extended = [&](Event next) {
      Sequence sequence = through;
      sequence.push_back(next);
      return sequence;
    };
    add(extended(opener), 8);
    const std::vector<Event>& in_parent = initial_[std::string(window_of(opener.widget()))];
    std::vector<std::pair<std::uint64_t, Event>> nexts;
    for (const Event next : in_parent) {
      if (next != opener) nexts.emplace_back(seed_of(extended(next)), next);
    }
    std::ranges::sort(nexts);
    nexts.resize(std::min<std::size_t>(nexts.size(), tries));
    for (const auto& [seed, next] : nexts) add(extended(next), through.size() == 1 ? 4 : 1);
  }

  static std::uint64_t seed_of(const Sequence& sequence) {
    std::uint64_t seed = 0;
    for (const Event event : sequence) seed = combine(seed, event.hash());
    return seed;
  }

  void add(Sequence sequence, std::uint64_t weight) {
    const std::uint64_t key = combine(seed_of(sequence), 0) / weight;
    ranked_.emplace_back(key, std::move(sequence));
  }

  const GuiModel& gui_;
  std::map<std::string, std::vector<Event>> initial_;  // by window
  std::vector<std::pair<std::uint64_t, Sequence>> ranked_;
};

}  // namespace

std::vector<Sequence> sequences_across(const GuiModel& gui, std::uint64_t count) {
  return count == 0 ? std::vector<Sequence>() : Candidates(gui).best(count);
}

}  // namespace dart
