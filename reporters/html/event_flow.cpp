#include "reporters/html/event_flow.h"

#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/html/flow_circle.h"
#include "reporters/html/flow_grid.h"

namespace dart {
namespace {

constexpr std::size_t most_events = 1000;
// Beyond these, arrows are a tangle.
constexpr std::size_t most_nodes = 12;
constexpr std::size_t most_arrows = 50;

void write_graph(Page& page, const Site& site, const FlowGraph& graph) {
  Tally edges;
  for (const auto& outcome : graph.edges) {
    if (outcome) edges.add(*outcome);
  }
  page.open("figure", {{"class", "card"}}).leaf("figcaption", "Event-flow graph");
  if (graph.events.size() <= most_nodes && edges.total() <= most_arrows) {
    page.note("An arrow leads to each event that can follow.");
    write_flow_circle(page, site, graph);
  } else {
    page.note("A square is filled where the event of its column can follow the event of its row.");
    write_flow_grid(page, site, graph);
  }
  page.open("p", {{"class", "key"}});
  for (const auto& [outcome, count] : edges.counts()) {
    page.leaf("span",
              counted(count, "edge") + " " +
                  std::string(outcome == TestOutcome::unrun ? "not taken" : name_of(outcome)),
              {{"class", name_of(outcome)}});
  }
  page.close(2);
}

void write_event_table(Page& page, const Site& site, const std::vector<Event>& events) {
  page.section("events", "Events").table({"", "Event", "Class", "Performed", "Worst result"}, "events");
  std::size_t number = 0;
  for (const Event event : events) {
    const EventResult result = site.result_of(event);
    page.open("tr")
        .leaf("td", std::to_string(++number))
        .open("td")
        .leaf("code", site.describe(event))
        .close();
    page.leaf("td", name_of(site.trace.gui.find(event)->kind))
        .leaf("td", with_commas(result.performed))
        .open("td");
    page.badge(name_of(result.worst), result.worst).close(2);
  }
  page.close(2);
}

}  // namespace

void write_flow_pages(const Site& site) {
  const auto graphs = flow_graphs(site, most_events);
  for (const ComponentView& component : site.components) {
    const FlowGraph& graph = graphs[component.number - 1];
    Page page(site, page_file(PageKind::flow, component.number), component.name);
    page.leaf("h1", cell_text(component.name)).open("p", {{"class", "note"}});
    if (!component.window.title.empty()) page.text(quote(cell_text(component.window.title)) + " · ");
    page.text(counted(component.events.size(), "event") + " · ");
    page.leaf("a", counted(component.tests.size(), "test"),
              {{"href", page.href(page_file(PageKind::tests, component.number))}});
    page.close();
    if (!graph.events.empty()) {
      write_graph(page, site, graph);
      write_event_table(page, site, graph.events);
    }
    page.note_left_out(component.events.size(), most_events, "events.xml").finish();
  }
}

}  // namespace dart
