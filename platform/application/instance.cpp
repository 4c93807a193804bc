#include "platform/application/instance.h"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include <cmath>
#include "engine/gui/verbs.h"
#include "engine/run/slow_subjects.h"
#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/application/environment.h"
#include "platform/application/saved_documents.h"
#include "platform/application/step_effects.h"
#include "platform/application/toolkit_detection.h"
#include "platform/display/screenshot.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

// A splash screen may be a plain window, which the application replaces when a timer fires.
constexpr auto time_to_start = 10s;
constexpr auto time_to_restart = 5s;
// Each takes memory, and some of the X server's descriptors.
constexpr std::size_t most_points = 32;

// Caches, and what toolkits remember of their own dialogs, say nothing about the application.
constexpr auto toolkit_files =
    std::to_array<std::string_view>({".cache/", ".config/QtProject.conf", ".config/gtk-", ".config/dconf/",
                                     ".local/share/recently-used.xbel", ".java/"});

// Its profile is named after the application, and has hundreds of files that it writes when it likes.
constexpr auto chromium_files = std::to_array<std::string_view>({".config/", ".pki/", ".local/share/pki/"});

SandboxPolicy policy_for(const Workspace& workspace, const Services& services) {
  SandboxPolicy policy = workspace.sandbox_policy();
  policy.writable.push_back(services.folder());
  return policy;
}

Normaliser normaliser_for(const LaunchPlan& plan, const Workspace& workspace, const Services& services) {
  std::vector<std::pair<std::string, std::string>> literals;
  for (const auto& [name, value] : plan.secrets) literals.emplace_back(value, "${" + name + "}");
  literals.append_range(plan.dotenv_secrets);
  for (const auto& [name, value] : services.variables()) {
    if (name.ends_with(".port")) literals.emplace_back(':' + value, ":${" + name + "}");
  }
  std::ranges::copy(workspace.local_paths(), std::back_inserter(literals));
  return {std::move(literals), plan.oracle.replace};
}

}  // namespace

Instance::Instance(const LaunchPlan& plan, CounterMap& counters)
    : plan_(plan),
      counters_(counters),
      workspace_(plan),
      services_(plan, workspace_.root() / "services"),
      files_(workspace_.changeable()),
      listener_(listen_at(workspace_.link().string() + protocol::probe_socket)),
      enclosure_(policy_for(workspace_, services_)),
      normaliser_(normaliser_for(plan, workspace_, services_)) {
  if (plan.settings.session_bus) bus_.emplace(workspace_.sandbox_policy(), workspace_.link());
  // Each start gets the X server in its initial state: from a snapshot, or else by restarting it.
  start_desktop();
  can_restore_desktop_ = desktop_->server.save_initial_state();
  if (!can_restore_desktop_) plan.snapshots->disable("the X server failed the snapshot self-test");
}

void Instance::start_desktop() {
  desktop_.emplace(workspace_.link(), workspace_.fixed() / "display-hook.so",
                   DisplayOptions{plan_.visible, plan_.opengl}, foreign_text);
}

void Instance::stop() {
  enclosure_.end_all();
  view_.reset();
  probe_.reset();
  points_.clear();
  files_were_put_back_ = false;
  can_restore_desktop_ ? desktop_->server.return_to(0) : start_desktop();
  while (accept_from(listener_)) {
  }
  discard_step_reports();
}

void Instance::discard_step_reports() {
  output_.take();
  fs::remove_all(workspace_.link().string() + protocol::fault_file);
  workspace_.board().cpu_nanoseconds = 0;
  workspace_.board().longest_sleep = 0;
}

void Instance::start_afresh() {
  stop();
  files_.roll_back(0);
  workspace_.furnish(scenario_);
  files_.catch_up();
  services_.prepare();
  protocol::Board& board = workspace_.board();
  board.restart_count = 0;
  board.clock_at_start = 0;
  board.file_version_count = 0;
  board.furnished_time =
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  launch();
}

