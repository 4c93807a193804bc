#pragma once

#include <array>
#include <atomic>
#include <cstdint>

// What dart-ci, the probe in the application and the hook in the X server say to each other.
namespace dart::protocol {

// The environment names the folder that holds these three, and the one that holds the adapters.
inline constexpr const char* link_variable = "DART_CI_LINK";
inline constexpr const char* libraries_variable = "DART_CI_LIBRARIES";
inline constexpr const char* probe_socket = "/probe";
inline constexpr const char* hook_socket = "/hook";
inline constexpr const char* display_socket = "/display";
inline constexpr const char* board_file = "/board";
// The first fault of a step that the application survived. Any of its processes may create it.
inline constexpr const char* fault_file = "/fault";
// Has an entry for each name that listings of the working directory omit.
inline constexpr const char* unlisted_directory = "/unlisted/";

// For a process that takes snapshots. glibc would unmap the stacks of ended threads without calling the
// interposed `munmap`. And Linux 7.1 kills a process that overwrites its rseq area, as a restore does.
inline constexpr const char* glibc_tunables =
    "glibc.pthread.stack_cache_size=4000000000:glibc.pthread.rseq=0";

// The application always sees this display. The probe leads it to the worker's own.
inline constexpr const char* display_number = "4711";
inline constexpr const char* usual_gtk_font = "DejaVu Sans 10";
inline constexpr const char* user_name = "tester";
inline constexpr const char* host_name = "dart-ci";

// Likewise the accessibility bus, which the probe leads to one inside the application's process.
inline constexpr const char* bus_path = "/dart-ci-bus";

// What one start of the application has shown about the way to read it.
struct Signs {
  std::atomic<bool> toolkit;       // a process came to the display with a toolkit that has an adapter
  std::atomic<bool> chromium;      // a process is Chromium or Electron
  std::atomic<int> helper_signal;  // with which one of its helpers has crashed
  std::atomic<int> silences;       // half-minutes on its clock in which AT-SPI knew no window
};

// The clock of an application that is several processes.
struct SharedClock {
  std::atomic<std::int64_t> nanoseconds;
  std::atomic<int> moves;  // a futex
};

using IdleTimeouts = std::array<std::int64_t, 4>;

struct FileIdentity {
  std::uint64_t inode;
  std::int64_t modified_seconds;

  bool operator==(const FileIdentity&) const = default;
};

// A state of a file that the application wrote, and the application's time when it first looked at that
// state.
struct FileVersion {
  std::int64_t real_time;
  std::int64_t size;
  std::int64_t application_time;
};

// The memory that all three map.
struct Board {
  std::int64_t date = 0;          // seconds since 1970; zero for the real clock
  std::int64_t launched = 0;      // the real time at which the application's home was made
  std::int64_t step_timeout = 0;  // in nanoseconds
  // Nanoseconds to wait for a reply, a child, a thread and a start on other threads, before going on without
  // it. The probe shortens one that expires. dart-ci keeps them for each event.
  IdleTimeouts idle_timeouts{};
  // A restart continues the clock, and draws other random numbers.
  int restart_count = 0;
  std::int64_t clock_at_start = 0;
  std::atomic<std::int64_t> clock_at_last_step;
  std::uint64_t work_inode = 0;  // of the working directory, if it has unlisted entries
  bool through_at_spi = false;
  Signs signs;
  SharedClock clock;
  bool debugged = false;      // a debugger may attach
  std::atomic<bool> claimed;  // a process has shown a window: it is the application, and no other is
  std::atomic<bool> paint;    // the X server draws; otherwise it only keeps track of windows
  std::atomic<bool> display_busy;
  std::atomic<std::int64_t> display_milliseconds;
  // The programs that the application tried to start, each ended by a zero byte.
  std::atomic<std::uint32_t> started_size;
  std::array<char, 2048> started{};

  // Measurements of a step, which dart-ci resets.
  std::atomic<std::int64_t> cpu_nanoseconds;
  std::atomic<std::int64_t> longest_sleep;  // of a handler, in nanoseconds of the application's clock
  std::atomic<bool> has_own_child;          // a child process may have run the application's code

  // The System V shared memory segments that were created since the start.
  std::atomic<std::uint32_t> segment_count;
  std::array<int, 64> segment_ids{};

  // In nanoseconds of the real clock: a file that is no newer has not been written by the application.
  std::int64_t furnished_time = 0;
  // The entries of the project, whose times are those of the checkout.
  std::uint32_t project_file_count = 0;
  std::array<FileIdentity, 256> project_files{};
  std::atomic<std::uint32_t> file_version_count;
  std::array<FileVersion, 1024> file_versions{};
};

enum class Request : std::uint8_t {
  settle,  // nanoseconds to let pass; answered by `done` when the application is idle
  list,    // ListOptions; answered by `done`, the listing, whether a press missed, and the coverage
  locate,  // an item of the last listing; answered by `done` and a Place
  focus,   // an item; answered by `done` and a Place, which is moving if the focus has yet to arrive
  answer,  // a file dialog's item and a path; answered by `done`
  // Points are saved under rising numbers. The X server's hook knows only `save` and `leave`.
  // A number, and whether to run the self-test first. Answered by `done` and how many originals sleep behind
  // the process, or by `refused`.
  save,
  leave,    // a number; answered by `done` and the nearest point that is left, or by `ended`: then ask again
  restore,  // whether files were put back; answered like `save`, and no input may be sent before that
  acknowledge,  // the answer to `ended`. Requests before it were meant for the copy, which left them unread.
};

enum class Reply : std::uint8_t {
  hello,  // the process id and the toolkit
  done,
  refused,  // the reason
  ended,    // the copy's wait status
  fault,    // the signal, or zero for a stack that was asked for, then (module, offset) for each frame
  // The class of an uncaught exception, or nothing for a stack that was asked for, then (function, module,
  // file, line, whether it is the application's) for each frame.
  managed_fault,
  exiting,  // the exit status, whether the process stays to be asked to leave, and the coverage
  // Only in the fault file, which may also hold a `managed_fault`.
  child_fault,  // the signal, the program, and frames as for `fault`
  long_sleep,   // frames as for `fault`
};

struct ListOptions {
  bool hidden = false;
  bool geometry = false;
  bool colours = false;
};

// A listing is a sequence of these, each with its operands.
enum class Mark : std::uint8_t {
  open,      // Role, Traits, the programmer's name; a window's X id follows
  property,  // Property, its value
  close,
  version,  // a version number that the toolkit knows
  end,
};

struct Traits {
  bool shown = true;
  bool by_place = false;  // its label is data, such as a document's name, and does not identify it
};

struct Place {
  std::uint32_t window = 0;  // the X window that the rest is relative to; zero if the item cannot be reached
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  bool moving = false;             // it is being scrolled into view: ask again when the application is idle
  bool expands_by_arrows = false;  // a row that Right and Left fold, in place of plus and minus

  // Converts a toolkit's logical pixels to the screen's.
  [[nodiscard]] Place scale_by(double factor) const {
    Place scaled = *this;
    for (std::int32_t* value : {&scaled.x, &scaled.y, &scaled.width, &scaled.height})
      *value = static_cast<std::int32_t>(*value * factor);
    return scaled;
  }
};

// Signals, counted down from SIGRTMAX since applications take theirs upwards from SIGRTMIN.
inline constexpr int park_signal_offset = 3;
inline constexpr int wake_signal_offset = 4;
inline constexpr int stack_signal_offset = 5;

}  // namespace dart::protocol
