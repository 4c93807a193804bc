#include "platform/probe/session/adapter_loader.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "platform/probe/chromium.h"
#include "platform/probe/link.h"
#include "platform/probe/modules.h"
#include "platform/probe/process.h"
#include "platform/probe/session/faults.h"
#include "platform/probe/session/python.h"
#include "platform/probe/toolkits.h"

namespace dart::probe {
namespace {

constinit Adapter* loaded = nullptr;
constinit const char* folder = nullptr;

__attribute__((constructor)) void remember_folder() { folder = std::getenv(protocol::libraries_variable); }

bool is_loaded(std::string_view library) {
  const auto has_name = [](dl_phdr_info* module, std::size_t, void* wanted) {
    const std::string_view path = module->dlpi_name;
    return static_cast<int>(
        path.substr(path.rfind('/') + 1).starts_with(*static_cast<std::string_view*>(wanted)));
  };
  return dl_iterate_phdr(has_name, &library) != 0;
}

std::string file_of(const Toolkit& toolkit) { return (std::string(folder) + '/').append(toolkit.adapter); }

// Null if the adapter cannot be loaded.
void* function_of(const Toolkit& toolkit, const char* name) {
  void* library = dlopen(file_of(toolkit).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library != nullptr) return dlsym(library, name);
  static bool told = false;
  if (!told)
    std::fprintf(stderr, "dart-ci cannot load its adapter for %s: %s\n", toolkit.name.data(), dlerror());
  told = true;
  return nullptr;
}

}  // namespace

bool load_adapter() {
  for (const Toolkit& toolkit : toolkits) {
    if (loaded != nullptr || folder == nullptr) break;
    const bool fits = board().through_at_spi == (toolkit.name == at_spi.name) &&
                      toolkit.has_event_thread == has_event_thread();
    void* factory = fits && is_loaded(toolkit.library) ? function_of(toolkit, adapter_factory_name) : nullptr;
    // Python comes to the display with a part of GTK, and loads the rest later.
    if (factory != nullptr && !board().through_at_spi) board().signs.toolkit = true;
    if (factory != nullptr) loaded = reinterpret_cast<AdapterFactory>(factory)();
    if (loaded != nullptr) loaded->report_faults(send_last_words);
  }
  return loaded != nullptr;
}

bool polls_for_event_thread(const void* caller) {
  const std::string_view library = library_of(caller);
  return std::ranges::any_of(toolkits, [&](const Toolkit& toolkit) {
    return toolkit.has_event_thread && toolkit.library == library &&
           board().through_at_spi == (toolkit.name == at_spi.name);
  });
}

void prepare_for_display() {
  if (folder == nullptr || board().claimed) return;
  watch_python_exceptions();
  const auto has_adapter = [](const Toolkit& toolkit) {
    return toolkit.name != at_spi.name && is_loaded(toolkit.library) &&
           access(file_of(toolkit).c_str(), F_OK) == 0;
  };
  if (std::ranges::any_of(toolkits, has_adapter)) board().signs.toolkit = true;
  if (board().through_at_spi) own_bus();
}

sockaddr_un own_bus() {
  static const sockaddr_un bus = [] {
    const sockaddr_un address = link_address("/bus-" + std::to_string(real_pid()));
    const bool is_wanted = folder != nullptr && !is_bystander() && !is_chromium_helper();
    if (void* start = is_wanted ? function_of(at_spi, bus_starter_name) : nullptr)
      reinterpret_cast<BusStarter>(start)(address.sun_path);
    return address;
  }();
  return bus;
}

Adapter* adapter() { return loaded; }

}  // namespace dart::probe