void Instance::launch() {
  const ApplicationSettings& settings = plan_.settings;
  workspace_.board().claimed = false;
  workspace_.board().started_size = 0;
  workspace_.board().segment_count = 0;
  plan_.route->prepare(workspace_.board());

  Command command{{plan_.program},
                  application_environment(plan_, workspace_),
                  workspace_.to_application_path(workspace_.work())};
  for (const auto& arguments :
       {std::span(settings.command).subspan(1), std::span(std::as_const(scenario_).arguments)}) {
    for (const std::string& argument : arguments) {
      command.arguments.push_back(workspace_.argument_for(substitute(argument, services_.variables())));
    }
  }
  for (auto& [name, value] : command.environment) value = substitute(value, services_.variables());
  if (bus_) command.environment["DBUS_SESSION_BUS_ADDRESS"] = bus_->restart();
  enclosure_.start(command, output_.writing_end());

  const auto step_timeout = plan_.debugged ? std::chrono::milliseconds(24h) : settings.step_timeout;
  probe_.emplace(ProbeSession::Surroundings{enclosure_, listener_, output_, counters_, settings.project,
                                            step_timeout, settings.step_megabytes});
  const bool hidden = plan_.oracle.record == Level::complete;
  view_.emplace(View::Parts{*probe_,
                            *desktop_,
                            counters_,
                            {normaliser_, renames_, hidden, plan_.oracle.corrections},
                            {hidden, plan_.oracle.geometry, plan_.oracle.colours}});
}

std::string Instance::await_first_window() {
  protocol::Board& board = workspace_.board();
  const auto is_on_wrong_route = [&] {
    return plan_.route->reconsider(board, desktop_->windows.has_window());
  };
  const auto is_unreadable = [&] {
    if (!desktop_->windows.has_window()) board.signs.silences = 0;
    // The first may have begun before the window showed.
    return board.signs.silences >= 2;
  };
  while (!probe_->await_window(std::chrono::steady_clock::now() + plan_.settings.start_timeout, [&] {
    return is_on_wrong_route() || is_unreadable();
  }) || is_on_wrong_route()) {
    if (!is_on_wrong_route()) {
      return is_unreadable()
                 ? why_unreadable(plan_)
                 : std::format(
                       "showed no window that dart-ci can read within {:g}s (application.timeouts.start)",
                       std::chrono::duration<double>(plan_.settings.start_timeout).count());
    }
    start_afresh();
  }
  plan_.route->confirm();
  toolkit_ = probe_->toolkit();
  view_->settle(0s);
  // The first key has the toolkit read the whole keymap. Here that is done once, and not in every copy.
  static_cast<void>(desktop_->keyboard.press("Shift"));
  view_->settle(time_to_start);
  return {};
}

Outcome Instance::start(Event scenario, const Conditions& conditions) {
  renames_ = conditions.renames;
  workspace_.use_fixed_paths(!conditions.has_random_paths);
  workspace_.board().paint = conditions.pictures || plan_.visible;
  const auto found = plan_.settings.scenarios.find(scenario.widget());
  if (found == plan_.settings.scenarios.end() && scenario.widget() != default_scenario) {
    return {.obstacle = std::format("the scenario {} is no longer in the configuration", scenario.widget())};
  }
  scenario_ = found == plan_.settings.scenarios.end() ? Scenario{} : found->second;
  start_afresh();
  Outcome outcome = observe(scenario, [&] {
    if (const std::string instead = await_first_window(); !instead.empty())
      fail_to_start(instead, output_.take().end);
    view_->read(scenario);
    for (const Event step : scenario_.steps) set_up_with(step);
  });
  start_cpu_seconds_ = outcome.cpu_seconds;
  if (!outcome.obstacle.empty()) {
    throw Error("the scenario {} cannot be set up: {}. Correct its steps", scenario.widget(),
                outcome.obstacle);
  }
  if (outcome.has_fatal_fault()) return outcome;
  if (!outcome.goes_on()) {
    const auto exit = std::ranges::find(outcome.effects, Effect::Kind::exit, &Effect::kind);
    fail_to_start(std::format("exited with status {} as it started", exit->text), outcome.output);
  }
  if (outcome.state.empty()) fail_to_start("closed its window as it started", outcome.output);
  const auto is_content = [](const WidgetPtr& widget) { return !is_window(widget->role); };
  if (workspace_.board().through_at_spi && std::ranges::none_of(outcome.state, is_content))
    fail_to_start(why_unreadable(plan_), outcome.output);
  return outcome;
}

