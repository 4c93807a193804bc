#pragma once

#include <memory>

#include "engine/guidance/guidance.h"
#include "engine/subject/subject.h"

namespace dart {

// The subject, held to the user's rules in every walk over it, whether that rips, explores, tests or
// minimises. An event that would complete a forbidden sequence meets an obstacle, and one that breaks a
// stated expectation ends in a fault. The guidance must outlive the result.
std::unique_ptr<Subject> refereed(std::unique_ptr<Subject> subject, const Guidance& guidance);

// The statement that a broken expectation's summary begins with.
std::string_view statement_of(const Fault& broken);

// Whether `expectation` is evaluated when `event` is performed in the state `before`.
bool is_due(const Expectation& expectation, Event event, const State& before, const Renames& renames);

}  // namespace dart
