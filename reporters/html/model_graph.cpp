
#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <optional>
#include <ranges>

#include "engine/suite/prediction.h"
#include "engine/support/names.h"
#include "engine/support/text.h"
#include "reporters/common/wording.h"
#include "reporters/html/arrows.h"
#include "reporters/html/model.h"

namespace dart {
namespace {

constexpr std::size_t most_in_circle = 30;
constexpr std::size_t most_labelled = 30;
constexpr double graph_width = 1080;

// The arrows from one node to another, drawn as one.
struct Bundle {
  std::map<std::string, TestOutcome> stimuli;

  [[nodiscard]] TestOutcome colour() const {
    const auto [best, worst] = std::ranges::minmax(std::views::values(stimuli));
    return best == TestOutcome::unrun && worst != TestOutcome::unrun ? std::max(worst, TestOutcome::tolerated)
                                                                     : worst;
  }
};

struct Vertex {
  std::string name;
  std::size_t depth = 0;
  std::vector<std::size_t> children;  // those that are first reached from it
  TestOutcome colour = TestOutcome::unrun;
  Point place;
  Point direction{0, 1};  // of its loop, and in a circle of its label
};

class Picture {
 public:
  explicit Picture(const Site& site) : site_(site), outline_(*site.trace.suite.model) {
    // The arrows are in the order of a breadth-first search.
    for (const auto& [from, to, stimulus] : outline_.arrows) {
      const std::optional<std::size_t> source =
          from.empty() ? std::nullopt : std::optional(number_of(from, {}));
      const std::size_t target = number_of(to, source);
      if (source) bundles_[{*source, target}].stimuli[stimulus] = TestOutcome::unrun;
    }
    colour_steps();
  }

  void write(Page& page) {
    const bool is_small = vertices_.size() <= most_in_circle;
    const Point size = is_small ? lay_out_circle() : lay_out_tree();
    const double radius = is_small ? 13 : 5;
    page.open("div", {{"class", is_small ? "card" : "card large"}});
    page.open(
        "svg",
        {{"class", "circle"}, {"width", std::lround(size.real())}, {"height", std::lround(size.imag())}});
    for (const auto& [ends, bundle] : bundles_) {
      const Vertex& from = vertices_[ends.first];
      const Vertex& to = vertices_[ends.second];
      const std::string path =
          &from == &to ? loop(from.place, from.direction, radius) : arrow(from.place, to.place, radius);
      page.open("path", {{"class", name_of(bundle.colour())}, {"d", path}});
      page.leaf("title", cell_text(names_in(bundle))).close();
    }
    if (is_small && bundles_.size() <= most_labelled) write_arrow_labels(page);
    for (const Vertex& vertex : vertices_) write_vertex(page, vertex, radius, is_small);
    page.close(2);
  }

 private:
  std::size_t number_of(const std::string& name, std::optional<std::size_t> parent) {
    const auto [entry, is_new] = numbers_.try_emplace(name, vertices_.size());
    if (is_new) vertices_.push_back({name, parent ? vertices_[*parent].depth + 1 : 0});
    if (is_new && parent) vertices_[*parent].children.push_back(entry->second);
    return entry->second;
  }

  [[nodiscard]] Values drawn_part(const Values& state, const Values& changes) const {
    Values part = state;
    for (const std::string& variable : outline_.drawn) {
      if (const auto change = changes.find(variable); change != changes.end())
        part[variable] = change->second;
    }
    return part;
  }

  void colour_steps() {
    const Suite& suite = site_.trace.suite;
    std::vector<std::pair<StepIndex, Values>> waiting;
    for (const StepIndex start : suite[Suite::root].children) waiting.emplace_back(start, Values());
    while (!waiting.empty()) {
      const auto [step, before] = std::move(waiting.back());
      waiting.pop_back();
      const Prediction& prediction = *suite[step].prediction;
      const TestOutcome outcome = site_.is_plan ? TestOutcome::recorded : outcome_of(site_.report, step);
      for (std::uint32_t index = 0; const AllowedOutcome& allowed : *prediction.allowed) {
        const Values after = drawn_part(before, allowed.changes);
        const bool has_happened = std::ranges::count(prediction.happened, index++) > 0;
        if (outcome == TestOutcome::passed ? has_happened : outcome != TestOutcome::blocked)
          colour_step(step, before, after, outcome);
        for (const StepIndex child : suite[step].children) {
          if (outcome_followed_by(suite[child].event) == allowed.name) waiting.emplace_back(child, after);
        }
      }
    }
  }

  void colour_step(StepIndex step, const Values& before, const Values& after, TestOutcome outcome) {
    const auto from = numbers_.find(outline_.node_name(before));
    const auto to = numbers_.find(outline_.node_name(after));
    if (to == numbers_.end()) return;
    const Event event = site_.trace.suite[step].event;
    if (outcome <= TestOutcome::recorded || event.verb() == Verb::start)
      vertices_[to->second].colour = std::max(vertices_[to->second].colour, outcome);
    if (from == numbers_.end() || event.verb() == Verb::start) return;
    TestOutcome& colour = bundles_[{from->second, to->second}].stimuli[outline_.arrow_name(event)];
    colour = std::max(colour, outcome);
  }