void Instance::set_up_with(Event step) {
  try {
    act(Event(step.verb(), resolve_path(view_->state(), step.widget()), step.argument()));
  } catch (const ApplicationEnded& ended) {
    if (step.verb() != Verb::restart || ended.fault || ended.status != 0) throw;
    relaunch();
  }
}

void Instance::relaunch() {
  stop();
  protocol::Board& board = workspace_.board();
  ++board.restart_count;
  board.clock_at_start = board.clock_at_last_step + std::chrono::nanoseconds(time_to_restart).count();
  launch();
  if (!await_first_window().empty()) throw Obstacle{"it showed no window when it was started again"};
  view_->read(Event(Verb::start, default_scenario));
}

Outcome Instance::start_again(Outcome closing) {
  Outcome outcome = observe(Event(Verb::start, default_scenario), [&] { relaunch(); });
  if (!outcome.fault) outcome.fault = std::move(closing.fault);
  std::erase_if(closing.effects, [](const Effect& effect) { return effect.kind == Effect::Kind::exit; });
  outcome.effects.insert(outcome.effects.begin(), closing.effects.begin(), closing.effects.end());
  outcome.hits.insert(outcome.hits.begin(), closing.hits.begin(), closing.hits.end());
  return outcome;
}

std::string_view Instance::slowness() const {
  // A JVM loads and interprets again, after each snapshot, whatever a test is the first to use.
  return plan_.route->is_always_cold() ? no_snapshots : toolkit_.starts_with("Swing") ? slow_snapshots : "";
}

void Instance::fail_to_start(std::string_view what, const std::string& output) const {
  throw Error("{} {}. `dart-ci doctor` checks the usual causes.{}{}", plan_.program.filename().string(), what,
              output.empty() ? "" : " It printed:\n", normaliser_.scrub(output));
}

void Instance::act(Event event) {
  view_->take_missed_press();
  Hands(*view_, *desktop_, workspace_.board(), workspace_.to_application_path(workspace_.home()))
      .perform(event, substitute(event.argument(), plan_.secrets));
  view_->read(event);
  if (view_->take_missed_press() && plan_.checks_presses)
    throw Obstacle{event.widget() + " did not receive the click"};
}

Outcome Instance::perform(Event event) {
  return observe(event, [&] { act(event); });
}

template <typename Action>
Outcome Instance::observe(Event event, Action action) {
  protocol::Board& board = workspace_.board();
  protocol::IdleTimeouts default_timeouts;
  default_timeouts.fill(board.step_timeout / 2);
  const protocol::IdleTimeouts timeouts = board.idle_timeouts =
      plan_.idle_timeouts->get_timeouts(event, default_timeouts);

  Outcome outcome;
  CodeHits last_hits;
  try {
    action();
    outcome.state = view_->state();
  } catch (const Obstacle& obstacle) {
    outcome.obstacle = obstacle.reason;
  } catch (ApplicationEnded& ended) {
    // If the display has gone, that is why, and this throws.
    static_cast<void>(desktop_->server.connection().sync());
    outcome.fault = std::move(ended.fault);
    last_hits = std::move(ended.hits);
    if (!outcome.fault) outcome.effects.push_back({Effect::Kind::exit, std::to_string(ended.status)});
  }
  workspace_.check_free_space();
  outcome.hits = view_->take_hits();
  std::ranges::copy(last_hits, std::back_inserter(outcome.hits));
  if (board.idle_timeouts != timeouts) plan_.idle_timeouts->set_timeouts(event, board.idle_timeouts);
  add_diagnostics(output_.take(), workspace_, plan_, normaliser_, outcome);
  add_measurements(board,
                   plan_.instant_events.contains(event) ? std::max(1.0, 2 * start_cpu_seconds_) : INFINITY,
                   outcome);
  add_effects(outcome);
  return outcome;
}

