#pragma once

#include <vector>

#include "engine/model/generation/lessons.h"
#include "engine/model/generation/model.h"
#include "engine/trace/trace.h"

// Traces that were written elsewhere: by shards, or by translated tests.
namespace dart::model {

// Whether it has only steps and their verdicts, and so must be joined with its suite to be reported.
bool is_translated(const Trace& trace);

// The trace of one run of the suite. It does not count unless every test is in some trace.
Trace join_translated(Suite suite, const Model& model, const std::vector<Trace>& traces);

// The trace of a run that had all the shards' tests.
Trace join_shards(const std::vector<const Trace*>& shards);

// What the traces teach the generator.
Lessons lessons_from(const Model& model, const std::vector<Trace>& traces);

}  // namespace dart::model
