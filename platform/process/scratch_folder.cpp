#include "platform/process/scratch_folder.h"

#include "platform/probe/channel.h"
#include "platform/process/guardian.h"
#include "platform/process/janitor.h"
#include "platform/process/own_program.h"

namespace dart {

struct ScratchFolder::Janitor {
  Guardian process{own_command(janitor_role)};
};

ScratchFolder::ScratchFolder(const std::filesystem::path& pattern) : janitor_(std::make_unique<Janitor>()) {
  std::string folder;
  if (!wire::send_message(janitor_->process.socket(), pattern.native()) ||
      !wire::receive_message(janitor_->process.socket(), folder)) {
    throw Error("no scratch folder: {}. Check that {} is writable and not full",
                janitor_->process.last_words(), pattern.parent_path().string());
  }
  path_ = folder;
}

ScratchFolder::~ScratchFolder() { wire::send_message(janitor_->process.socket(), remove_at_once); }

}  // namespace dart