void Instance::add_effects(Outcome& outcome) {
  const auto add = [&](Effect::Kind kind, std::string_view text) {
    outcome.effects.push_back({kind, normaliser_.value(text, {})});
  };
  for (const auto& [file, removed] : files_.catch_up()) {
    const std::string in_home = file.lexically_relative(workspace_.home());
    const bool is_lasting = !in_home.starts_with("../") || in_home.starts_with("../work/");
    const auto is_in = [&](std::string_view start) { return in_home.starts_with(start); };
    const bool is_of_toolkit =
        std::ranges::any_of(toolkit_files, is_in) ||
        (workspace_.board().signs.chromium && std::ranges::any_of(chromium_files, is_in));
    if (is_lasting && !is_of_toolkit) {
      add(removed ? Effect::Kind::removed : Effect::Kind::wrote, file.native());
    }
    if (const auto content = saved_document(workspace_.home(), file, plan_.settings)) {
      outcome.effects.push_back(
          {Effect::Kind::saved,
           normaliser_.value(file.filename().string() + ": " + *content, view_->versions())});
    }
  }
  protocol::Board& board = workspace_.board();
  const std::size_t size = std::min<std::size_t>(board.started_size.exchange(0), board.started.size());
  for (const std::string_view program : split({board.started.data(), size}, '\0'))
    add(Effect::Kind::started, program);
}

Outcome Instance::lend(const std::function<void(View&, Desktop&)>& use) {
  return observe({}, [&] { use(*view_, *desktop_); });
}

bool Instance::photograph(const fs::path& file, Event next) {
  std::optional<Rectangle> mark;
  try {
    const Widget* widget = view_->state().find(next.widget());
    // Only what is in view is marked: bringing it there is part of the step.
    const bool in_view = widget != nullptr && !is_window(widget->role) && next.verb() != Verb::key;
    const protocol::Place place = in_view ? view_->locate(*widget) : protocol::Place{};
    if (place.window != 0)
      mark = desktop_->windows.bring_on_screen(place.window, {place.x, place.y, place.width, place.height});
  } catch (const ApplicationEnded&) {
    return false;
  }
  save_screenshot(desktop_->server.connection(), desktop_->windows.used_area(), mark, file);
  return true;
}

std::expected<void, Instance::SaveFailure> Instance::save() {
  const auto refuse = [](std::string reason) { return std::unexpected(SaveFailure{std::move(reason)}); };
  SnapshotSupport& support = *plan_.snapshots;
  if (!plan_.settings.services.empty()) return refuse("a service holds some of its state");
  if (std::string reason = support.get_failure_reason(); !reason.empty()) return refuse(std::move(reason));
  if (points_.size() == most_points) return refuse("its tests branch too often");

  const bool with_self_test = !support.is_verified();
  try {
    const int point = static_cast<int>(points_.size()) + 1;
    if (std::string reason = probe_->save(point, with_self_test); !reason.empty())
      return refuse(std::move(reason));
  } catch (const ApplicationEnded& ended) {
    const std::string reason =
        std::format("{}{}", with_self_test ? "the snapshot self-test failed" : "it ended during a snapshot",
                    ended.fault ? std::format(" ({})", ended.fault->summary) : "");
    if (with_self_test) support.disable(reason);
    discard_step_reports();
    return std::unexpected(SaveFailure{reason, true});
  }
  support.set_verified();
  if (!desktop_->server.save()) throw Error("the private X server has no room for a snapshot: pass --cold");
  points_.push_back({view_->scene(), files_.mark()});
  return {};
}

std::size_t Instance::return_to(std::size_t point) {
  try {
    points_.resize(probe_->leave_for(static_cast<int>(point)));
    desktop_->server.return_to(points_.size());
    // Descriptors that were saved before any file was put back still lead to the old files.
    files_were_put_back_ = files_.roll_back(points_.back().files) || files_were_put_back_;
    view_->return_to(points_.back().scene);
    if (probe_->restore(files_were_put_back_)) return points_.size();
  } catch (const ApplicationEnded&) {
    // It has to be started again.
  }
  return 0;
}

}  // namespace dart
