// Prints the offsets of two calls: one inlined twice over, and one in a function that is not exported.
#include <link.h>

#include <algorithm>
#include <cstdio>

[[gnu::noinline]] static void print_caller() {
  const auto address = reinterpret_cast<ElfW(Addr)>(__builtin_return_address(0));
  std::printf("%zu\n", address - 1 - _r_debug.r_map->l_addr);
}

namespace shop {

struct Item {
  [[gnu::always_inline]] bool operator<(const Item&) const {
    print_caller();  // line 16
    return true;
  }
};

[[gnu::noinline]] const Item* cheaper(const Item& first, const Item& second) {
  return &std::min(first, second);  // line 22
}

[[gnu::noinline]] static int hidden(int number) {
  print_caller();
  return number + 1;
}

}  // namespace shop

int main(int argc, char**) {
  const shop::Item items[2];
  const bool found = shop::cheaper(items[0], items[1]) != nullptr;
  return shop::hidden(argc) > 0 && found ? 0 : 1;
}
