// Each button changes something that a snapshot has to put back, and the label then tells the state of them
// all. With LARGE set, the process has too much memory to be rewound in place.
#include <dlfcn.h>
#include <fcntl.h>
#include <gtk/gtk.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>
#include <vector>

namespace {

using namespace std::chrono_literals;

// A thread that counts the questions which it is asked.
class Clerk {
 public:
  Clerk() : thread_([this] { serve(); }) {}
  ~Clerk() {
    ask(-1);
    thread_.join();
  }

  int ask(int question) {
    std::unique_lock lock(mutex_);
    question_ = question;
    changed_.notify_all();
    changed_.wait(lock, [&] { return question_ == 0; });
    return answers_;
  }

 private:
  void serve() {
    thread_local int answered = 0;
    std::unique_lock lock(mutex_);
    for (bool goes_on = true; goes_on;) {
      if (!changed_.wait_for(lock, 1h, [&] { return question_ != 0; })) continue;
      goes_on = question_ > 0;
      answers_ = ++answered;
      question_ = 0;
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  int question_ = 0;
  int answers_ = 0;
  std::thread thread_;
};

std::string in_home(const char* name) { return std::string(g_get_home_dir()) + '/' + name; }

int create(const char* name, std::string_view content) {
  std::ofstream(in_home(name)) << content;
  return open(in_home(name).c_str(), O_RDWR);
}

char* map_page(int file, int sharing) {
  return static_cast<char*>(mmap(nullptr, 4096, PROT_READ | PROT_WRITE, sharing, file, 0));
}

struct Resources {
  GtkWidget* label = nullptr;
  std::vector<char> ballast = std::vector<char>(g_getenv("LARGE") != nullptr ? 50 << 20 : 17 << 20, 1);
  std::vector<std::unique_ptr<Clerk>> clerks;
  std::recursive_mutex held;  // it stores its owner's id
  int counter = eventfd(3, EFD_NONBLOCK);
  int set = epoll_create1(0);
  int letters = create("letters", "abcdefgh");
  int nameless = memfd_create("nameless", 0);
  char* shared = map_page(create("shared", "0"), MAP_SHARED);
  char* mapped = map_page(create("mapped", "m"), MAP_PRIVATE);
  int watcher = inotify_init1(IN_NONBLOCK);
  int watch = inotify_add_watch(watcher, in_home("letters").c_str(), IN_ATTRIB);
  std::string news;
};
Resources* all = nullptr;

std::string report() {
  std::ostringstream text;
  eventfd_t count = 0;
  eventfd_read(all->counter, &count);
  eventfd_write(all->counter, count);
  epoll_event ready{};
  std::array<char, 1024> bytes{};
  chmod(in_home("letters").c_str(), 0644);
  const bool noticed = read(all->watcher, bytes.data(), bytes.size()) > 0;
  struct sigaction handler{};
  sigaction(SIGUSR1, nullptr, &handler);
  struct stat letters{};
  fstat(all->letters, &letters);
  text << "counter " << count << ", epoll " << epoll_wait(all->set, &ready, 1, 0) << ", offset "
       << lseek(all->letters, 0, SEEK_CUR) << ", links " << letters.st_nlink << ", nameless "
       << lseek(all->nameless, 0, SEEK_END) << ", shared " << all->shared[0] << ", mapped "
       << (all->mapped != nullptr ? all->mapped[0] : '-') << ", noticed " << noticed << ", folder "
       << std::filesystem::current_path().filename() << ", ignored " << (handler.sa_handler == SIG_IGN)
       << ", library " << (dlopen("libresolv.so.2", RTLD_LAZY | RTLD_NOLOAD) != nullptr) << ", ballast "
       << (all->ballast.empty() ? 0 : all->ballast[all->ballast.size() / 2]) << ", news " << all->news
       << ", clerks";
  for (const auto& clerk : all->clerks) text << ' ' << clerk->ask(1);
  return text.str();
}

void show() { gtk_label_set_text(GTK_LABEL(all->label), report().c_str()); }

void tell(const char* news) {
  all->news += news;
  show();
}

void answer_late() {
  std::this_thread::sleep_for(600ms);
  g_idle_add(
      [](void*) {
        tell("thread");
        return G_SOURCE_REMOVE;
      },
      nullptr);
}

void start_child(const char* script) {
  std::array<const char*, 4> words{"/bin/sh", "-c", script, nullptr};
  GPid child = 0;
  int input = -1;
  g_spawn_async_with_pipes(nullptr, const_cast<char**>(words.data()), nullptr, G_SPAWN_DO_NOT_REAP_CHILD,
                           nullptr, nullptr, &child, &input, nullptr, nullptr, nullptr);
  g_child_watch_add(child, [](GPid, int, void*) { tell("child"); }, nullptr);
}

const std::map<std::string, void (*)()> buttons{
    {"Hire", [] { all->clerks.push_back(std::make_unique<Clerk>()); }},
    {"Dismiss", [] { all->clerks.clear(); }},
    {"Late thread", [] { std::thread(answer_late).detach(); }},
    {"Late child", [] { start_child("sleep 0.02"); }},
    {"Lasting child", [] { start_child("read line"); }},
    {"Relock",
     [] {
       all->news +=
           all->held.try_lock() && flock(all->letters, LOCK_EX | LOCK_NB) == 0 ? "locked" : "refused";
     }},
    {"Count", [] { eventfd_write(all->counter, 1); }},
    {"Poll",
     [] {
       epoll_event interest{.events = EPOLLIN};
       epoll_ctl(all->set, EPOLL_CTL_ADD, all->counter, &interest);
     }},
    {"Read on", [] { lseek(all->letters, 1, SEEK_CUR); }},
    {"Close", [] { dup2(all->nameless, all->letters); }},
    {"Delete", [] { unlink(in_home("letters").c_str()); }},
    {"Unwatch", [] { inotify_rm_watch(all->watcher, all->watch); }},
    {"Grow", [] { all->news += write(all->nameless, "x", 1) == 1 ? "" : "failed"; }},
    {"Share", [] { ++all->shared[0]; }},
    {"Unmap", [] { munmap(std::exchange(all->mapped, nullptr), 4096); }},
    {"Free", [] { std::vector<char>().swap(all->ballast); }},
    {"Scribble", [] { std::ranges::fill(all->ballast, 2); }},
    {"Load", [] { dlopen("libresolv.so.2", RTLD_NOW); }},
    {"Wander", [] { std::filesystem::current_path(g_get_home_dir()); }},
    {"Ignore", [] { signal(SIGUSR1, SIG_IGN); }},
    {"Exit", [] { exit(4); }},
    {"Crash", [] { abort(); }},
};

}  // namespace

int main(int argc, char** argv) {
  gtk_init(&argc, &argv);
  all = new Resources;
  all->clerks.push_back(std::make_unique<Clerk>());
  all->held.lock();
  flock(all->letters, LOCK_EX);
  GtkWidget* window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  auto* box = GTK_CONTAINER(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_container_add(GTK_CONTAINER(window), GTK_WIDGET(box));
  for (const auto& [name, action] : buttons) {
    GtkWidget* button = gtk_button_new_with_label(name.c_str());
    g_signal_connect(button, "clicked", action, nullptr);
    g_signal_connect_after(button, "clicked", show, nullptr);
    gtk_container_add(box, button);
  }
  all->label = gtk_label_new("");
  gtk_label_set_ellipsize(GTK_LABEL(all->label), PANGO_ELLIPSIZE_END);
  gtk_container_add(box, all->label);
  gtk_widget_show_all(window);
  gtk_main();
}