  Point lay_out_circle() {
    const double radius = std::clamp(36.0 * static_cast<double>(vertices_.size()), 140.0, 265.0);
    const Point centre(graph_width / 2, radius + 80);
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
      vertices_[index].direction = outward(index, vertices_.size());
      vertices_[index].place = centre + vertices_[index].direction * radius;
    }
    return centre * 2.0;
  }

  // The tree of shortest ways from the start, growing to the right, with a row for each leaf.
  Point lay_out_tree() {
    constexpr double column_width = 150;
    constexpr double row_height = 28;
    std::vector<std::size_t> waiting;
    for (std::size_t index = vertices_.size(); index-- > 0;) {
      if (vertices_[index].depth == 0) waiting.push_back(index);
    }
    Point size(0, row_height);
    while (!waiting.empty()) {
      Vertex& vertex = vertices_[waiting.back()];
      waiting.pop_back();
      vertex.place = {column_width * (static_cast<double>(vertex.depth) + 0.5), size.imag()};
      size = {std::max(size.real(), vertex.place.real() + column_width / 2),
              size.imag() + (vertex.children.empty() ? row_height : 0)};
      waiting.insert(waiting.end(), vertex.children.rbegin(), vertex.children.rend());
    }
    return size;
  }

  static std::string names_in(const Bundle& bundle) {
    std::string names;
    for (const auto& [name, outcome] : bundle.stimuli) names.append(names.empty() ? "" : ", ").append(name);
    return names;
  }

  static void write_text(Page& page, std::string_view text, Point place, std::string_view style,
                         std::string_view anchor) {
    page.leaf("text", text,
              {{"class", style},
               {"x", std::lround(place.real())},
               {"y", std::lround(place.imag()) + 4},
               {"text-anchor", anchor}});
  }

  static std::string_view anchor_for(const Vertex& vertex) {
    return std::abs(vertex.direction.real()) < 0.1 ? "middle" : vertex.direction.real() < 0 ? "end" : "start";
  }

  static Point label_place(const Vertex& vertex) { return vertex.place + vertex.direction * 48.0; }

  // The first place along the arrow that is clear of the labels so far.
  static Point clear_place(Point from, Point to, const std::vector<Point>& taken) {
    for (const double share : {0.35, 0.5, 0.22, 0.65, 0.78}) {
      const Point place = along_arrow(from, to, share);
      const auto is_in_the_way = [&](Point other) {
        return std::abs((other - place).real()) < 110 && std::abs((other - place).imag()) < 14;
      };
      if (std::ranges::none_of(taken, is_in_the_way)) return place;
    }
    return along_arrow(from, to, 0.5);
  }

  void write_arrow_labels(Page& page) const {
    std::vector<Point> taken;
    for (const auto& [ends, bundle] : bundles_) {
      const Vertex& from = vertices_[ends.first];
      const bool is_loop = ends.first == ends.second;
      taken.push_back(is_loop ? label_place(from) + Point(0, from.direction.imag() < -0.1 ? -15 : 15)
                              : clear_place(from.place, vertices_[ends.second].place, taken));
      write_text(page, label_text(names_in(bundle), is_loop ? 32 : 26), taken.back(),
                 std::format("arrow {}", name_of(bundle.colour())), is_loop ? anchor_for(from) : "middle");
    }
  }

  static void write_vertex(Page& page, const Vertex& vertex, double radius, bool in_circle) {
    page.open("g", {{"class", name_of(vertex.colour)}}).leaf("title", cell_text(vertex.name));
    page.childless("circle", {{"class", vertex.depth == 0 ? "first" : ""},
                              {"cx", std::lround(vertex.place.real())},
                              {"cy", std::lround(vertex.place.imag())},
                              {"r", std::lround(radius)}});
    if (in_circle) {
      write_text(page, one_line(vertex.name, 32), label_place(vertex), "", anchor_for(vertex));
    } else {
      write_text(page, one_line(vertex.name, 20), vertex.place - Point(0, 12), "arrow", "middle");
    }
    page.close();
  }

  const Site& site_;
  const ModelOutline& outline_;
  std::vector<Vertex> vertices_;
  std::map<std::string, std::size_t> numbers_;
  std::map<std::pair<std::size_t, std::size_t>, Bundle> bundles_;
};

}  // namespace

void write_model_graph(Page& page, const Site& site) {
  const ModelOutline& outline = *site.trace.suite.model;
  page.section("graph", "Graph");
  if (outline.arrows.empty()) {
    page.note("The model has too many kinds of transition to draw.").close();
    return;
  }
  if (!outline.drawn.empty()) {
    page.note(one_line(std::format("A node is all the states with those values of: {}.",
                                   join(outline.drawn, ", "))) +
              " Tests start at a thick ring. Point at an arrow for its stimuli.");
  }
  page.open("p", {{"class", "key"}});
  page.leaf("span", site.is_plan ? "planned" : "passed", {{"class", site.is_plan ? "recorded" : "passed"}});
  if (!site.is_plan) page.leaf("span", "failed", {{"class", "failed"}});
  page.leaf("span", "only some of its stimuli taken", {{"class", "tolerated"}});
  page.leaf("span", "not taken", {{"class", "unrun"}}).close();
  Picture(site).write(page);
  page.close();
}

}  // namespace dart
