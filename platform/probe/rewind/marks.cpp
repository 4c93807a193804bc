#include "platform/probe/rewind/marks.h"

#include <malloc.h>
#include <ucontext.h>
#include <unistd.h>

#include "platform/probe/rewind/memory_image.h"
#include "platform/probe/rewind/process_image.h"
#include "platform/probe/rewind/vault.h"

namespace dart::probe {
namespace {

struct Mark {
  int number;
  Mark* earlier;
  void* end;  // of its part of the vault
  ucontext_t context;
  AddressSpace addresses;
  MemoryImage memory;
  ProcessImage process;
};

struct Marks {
  Mark* last;
  bool rewound;
  ucontext_t rewinding;
  std::array<std::byte, 96 << 10> stack;
};

Marks& marks() { return *reinterpret_cast<Marks*>(vault::fixed_part().data()); }

// It runs on the vault's stack, with every signal blocked.
void restore_last_mark() {
  Mark& mark = *marks().last;
  if (!mark.process.restore() || !mark.addresses.restore()) _exit(0);
  mark.memory.restore(mark.addresses.regions());
  marks().rewound = true;
  setcontext(&mark.context);
}

}  // namespace

Marking make_mark(int number, std::size_t most_bytes) {
  if (!vault::open()) return Marking::refused;
  void* const top = vault::top();
  Mark* const earlier = marks().last;
  Mark* const mark = vault::push<Mark>();
  if (mark == nullptr) return Marking::refused;
  marks().rewound = false;
  getcontext(&mark->context);
  if (marks().rewound) return Marking::rewound;

  if (!mark->addresses.save(earlier != nullptr ? &earlier->addresses : nullptr) ||
      !mark->memory.save(mark->addresses.regions(), most_bytes) ||
      !mark->process.save(earlier != nullptr ? earlier->process.descriptors_end()
                                             : vault::pagemap_file() + 1)) {
    vault::pop_to(top);
    return Marking::refused;
  }
  mark->number = number;
  mark->earlier = earlier;
  mark->end = vault::top();
  marks().last = mark;
  return Marking::made;
}

bool has_mark(int number) {
  const Mark* mark = vault::open() ? marks().last : nullptr;
  while (mark != nullptr && mark->number > number) mark = mark->earlier;
  return mark != nullptr && mark->number == number;
}

void rewind_to(int number) {
  Marks& all = marks();
  while (all.last->number > number) all.last = all.last->earlier;
  vault::pop_to(all.last->end);
  getcontext(&all.rewinding);
  sigfillset(&all.rewinding.uc_sigmask);
  all.rewinding.uc_stack = {.ss_sp = all.stack.data(), .ss_size = all.stack.size()};
  makecontext(&all.rewinding, restore_last_mark, 0);
  setcontext(&all.rewinding);
  _exit(0);
}

void steady_the_heap() {
  constexpr int megabyte = 1 << 20;
  mallopt(M_TOP_PAD, 8 * megabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
  mallopt(M_MMAP_THRESHOLD, 16 * megabyte);
}

}  // namespace dart::probe
