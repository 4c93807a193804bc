#include "platform/git/worktree.h"

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/git/git.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

std::string demand(const std::vector<std::string>& arguments, const fs::path& folder = ".") {
  const ToolResult result = git(arguments, folder);
  if (!result.succeeded())
    throw Error("cannot check out the revision to compare with: `git {}` said: {}", arguments.front(),
                trim(result.errors));
  return std::string(trim(result.output));
}

std::string commit_of(const std::string& revision) {
  std::string remote = "refs/remotes/origin/" + revision;
  if (revision != "HEAD" && git({"show-ref", "--verify", "--quiet", remote}).succeeded()) return remote;
  if (git({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"}).succeeded()) return revision;
  std::vector<std::string> fetch{"fetch", "--no-tags", "--end-of-options", "origin", revision};
  if (demand({"rev-parse", "--is-shallow-repository"}) == "true")
    fetch.insert(fetch.begin() + 1, "--depth=1");
  demand(fetch);
  return demand({"rev-parse", "FETCH_HEAD"});
}

}  // namespace

// The folder has the same name, which an application may show.
Worktree::Worktree(const std::string& revision)
    : original_(demand({"rev-parse", "--show-toplevel"})), root_(scratch_.path() / original_.filename()) {
  demand({"worktree", "add", "--detach", "--end-of-options", root_, commit_of(revision)});
  if (exists(root_ / ".gitmodules")) demand({"submodule", "update", "--init", "--recursive"}, root_);
}

Worktree::~Worktree() { git({"worktree", "remove", "--force", "--force", root_}, original_); }

fs::path Worktree::counterpart(const fs::path& path) const {
  const fs::path whole = weakly_canonical(absolute(path));
  return is_inside(whole, original_) ? root_ / whole.lexically_relative(original_) : whole;
}

}  // namespace dart
