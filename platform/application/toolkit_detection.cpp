#include "platform/application/toolkit_detection.h"

#include <algorithm>
#include <array>
#include <format>

#include "engine/support/error.h"
#include "platform/probe/embedded_libraries.h"
#include "platform/probe/toolkits.h"
#include "platform/symbols/libraries.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

bool links(const std::vector<std::filesystem::path>& libraries, std::string_view name) {
  return std::ranges::any_of(
      libraries, [&](const auto& library) { return library.filename().string().starts_with(name); });
}

const probe::Toolkit* linked_toolkit(const std::filesystem::path& program) {
  const auto libraries = linked_libraries(program);
  const auto* found = std::ranges::find_if(
      probe::toolkits, [&](const probe::Toolkit& toolkit) { return links(libraries, toolkit.library); });
  return found == probe::toolkits.end() ? nullptr : found;
}

std::string advice_on_adapter(const std::filesystem::path& program) {
  const probe::Toolkit* linked = linked_toolkit(program);
  if (linked == nullptr || embedded_libraries().contains(linked->adapter)) return {};
  return std::format(
      ". It links {}, and this dart-ci was built without the headers of {}: install them, and build it again",
      linked->library, linked->name);
}

}  // namespace

std::string describe_adapters() {
  std::string built;
  std::string left_out;
  for (const probe::Toolkit& toolkit : probe::toolkits) {
    std::string& list = embedded_libraries().contains(toolkit.adapter) ? built : left_out;
    list.append(list.empty() ? "" : ", ").append(toolkit.name);
  }
  if (built.empty())
    throw Error("this dart-ci was built without any toolkit's headers: install some, and build it again");
  return left_out.empty() ? built : std::format("{} (built without {})", built, left_out);
}

bool uses_opengl(const std::filesystem::path& program) {
  const auto has_widget = [](const std::filesystem::path& module) {
    constexpr auto makers =
        std::to_array<std::string_view>({"_ZN13QOpenGLWidgetC", "_ZN13QOpenGLWindowC", "_ZN9QGLWidgetC",
                                         "gtk_gl_area_", "_ZN3Gtk6GLArea", "_ZN10wxGLCanvasC"});
    return imports_any(module, makers);
  };
  // The toolkits' own libraries offer those widgets, whether or not anything uses them.
  const auto is_part_of_it = [&](const std::filesystem::path& library) {
    return !is_system_library(library) ? !library.filename().string().starts_with("libQt")
                                       : library.string().find(program.filename()) != std::string::npos;
  };
  return has_widget(program) || std::ranges::any_of(linked_libraries(program), [&](const auto& library) {
           return is_part_of_it(library) && has_widget(library);
         });
}

std::string explain_route(const LaunchPlan& plan, std::string_view toolkit) {
  if (const std::string_view reason = plan.route->reason_for_at_spi(); !reason.empty())
    return std::format("AT-SPI, since {}{}", reason, advice_on_adapter(plan.program));
  const probe::Toolkit* linked = linked_toolkit(plan.program);
  return std::format(
      "the adapter for {}, since it {}", toolkit,
      linked == nullptr ? "loaded that as it started" : std::format("links {}", linked->library));
}

std::string why_unreadable(const LaunchPlan& plan) {
  std::string advice = advice_on_adapter(plan.program);
  if (links(linked_libraries(plan.program), "libgtk-x11-2.0.so"))
    advice =
        ". GTK 2 needs its modules gail and atk-bridge (on Debian, the packages libgail-common and "
        "libatk-adaptor)";
  return std::format("shows no readable widget. It was tried through AT-SPI, since {}, and told of none{}",
                     plan.route->reason_for_at_spi(), advice);
}

}  // namespace dart
