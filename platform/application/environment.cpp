#include "platform/application/environment.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>

#include "engine/support/text.h"
#include "platform/application/workspace.h"
#include "platform/probe/protocol.h"

namespace dart {
namespace {

// They say where the build's own parts are. Nothing else of dart-ci's environment gets through, but PATH.
constexpr auto search_variables =
    std::to_array({"LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML_IMPORT_PATH", "GI_TYPELIB_PATH",
                   "GSETTINGS_SCHEMA_DIR", "PYTHONPATH", "JAVA_HOME"});

const Environment toolkit_settings{
    {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
    {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
    {"NO_AT_BRIDGE", "1"},
    {"GSETTINGS_BACKEND", "memory"},
    {"GIO_USE_VFS", "local"},
    {"GIO_USE_VOLUME_MONITOR", "unix"},
    {"GIO_USE_NETWORK_MONITOR", "base"},
    {"GDK_BACKEND", "x11"},
    // GTK 3 reads a popover's input shape back from what it draws, and the X server discards that.
    {"GDK_RENDERING", "image"},
    {"GLYCIN_DISABLE_SANDBOX", "i-know-the-risks"},
    {"GSK_RENDERER", "cairo"},
    {"GTK_A11Y", "none"},
    {"GTK_MEDIA", "none"},
    {"GTK_THEME", "dart-ci"},
    {"GTK_IM_MODULE", "gtk-im-context-simple"},
    {"GTK_OVERLAY_SCROLLING", "0"},
    {"GTK_USE_PORTAL", "0"},
    {"QT_QPA_PLATFORM", "xcb"},
    {"QT_QUICK_BACKEND", "software"},
    {"QSG_RENDER_LOOP", "basic"},
    {"QML_DISABLE_DISK_CACHE", "1"},
    {"QT_STYLE_OVERRIDE", "Fusion"},
    {"QT_FONT_DPI", "96"},
    {"QT_IM_MODULE", "none"},
    {"QT_HASH_SEED", "0"},
    {"QT_NO_CPU_FEATURE", "rdrnd rdseed"},
    {"QT_FORCE_STDERR_LOGGING", "1"},
    {"QT_MESSAGE_PATTERN",
     "%{if-critical}Qt-CRITICAL **: %{endif}%{if-warning}Qt-WARNING **: %{endif}"
     "%{if-category}%{category}: %{endif}%{message}"},
    {"_JAVA_AWT_WM_NONREPARENTING", "1"},
    // AWT then waits for input without waking now and then.
    {"_AWT_POLL_ALG", "1"},
    {"PYTHONHASHSEED", "0"},
    {"PYTHONDONTWRITEBYTECODE", "1"},
    // A report has to stop the program where it is. Leak reports mean nothing in a forked copy.
    {"ASAN_OPTIONS", "verify_asan_link_order=0:abort_on_error=1:detect_leaks=0"},
    {"UBSAN_OPTIONS", "halt_on_error=1:abort_on_error=1"},
    {"TSAN_OPTIONS", "halt_on_error=1:abort_on_error=1"},
};

const Environment without_opengl{{"GDK_GL", "disable"},
                                 {"GDK_DEBUG", "gl-disable"},
                                 {"GDK_DISABLE", "gl,vulkan"},
                                 {"QT_XCB_GL_INTEGRATION", "none"}};
const Environment with_opengl{
    {"LIBGL_ALWAYS_SOFTWARE", "1"}, {"LP_NUM_THREADS", "0"}, {"MESA_SHADER_CACHE_DISABLE", "true"}};

const std::string bus_address = std::string("unix:path=") + protocol::bus_path;
const Environment at_spi_settings{
    {"DBUS_SESSION_BUS_ADDRESS", bus_address}, {"NO_AT_BRIDGE", "0"}, {"ACCESSIBILITY_ENABLED", "1"},
    {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1"}, {"GTK_A11Y", "atspi"}, {"GTK_MODULES", "gail:atk-bridge"}};

// A JVM that starts quickly, is small to copy, and does nothing while it is idle. The command's own options
// come later, and so win.
constexpr const char* java_options =
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ActiveProcessorCount=1 "
    "-XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:GuaranteedSafepointInterval=0 -XX:AsyncDeflationInterval=0 "
    "-XX:Tier3InvocationThreshold=1000 -XX:Tier3MinInvocationThreshold=500 -XX:Tier3CompileThreshold=8000 "
    "-Xmn6m -Dsun.java2d.xrender=false -Dsun.java2d.pmoffscreen=false "
    "-XX:InitialRAMPercentage=0 -Djdk.lang.Process.launchMechanism=FORK -Dsun.awt.disableGtkFileDialogs=true";

void put_first(Environment& environment, const std::string& name, const std::string& entry) {
  std::string& list = environment[name];
  list = list.empty() ? entry : entry + ':' + list;
}

}  // namespace

Environment plain_environment(const ApplicationSettings& settings) {
  Environment environment = settings.environment;
  for (const char* name : search_variables) {
    if (const char* value = std::getenv(name)) environment.try_emplace(name, value);
  }
  const char* path = std::getenv("PATH");
  environment.insert({{"PATH", path != nullptr ? path : "/usr/bin:/bin"},
                      {"LANG", "C.UTF-8"},
                      {"TZ", "UTC"},
                      {"SHELL", "/bin/sh"}});
  return environment;
}

Environment application_environment(const LaunchPlan& plan, const Workspace& workspace) {
  Environment environment = plain_environment(plan.settings);
  const Environment& opengl = plan.opengl ? with_opengl : without_opengl;
  environment.insert(opengl.begin(), opengl.end());
  if (workspace.board().through_at_spi) environment.insert(at_spi_settings.begin(), at_spi_settings.end());
  // Only where the session bus is another: Qt 6.4 never turns its bridge on if it is told the address.
  if (workspace.board().through_at_spi && plan.settings.session_bus)
    environment["AT_SPI_BUS_ADDRESS"] = bus_address;
  environment.insert(toolkit_settings.begin(), toolkit_settings.end());
  environment.insert({{"USER", protocol::user_name},
                      {"LOGNAME", protocol::user_name},
                      {"XDG_CONFIG_DIRS", "/etc/xdg"},
                      {"XDG_DATA_DIRS", "/usr/local/share:/usr/share"},
                      {"FONTCONFIG_FILE", workspace.fixed() / "fonts.conf"}});
  environment["HOME"] = workspace.to_application_path(workspace.home());
  environment["TMPDIR"] = workspace.to_application_path(workspace.temporary());
  std::string& for_java = environment["JAVA_TOOL_OPTIONS"];
  for_java = std::format("{} -Djava.io.tmpdir={} {}", java_options, environment["TMPDIR"], for_java);
  environment["XDG_RUNTIME_DIR"] = workspace.to_application_path(workspace.runtime());
  environment["DISPLAY"] = std::string(":") + protocol::display_number;
  // Programs that the application starts would otherwise write their counts into the build tree.
  environment["GCOV_PREFIX"] = workspace.link() / "gcov";
  environment[protocol::link_variable] = workspace.link();
  environment[protocol::libraries_variable] = workspace.fixed();
  put_first(environment, "GLIBC_TUNABLES", protocol::glibc_tunables);
  put_first(environment, "LD_PRELOAD", workspace.fixed() / "probe.so");
  put_first(environment, "PATH", workspace.fixed() / "bin");
  put_first(environment, "XDG_CONFIG_DIRS", workspace.fixed());
  put_first(environment, "XDG_DATA_DIRS", workspace.fixed());
  return environment;
}

std::vector<std::filesystem::path> search_folders(const ApplicationSettings& settings) {
  Environment environment = plain_environment(settings);
  std::vector<std::filesystem::path> folders;
  const auto add = [&](const char* name) {
    for (const std::string_view folder : split(environment[name], ':')) {
      if (folder.starts_with('/')) folders.emplace_back(folder);
    }
  };
  std::ranges::for_each(search_variables, add);
  add("XDG_DATA_DIRS");
  return folders;
}

}  // namespace dart
