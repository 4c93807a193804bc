#pragma once

#include <span>

// The application gets the same random numbers in every run, so a shuffled game or a new id is no difference.
// What it takes from the processor directly still varies, and is masked.
namespace dart::probe {

// Takes the bytes of a `read` that got all it asked for, and replaces them if they are from /dev/urandom.
void fix_if_random(int descriptor, std::span<char> bytes);

}  // namespace dart::probe
