#include "platform/probe/rewind/process_image.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "platform/probe/interpose.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/rewind/vault.h"

namespace dart::probe {
namespace {

void close_between(int first, int end) {
  if (first >= end || close_range(first, end - 1, 0) == 0) return;
  for (int descriptor = first; descriptor < end; ++descriptor) close(descriptor);
}

}  // namespace

bool ProcessImage::save(int first_free) {
  const Kept* const first = vault::push<Kept>(0);
  int next = first_free;
  bool fits = true;
  const int listing = open_proc_file("/proc/self/fd");
  for_each_numbered_entry(listing, [&](int descriptor) {
    if (descriptor == listing || descriptor >= vault::first_descriptor) return;
    Kept* kept = vault::push<Kept>();
    fits = fits && kept != nullptr && dup3(descriptor, next, O_CLOEXEC) == next;
    if (fits) *kept = {descriptor, next++, (fcntl(descriptor, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0};
  });
  close(listing);
  kept_ = {first, static_cast<std::size_t>(next - first_free)};
  const int folder = open(".", O_PATH | O_CLOEXEC);
  folder_ = next;
  fits = fits && listing >= 0 && dup3(folder, folder_, O_CLOEXEC) == folder_;
  close(folder);
  umask(umask_ = umask(0));
  for (int signal = 1; signal < NSIG; ++signal) REAL(sigaction)(signal, nullptr, &handlers_[signal]);
  for (int resource = 0; resource < RLIM_NLIMITS; ++resource) getrlimit(resource, &limits_[resource]);
  if (!fits) closefrom(first_free);
  return fits;
}

bool ProcessImage::restore() const {
  // First, since the limit on descriptors applies to `dup3`. A hard limit that was lowered cannot be
  // restored.
  for (int resource = 0; resource < RLIM_NLIMITS; ++resource) {
    const rlimit& saved = limits_[resource];
    rlimit present{};
    getrlimit(resource, &present);
    if ((present.rlim_cur != saved.rlim_cur || present.rlim_max != saved.rlim_max) &&
        setrlimit(resource, &saved) != 0)
      return false;
  }
  int next = 0;
  for (const Kept& kept : kept_) {
    close_between(next, kept.descriptor);
    if (dup3(kept.duplicate, kept.descriptor, kept.flags) < 0) return false;
    next = kept.descriptor + 1;
  }
  close_between(next, vault::first_descriptor);
  closefrom(descriptors_end());
  umask(umask_);
  for (int signal = 1; signal < NSIG; ++signal) REAL(sigaction)(signal, &handlers_[signal], nullptr);
  return fchdir(folder_) == 0;
}

}  // namespace dart::probe
