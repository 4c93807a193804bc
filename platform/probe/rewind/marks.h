#pragma once

#include <cstddef>

// Takes the process back to an earlier moment of its own, in place. That spares a test the three costs of a
// forked copy: making it, faulting its pages in, and tearing it down. No other thread may be running.
namespace dart::probe {

enum class Marking { refused, made, rewound };

// Keeps the present moment under a number higher than any that is kept. Like `setjmp`, it returns again after
// each `rewind_to`.
Marking make_mark(int number, std::size_t most_bytes);

bool has_mark(int number);

// Forgets the later marks. If the process cannot be put back after all, it exits.
[[noreturn]] void rewind_to(int number);

// Has malloc keep what it has. Memory that it gave back would have to be mapped and faulted in for each test.
void steady_the_heap();

}  // namespace dart::probe
