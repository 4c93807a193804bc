#include "dart-ci/project.h"

#include <algorithm>
#include <cctype>

#include "engine/documents/baseline_folder.h"
#include "engine/documents/trace_document.h"
#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/process/scratch_folder.h"

namespace dart {

std::filesystem::path find_configuration_file(const Options& options) {
  if (options.config) return *options.config;
  const std::filesystem::path usual = default_configuration;
  const std::filesystem::path other = std::filesystem::path(usual).replace_extension("yaml");
  if (exists(usual) && exists(other))
    throw Error("there is both {} and {}: remove one, or choose with --config", usual.string(),
                other.string());
  return exists(other) ? other : usual;
}

Configuration configuration_for(const Options& options) {
  const std::filesystem::path file = find_configuration_file(options);
  Configuration configuration = options.config || exists(file)
                                    ? load_configuration(file)
                                    : configuration_without_file(std::filesystem::current_path());
  if (!options.command.empty()) configuration.application.command = options.command;
  return configuration;
}

std::optional<StoredBaseline> load_baseline(const Options& options) {
  const Documents documents = load_documents(options.baseline);
  if (documents.empty()) return std::nullopt;
  return StoredBaseline{read_baseline(documents, options.baseline), digest_of(documents)};
}

void store_baseline(const Options& options, const Documents& documents) try {
  create_directories(options.baseline);
  const ScratchFolder scratch(canonical(options.baseline).parent_path() / ".dart-ci-XXXXXX");
  store_documents(options.baseline, documents, scratch.path());
} catch (const std::filesystem::filesystem_error& error) {
  throw Error("cannot write {}: {}. The baseline is unchanged: make room there, or choose another --baseline",
              options.baseline.string(), error.code().message());
}

Trace load_trace(const Options& options) {
  const std::filesystem::path file = options.out / "trace.xml";
  if (!exists(file))
    throw Error("there is no {}: do `dart-ci run` first, or give that run's --out", file.string());
  return read_trace_document(file);
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char character) {
    return std::isalnum(character) != 0 ||
           std::string_view("/._-=+:,@").find(static_cast<char>(character)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = word;
  replace_all(quoted, "'", R"('\'')");
  return '\'' + quoted + '\'';
}

}  // namespace dart
