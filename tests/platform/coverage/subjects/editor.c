#include <dlfcn.h>
#include <unistd.h>

#include "steps.h"

int count_words(const char* text);

static int use_plugin(const char* path) {
  void* plugin = dlopen(path, RTLD_NOW);
  int (*shout)(int) = (int (*)(int))dlsym(plugin, "shout");
  const int result = shout(3);
  dlclose(plugin);
  return result;
}

int main(int argc, char** argv) {
  // The library was found by a relative path.
  if (chdir("/") != 0) return 1;
  end_step(0);
  int total = count_words("one two three");
  end_step(1);
  for (int round = 0; round < 2 && argc > 1; ++round) {
    total += use_plugin(argv[1]);
    end_step(2);
  }
  if (total < 0) {
    total = count_words("never");
  }
  return total > 0 ? 0 : 1;
}
