#include "reporters/html/html_report.h"

#include "engine/support/files.h"
#include "reporters/html/causes.h"
#include "reporters/html/code.h"
#include "reporters/html/event_flow.h"
#include "reporters/html/first_page.h"
#include "reporters/html/test_tree.h"

namespace dart {
namespace {

constexpr unsigned char stylesheet[] = {
#embed "style.css"
};

}  // namespace

void write_html(const Report& report) {
  const Site site(report);
  write_file(report.out / stylesheet_file, {reinterpret_cast<const char*>(stylesheet), sizeof stylesheet});
  remove_numbered_pages(report.out);
  write_cause_pages(site);
  if (!site.trace.suite.model) {
    write_flow_pages(site);
    write_test_pages(site);
  }
  write_first_page(site, write_code_pages(site));
}

}  // namespace dart
