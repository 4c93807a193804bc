#include "platform/application/workspace.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <ctime>
#include <format>

#include <sys/stat.h>
#include "engine/gui/verbs.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "platform/application/gtk_theme.h"
#include "platform/probe/embedded_libraries.h"
#include "platform/process/descriptor.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view gtk_settings = R"([Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-enable-event-sounds=false
gtk-error-bell=false
gtk-font-name={}
gtk-theme-name=dart-ci
gtk-icon-theme-name=Adwaita
gtk-print-backends=file
gtk-dialogs-use-header=false
gtk-xft-dpi=98304
)";

// GTK 4 warns of these.
constexpr std::string_view gtk3_settings = "gtk-key-theme-name=\ngtk-modules=\n";

constexpr std::string_view fonts_configuration = R"(<fontconfig>
  {}
  <cachedir>{}</cachedir>
  <cachedir>/var/cache/fontconfig</cachedir>
  <alias binding="same"><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <alias binding="same"><family>serif</family><prefer><family>DejaVu Serif</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>
)";

const fs::path fixed_root = "/tmp/dart-ci-stable";

constexpr std::string_view sample_text =
    "The quick brown fox\njumps over the lazy dog.\n\n\tA word, another word, and 42.\n";

// Links and folders open in a program that does nothing, whichever browser this machine has.
void install_opener(const fs::path& fixed) {
  write_file(fixed / "bin/xdg-open", "#!/bin/sh\n");
  permissions(fixed / "bin/xdg-open", fs::perms::owner_exec, fs::perm_options::add);
  write_file(fixed / "applications/dart-ci-open.desktop",
             "[Desktop Entry]\nType=Application\nName=Opener\nExec=xdg-open %u\nNoDisplay=true\n");
  std::string defaults = "[Default Applications]\n";
  for (const char* type : {"x-scheme-handler/http", "x-scheme-handler/https", "x-scheme-handler/mailto",
                           "x-scheme-handler/help", "x-scheme-handler/ghelp", "x-scheme-handler/ftp",
                           "text/html", "application/pdf", "inode/directory"}) {
    defaults.append(type).append("=dart-ci-open.desktop\n");
  }
  write_file(fixed / "mimeapps.list", defaults);
}

// Whether an icon is found decides what some dialogs show. A theme is described by the first index of its
// name.
void hide_icon_themes(const fs::path& fixed) {
  for (const char* folder : {"/usr/share/icons", "/usr/local/share/icons"}) {
    std::error_code missing;
    for (const auto& theme : fs::directory_iterator(folder, missing)) {
      const std::string name = theme.path().filename();
      if (name != "hicolor" && name != "Adwaita" && exists(theme.path() / "index.theme", missing))
        write_file(fixed / "icons" / name / "index.theme",
                   "[Icon Theme]\nName=Empty\nInherits=hicolor\nDirectories=\n");
    }
  }
}

protocol::Board* map_board(const fs::path& file) {
  write_file(file, std::string(sizeof(protocol::Board), '\0'));
  const Descriptor opened(open(file.c_str(), O_RDWR | O_CLOEXEC));
  void* page = mmap(nullptr, sizeof(protocol::Board), PROT_READ | PROT_WRITE, MAP_SHARED, opened.get(), 0);
  if (page == MAP_FAILED) throw Error("cannot map {}: is /tmp on an ordinary file system?", file.string());
  return new (page) protocol::Board{};
}

// A copy is the test's to change, however the original is protected.
void make_writable(const fs::path& folder) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink()) permissions(entry.path(), fs::perms::owner_write, fs::perm_options::add);
  }
}

}  // namespace

Workspace::Workspace(const LaunchPlan& plan) : plan_(plan) {
  if (struct statvfs volume{}; statvfs(root().c_str(), &volume) == 0 && (volume.f_flag & ST_NOEXEC) != 0) {
    throw Error("/tmp is mounted noexec, so the probe cannot be loaded from it: mount it with exec");
  }
  check_free_space();
  for (const fs::path& folder : changeable()) create_directory(folder);
  permissions(runtime(), fs::perms::owner_all);
  for (const auto& [name, bytes] : embedded_libraries()) write_file(fixed() / name, bytes);
  write_file(fixed() / "gtk-3.0/settings.ini",
             std::format(gtk_settings, protocol::usual_gtk_font).append(gtk3_settings));
  write_file(fixed() / "gtk-4.0/settings.ini", std::format(gtk_settings, protocol::usual_gtk_font));
  write_file(fixed() / "themes/dart-ci/gtk-3.0/gtk.css", gtk_theme);
  write_file(fixed() / "themes/dart-ci/gtk-4.0/gtk.css", gtk_theme);
  // The fonts stay where they are, since the order in which they are listed depends on their paths.
  std::string fonts;
  for (const fs::path& font : plan.fonts) {
    // To reject everything else would, in newer versions of fontconfig, reject the folder too.
    fonts += std::format(
        "<dir>{0}</dir><selectfont><acceptfont><glob>{1}</glob></acceptfont>"
        "<rejectfont><glob>{0}/*</glob></rejectfont></selectfont>",
        font.parent_path().string(), font.string());
  }
  write_file(fixed() / "fonts.conf", std::format(fonts_configuration, fonts, (link() / "fonts").string()));
  install_opener(fixed());
  hide_icon_themes(fixed());

  board_ = map_board(link().string() + protocol::board_file);
  board_->date = plan.settings.date ? plan.settings.date->time_since_epoch().count() : 0;
  // File times come from a coarser clock, which may be a moment behind.
  board_->launched = std::time(nullptr) - 2;
  board_->step_timeout = std::chrono::nanoseconds(plan.settings.step_timeout).count();
  for (const ProjectEntry& entry : plan.project_entries) {
    if (struct stat status{};
        board_->project_file_count < board_->project_files.size() && stat(entry.path.c_str(), &status) == 0)
      board_->project_files[board_->project_file_count++] = {status.st_ino, status.st_mtim.tv_sec};
    if (entry.is_listed) continue;
    write_file(link().string() + protocol::unlisted_directory + entry.path.filename().string(), "");
    if (struct stat status{}; stat(work().c_str(), &status) == 0) board_->work_inode = status.st_ino;
  }
  board_->idle_timeouts.fill(board_->step_timeout / 2);
  board_->debugged = plan.debugged;
  board_->display_milliseconds = 1'000'000;
}

