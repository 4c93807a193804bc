#include "platform/coverage/build_tree.h"

#include <algorithm>

#include "engine/support/error.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

struct Candidate {
  fs::path file;
  std::optional<fs::path> former_folder;
};

// Any folder on the recorded path may be the one that moved.
std::vector<Candidate> candidates_for(const fs::path& recorded, const std::optional<fs::path>& build) {
  std::vector<Candidate> candidates;
  if (build) {
    fs::path former;
    for (const fs::path& part : recorded.parent_path()) {
      former /= part;
      candidates.push_back({*build / recorded.lexically_relative(former), former});
    }
  }
  candidates.push_back({recorded});
  return candidates;
}

// The stamp is not enough: with -frandom-seed it is the same in every build.
bool describes(const Notes& notes, const CountedObject& object) {
  std::set<wire::FunctionLayout> layouts;
  for (const FunctionNotes& function : notes.functions) layouts.insert(function.layout);
  return notes.stamp == object.stamp && std::ranges::all_of(object.functions, [&](const auto& function) {
           return layouts.contains(function.layout);
         });
}

}  // namespace

BuildTree::BuildTree(std::optional<fs::path> folder) : folder_(std::move(folder)) {
  if (folder_ && !is_directory(*folder_)) {
    throw Error("coverage.build is {}, which is not a folder: name the one with the .gcno files",
                folder_->string());
  }
}

Notes BuildTree::notes_of(const CountedObject& object) {
  std::optional<fs::path> mismatched;
  for (const Candidate& candidate : candidates_for(object.notes.lexically_normal(), folder_)) {
    std::error_code unreadable;
    if (!is_regular_file(candidate.file, unreadable)) continue;
    Notes notes = read_notes(candidate.file);
    if (describes(notes, object)) {
      if (candidate.former_folder) former_folders_.insert(*candidate.former_folder);
      used_notes_files_.insert(canonical(candidate.file));
      return notes;
    }
    if (!mismatched) mismatched = candidate.file;
  }
  if (mismatched) {
    throw Error(
        "{} is from another compilation than the application that ran: "
        "build again, and install again if you test an installed copy",
        mismatched->string());
  }
  throw Error(
      "the coverage notes {} are missing{}: keep the build's .gcno files, and set coverage.build to their "
      "folder",
      object.notes.string(), folder_ ? ", and not in " + folder_->string() + " either" : "");
}

std::vector<fs::path> BuildTree::other_notes_files() const {
  std::vector<fs::path> files;
  if (!folder_) return files;
  for (const auto& entry :
       fs::recursive_directory_iterator(*folder_, fs::directory_options::skip_permission_denied)) {
    const bool is_notes =
        entry.path().extension() == ".gcno" && entry.is_regular_file() && entry.file_size() > 0;
    if (is_notes && !used_notes_files_.contains(canonical(entry.path()))) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::optional<fs::path> BuildTree::find_source(const fs::path& compiled_as) const {
  std::vector<fs::path> candidates;
  for (const fs::path& former : former_folders_) {
    candidates.push_back(*folder_ / compiled_as.lexically_normal().lexically_relative(former));
  }
  candidates.push_back(compiled_as);
  // The system cannot follow "build/../src" once the build folder is gone.
  candidates.push_back(compiled_as.lexically_normal());
  for (const fs::path& candidate : candidates) {
    std::error_code unreadable;
    if (is_regular_file(candidate, unreadable)) return canonical(candidate);
  }
  return std::nullopt;
}

}  // namespace dart
