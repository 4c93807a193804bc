#include "platform/probe/time/sleepers.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "platform/probe/signals.h"

namespace dart::probe {
namespace {

struct Slot {
  std::atomic<bool> taken;
  std::atomic<Nanoseconds> deadline = never;
  pthread_t thread{};
  pthread_cond_t* condition = nullptr;
};

// A thread that finds no slot still wakes, when its wait has taken that long in real time.
constinit std::array<Slot, 256> slots;
constinit std::atomic<int> slots_used = 0;

std::span<Slot> used_slots() { return std::span(slots).first(slots_used); }

}  // namespace

Sleeper::Sleeper(Nanoseconds deadline, pthread_cond_t* condition) {
  auto* const slot = std::ranges::find_if(slots, [](Slot& other) { return !other.taken.exchange(true); });
  if (slot == slots.end()) return;
  slot_ = static_cast<int>(slot - slots.begin());
  slot->thread = pthread_self();
  slot->condition = condition;
  slot->deadline = deadline;
  for (int used = slots_used; used <= slot_ && !slots_used.compare_exchange_weak(used, slot_ + 1);) {
  }
}

Sleeper::~Sleeper() {
  if (slot_ < 0) return;
  slots[slot_].deadline = never;
  slots[slot_].taken = false;
}

Nanoseconds next_sleeper_deadline() {
  Nanoseconds next = never;
  for (const Slot& slot : used_slots()) {
    if (slot.deadline.load() > now()) next = std::min(next, slot.deadline.load());
  }
  return next;
}

void pass_time_until(Nanoseconds time) {
  move_clock_to(time);
  for (const Slot& slot : used_slots()) {
    if (slot.deadline.load() > now()) continue;
    if (slot.condition != nullptr) {
      pthread_cond_broadcast(slot.condition);
    } else {
      pthread_kill(slot.thread, wake_signal());
    }
  }
}

}  // namespace dart::probe