Workspace::~Workspace() { munmap(board_, sizeof *board_); }

void Workspace::check_free_space() const {
  constexpr std::uint64_t least_bytes = 1 << 20;
  constexpr std::uint64_t least_files = 16;
  struct statvfs volume{};
  if (statvfs(root().c_str(), &volume) != 0) return;
  // A file system without such a limit gives a total of zero.
  if ((volume.f_blocks > 0 && volume.f_bavail * volume.f_frsize < least_bytes) ||
      (volume.f_files > 0 && volume.f_favail < least_files))
    throw Error("the disk that holds /tmp is full, so the application cannot be judged: make room there");
}

void Workspace::furnish(const Scenario& scenario) const {
  const ApplicationSettings& settings = plan_.settings;
  if (const auto& seed = scenario.home ? scenario.home : settings.home) {
    copy(*seed, home(), fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  if (settings.files.empty()) write_file(home() / sample_file, sample_text);
  create_directory(home() / sample_folder);
  for (const fs::path& file : settings.files) {
    copy(file, home() / file.filename(), fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }
  permissions(home(), fs::perms::owner_all, fs::perm_options::add);
  make_writable(home());
  // Every desktop has made these, and some applications store nothing without them.
  for (const fs::path folder : {".cache", ".config", ".local/share"}) {
    if (!exists(symlink_status(home() / *folder.begin()))) create_directories(home() / folder);
  }
  for (const ProjectEntry& entry : plan_.project_entries) {
    const fs::path target = work() / entry.path.filename();
    std::error_code was_removed;
    if (!entry.is_copied || !copy_file(entry.path, target, was_removed)) create_symlink(entry.path, target);
  }
}

std::string Workspace::argument_for(const std::string& argument) const {
  const fs::path named = (plan_.settings.project / argument).lexically_normal();
  for (const fs::path& file : plan_.settings.files) {
    if (file == named || file.filename() == argument) return to_application_path(home() / file.filename());
  }
  // `..` would not lead out of the working folder as it does out of the project.
  return argument.starts_with("../") && exists(named) ? named.string() : argument;
}

SandboxPolicy Workspace::sandbox_policy() const {
  SandboxPolicy policy = plan_.settings.sandbox;
  policy.readable.push_back(fixed());
  policy.writable.push_back(link());
  std::ranges::copy(changeable(), std::back_inserter(policy.writable));
  if (plan_.has_path_aliases()) {
    for (const fs::path& directory : changeable())
      policy.aliases[fixed_root / directory.filename()] = directory;
  }
  return policy;
}

fs::path Workspace::to_application_path(const fs::path& path) const {
  return has_fixed_paths_ ? fixed_root / path.lexically_relative(root()) : path;
}

fs::path Workspace::to_real_path(const fs::path& path) const {
  return path.native().starts_with(fixed_root.native()) ? root() / path.lexically_relative(fixed_root) : path;
}

std::vector<std::pair<std::string, std::string>> Workspace::local_paths() const {
  std::vector<std::pair<std::string, std::string>> paths{{home(), "$HOME"},
                                                         {work(), "$PWD"},
                                                         {fixed_root / home().filename(), "$HOME"},
                                                         {fixed_root / work().filename(), "$PWD"},
                                                         {root().filename(), "dart-ci-XXXXXX"},
                                                         {fixed_root.filename(), "dart-ci-XXXXXX"}};
  const auto add = [&](const fs::path& path, const char* name) {
    const bool is_telling =
        std::distance(path.begin(), path.end()) > 2 && !path.string().starts_with("/usr/");
    if (is_telling) paths.emplace_back(path, name);
  };
  if (plan_.program.parent_path() != plan_.settings.project)
    add(plan_.program.parent_path(), "$PROGRAM_FOLDER");
  add(plan_.settings.project, "$PROJECT");
  return paths;
}

}  // namespace dart
