#include "platform/coverage/coverage_settings.h"

#include "engine/support/error.h"

namespace dart {

CoverageSettings with_canonical_paths(CoverageSettings settings) {
  settings.project = canonical(settings.project);
  if (settings.build) settings.build = weakly_canonical(settings.project / *settings.build);
  for (std::filesystem::path& source : settings.sources) {
    source = weakly_canonical(settings.project / source);
    if (!exists(source))
      throw Error("coverage.sources has {}, which does not exist: correct it", source.string());
  }
  return settings;
}

}  // namespace dart
