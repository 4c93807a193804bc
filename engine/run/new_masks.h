#pragma once

#include "engine/run/evidence.h"
#include "engine/trace/trace.h"

namespace dart {

// What varies only in new tests is masked without a finding, as in a first recording.
void note_masks_for_new_tests(Trace& trace, const Evidence& evidence);

}  // namespace dart
