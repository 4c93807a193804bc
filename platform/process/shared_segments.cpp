#include "platform/process/shared_segments.h"

#include <sys/shm.h>

namespace dart {

void remove_segments_of(const std::set<pid_t>& makers) {
  shm_info summary{};
  const int last_index = shmctl(0, SHM_INFO, reinterpret_cast<shmid_ds*>(&summary));
  for (int index = 0; index <= last_index; ++index) {
    shmid_ds segment{};
    const int id = shmctl(index, SHM_STAT, &segment);
    if (id >= 0 && segment.shm_nattch == 0 && makers.contains(segment.shm_cpid))
      shmctl(id, IPC_RMID, nullptr);
  }
}

}  // namespace dart
