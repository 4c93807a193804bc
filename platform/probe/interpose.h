#pragma once

#include <dlfcn.h>

#include <atomic>
#include <initializer_list>

// Marks a definition that takes the place of the C library's function.
#define INTERPOSED extern "C" __attribute__((visibility("default")))

// The C library's own function. There is no guarded static here: the guard would itself call `syscall`.
#define REAL(function)                                              \
  ([] {                                                             \
    static constinit std::atomic<void*> address = nullptr;          \
    if (address == nullptr) address = dlsym(RTLD_NEXT, #function);  \
    return reinterpret_cast<decltype(&::function)>(address.load()); \
  }())

namespace dart::probe {

// A function of whichever Qt Core is loaded. `cache` holds it after the first call.
template <typename Signature>
Signature* find_qt_function(std::atomic<void*>& cache, const char* symbol) {
  for (const char* library : {"libQt6Core.so.6", "libQt5Core.so.5"}) {
    if (void* handle = cache == nullptr ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : nullptr)
      cache = dlsym(handle, symbol);
  }
  if (cache == nullptr) cache = dlsym(RTLD_NEXT, symbol);
  return reinterpret_cast<Signature*>(cache.load());
}

// A function of a library that a plug-in may have loaded where RTLD_NEXT does not look.
template <typename Signature>
Signature* find_library_function(const char* library, const char* name) {
  return reinterpret_cast<Signature*>(dlsym(dlopen(library, RTLD_LAZY), name));
}

}  // namespace dart::probe
