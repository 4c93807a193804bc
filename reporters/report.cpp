#include "reporters/report.h"

#include "reporters/html/html_report.h"
#include "reporters/xml/events.h"
#include "reporters/xml/junit.h"

namespace dart {

void write_reports(const Report& report) {
  write_junit(report);
  write_events(report);
  write_html(report);
}

}  // namespace dart
