#pragma once

#include <map>
#include <string>

#include "reporters/html/page.h"

namespace dart {

// The page of each source file that could be read, by its path.
using SourcePages = std::map<std::string, std::string>;

// Annotates the sources with the counts in coverage.info, and lists them all if the first page cannot.
SourcePages write_code_pages(const Site& site);

// The section of the first page.
void write_code_coverage(Page& page, const Site& site, const SourcePages& sources);

}  // namespace dart
