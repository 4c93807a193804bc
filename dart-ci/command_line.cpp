#include "dart-ci/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <format>
#include <span>

#include "dart-ci/commands/commands.h"
#include "dart-ci/commands/model_commands.h"
#include "dart-ci/configuration/duration.h"
#include "dart-ci/job_inputs.h"
#include "dart-ci/mail.h"
#include "dart-ci/shards.h"
#include "dart-ci/usage_reader.h"
#include "engine/support/error.h"
#include "engine/support/names.h"

namespace dart {
namespace {

constexpr const char* overview =
    R"(Explores a Linux desktop application, generates GUI tests for it, and runs them.

  dart-ci run -- build/app    the first time: records dart-baseline/, which you commit
  dart-ci run -- build/app    on every later build: compares, and writes dart-out/
  dart-ci approve             accepts the last run's differences into the baseline
)";

constexpr const char* statuses = R"(Exit status: 0 passed; 1 a crash, hang or difference; 2 could not test.
`dart-ci COMMAND --help` lists a command's options.)";

constexpr const char* about_command =
    "The application's command follows `--`. Without one, application.command in the configuration is used.";

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "dart-ci " DART_CI_VERSION);
    app_.footer(statuses);
    app_.require_subcommand(0, 1);
    app_.fallthrough();
    add_shared_options();
    add_main_commands();
    add_ci_commands();
    add_spy();
    add_stages();
    add_package_commands();
  }

  Status run(std::span<char*> arguments) {
    const auto dashes = std::ranges::find(arguments, std::string_view("--"));
    if (dashes != arguments.end()) options_.command.assign(dashes + 1, arguments.end());
    try {
      app_.parse(static_cast<int>(dashes - arguments.begin()), arguments.data());
    } catch (const CLI::ExtrasError& error) {
      remove_stale_shard({arguments.begin(), dashes});
      throw Error("{}. The application's command goes after `--`; `dart-ci --help` lists the commands",
                  error.what());
    } catch (const CLI::ParseError& error) {
      if (app_.exit(error) == 0) return Status::passed;
      remove_stale_shard({arguments.begin(), dashes});
      return Status::could_not_test;
    }
    if (weakly_canonical(absolute(options_.out / "gui.xml")) ==
        weakly_canonical(absolute(options_.baseline / "gui.xml")))
      throw Error("--out and --baseline are both {}: give them separate folders", options_.out.string());
    if (chosen_ == commands::run || chosen_ == commands::job || chosen_ == commands::merge)
      return mailing_errors(chosen_, options_);
    if (chosen_ != nullptr) return chosen_(options_);
    std::cerr << app_.help();
    return Status::could_not_test;
  }

  Options parse(std::vector<std::string> arguments) && {
    const auto dashes = std::ranges::find(arguments, "--");
    if (dashes != arguments.end()) options_.command.assign(dashes + 1, arguments.end());
    app_.parse(std::vector(std::make_reverse_iterator(dashes), arguments.rend()));
    return std::move(options_);
  }

  [[nodiscard]] Usage usage() const { return usage_of(app_); }

 private:
  using Command = Status (*)(const Options&);

  CLI::App& add(const char* name, Command command, const char* description) {
    return *app_.add_subcommand(name, description)->callback([this, command] { chosen_ = command; });
  }

  CLI::App& add_with_application(const char* name, Command command, const char* description) {
    return *add(name, command, description).footer(std::string(about_command) + "\n" + about_shared());
  }

  static std::string about_shared() {
    return "Also: --config FILE, --baseline DIR, --out DIR, --jobs N. See `dart-ci --help`.";
  }

  void add_shared_options() {
    app_.add_option("--config", options_.config, "The configuration (default: dart-ci.yml, if there is one)")
        ->type_name("FILE");
    app_.add_option("--baseline", options_.baseline, "The recorded tests (default: dart-baseline)")
        ->type_name("DIR");
    app_.add_option("--out", options_.out, "Where reports go (default: dart-out)")->type_name("DIR");
    app_.add_option("--jobs,-j", options_.jobs,
                    "How many applications run at once (default: the cores available)")
        ->check(CLI::Range(1, 256).description(""))
        ->type_name("N");
  }

  // `read` throws an Error if the text is wrong.
  static CLI::Option& add_parsed(CLI::App& command, const char* name, const char* type,
                                 const char* description,
                                 const std::function<void(const std::string&)>& read) {
    const auto read_all = [read, name](const CLI::results_t& texts) {
      try {
        std::ranges::for_each(texts, read);
      } catch (const Error& error) {
        throw CLI::ValidationError(name, error.what());
      }
      return true;
    };
    return *command.add_option(name, read_all, description)->type_name(type);
  }

  static void add_duration(CLI::App& command, const char* name, std::chrono::milliseconds& duration,
                           const char* description) {
    add_parsed(command, name, "DURATION", description,
               [&duration](const std::string& text) { duration = parse_duration(text); });
  }

  template <typename Enum>
  static void add_choice(CLI::App& command, const char* name, Enum& choice, const char* description) {
    const auto names = names_of(choice);
    command
        .add_option_function<std::string>(
            name, [&choice](const std::string& word) { choice = *named<Enum>(word); }, description)
        ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())));
  }

  void add_fail_on(CLI::App& command) {
    add_choice(command, "--fail-on", options_.fail_on,
               "What fails the run: only crashes and hangs, differences too (default), or even flaky ones");
    add_parsed(command, "--min-line-coverage", "PERCENT", "Fail if the tests cover less of the code's lines",
               [this](const std::string& text) { options_.gates.require_lines(text); });
    add_parsed(command, "--min-event-coverage", "PERCENT",
               "Fail if they cover less of the events; or, as in 2:10, of the sequences of a length",
               [this](const std::string& text) { options_.gates.require_events(text); })
        .take_all();
  }

  void add_execution_options(CLI::App& command) {
    command.add_option("--filter", options_.filters, "Only the tests whose name, component or id matches")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    add_parsed(command, "--shard", "I/N", "Only the Ith of N equal shares of the tests, for `merge` to join",
               [this](const std::string& text) { options_.shard = parse_shard(text); });
    command.add_flag("--cold", options_.cold,
                     "Start the application again for every test, with no snapshots");
    add_fail_on(command);
  }

  CLI::Option* add_model(CLI::App& command) {
    return command
        .add_option("--model", options_.models,
                    "A behavioural model, or more of its directives or its interface: YAML, or GraphWalker's")
        ->type_name("FILE")
        ->allow_extra_args(false);
  }

  void add_model_generation(CLI::App& command) {
    CLI::Option* model = add_model(command);
    command.add_option("--generator", options_.generator, "Shortest tours, or random walks")
        ->check(CLI::IsMember({"tours", "walks"}))
        ->needs(model);
    command.add_option("--seed", options_.seed, "Chooses the random walks")->type_name("N")->needs(model);
  }

  CLI::Option* add_traces(CLI::App& command, const char* description) {
    return command.add_option("--trace", options_.traces, description)->type_name("FILE");
  }

  void add_main_commands() {
    CLI::App& run = add_with_application("run", commands::run,
                                         "Test the application against its baseline, or record one");
    run.add_flag("--record", options_.record, "Write the baseline afresh");
    add_duration(run, "--explore", options_.explore,
                 "When recording, go on looking for deeper tests for this long");
    add_execution_options(run);
    add_model_generation(run);
    run.add_flag("--reduced", options_.reduced, "Only the tests that `reduce` kept")->excludes("--record");
    run.add_option_function<std::string>(
           "--changed", [this](const std::string& revision) { options_.changed = revision; },
           "Only the tests that execute what has changed since a git revision (default: the last whole run "
           "that passed)")
        ->type_name("REV")
        ->expected(0, 1)
        ->excludes("--record");

    CLI::App& init = add_with_application("init", commands::init, "Write a short, commented dart-ci.yml");
    add_duration(init, "--budget", options_.budget,
                 "Measure the application, and ask for as many tests as fit in this time");

    CLI::App& approve =
        *add("approve", commands::approve, "Accept the last run's differences into the baseline")
             .footer(about_shared());
    approve.add_option("pattern", options_.patterns,
                       "Only the findings whose id, widget, test or headline matches");
    approve.add_flag("--crashes", options_.crashes, "Also make crashes and hangs known failures");

    CLI::App& replay =
        add_with_application("replay", commands::replay, "Run one test from a fresh start, step by step");
    replay.add_option("test", options_.test, "A test's id or name, or a finding's id")->required();
    replay.add_flag("--visible", options_.visible,
                    "Show it in a window on your display, and wait for Enter before each step");
    add_model(replay);
    replay.add_flag("--debugger", options_.debugger, "Attach gdb before the first step");

    CLI::App& matrix =
        *add("matrix", commands::matrix, "Show the sequences that exist, were asked for, and were covered")
             .footer(about_shared());
    matrix.add_option("--lengths", options_.lengths, "The longest length to show (default: 4)")
        ->check(CLI::Range(1, longest_length));

    add_choice(
        add_with_application("reduce", commands::reduce,
                             "Choose the fewest tests that do what the whole suite does, for --reduced"),
        "--strategy", options_.strategy, "What makes a test redundant (default: behaviour)");

    add_with_application("doctor", commands::doctor,
                         "Check this machine, and the application if there is one");
  }

  void add_ci_commands() {
    CLI::App& merge = *add("merge", commands::merge, "Join the shards of a run, and write its reports")
                           .footer(about_shared());
    merge
        .add_option("folder", options_.shard_folders,
                    "The shards' output folders, or a folder that holds them")
        ->required();
    add_fail_on(merge);

    std::string variables = "It reads these variables:\n";
    for (const JobVariable& variable : job_variables)
      variables += std::format("\n  {:<21} {}", variable.name, variable.meaning);
    add("job", commands::job, "Build and test as one step of a CI template").footer(variables);
  }

  void add_package_commands() {
    constexpr const char* group = "For packages";
    add("manual", commands::manual, "Print the manual page, in roff").group(group);
    add("completion", commands::completion, "Print a shell's completion script")
        .group(group)
        ->add_option("shell", options_.shell, "Whose")
        ->required()
        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
  }

  void add_spy() {
    CLI::App& spy = add_with_application("spy", commands::spy,
                                         "Show the application on your display, and record what you do");
    spy.add_option("name", options_.recording,
                   "The recording's name, and that of its file in dart-recordings/")
        ->required();
    options_.use = name_of(SpyRecording::Use::scenario);
    spy.add_option("--as", options_.use,
                   "A scenario that tests start from (default), a test, or only steps for event coverage")
        ->check(
            CLI::IsMember(std::vector<std::string>(recording_use_names.begin(), recording_use_names.end())));
    spy.add_option("--from", options_.from, "The scenario to start at (default: application)")
        ->type_name("SCENARIO");
    spy.add_option("--secret", options_.secrets, "An environment variable whose value you will type")
        ->type_name("NAME")
        ->allow_extra_args(false);
  }

  void add_stages() {
    constexpr const char* group = "The stages of `run`, on files in the output folder";
    add_with_application("rip", commands::rip, "Explore the GUI, and write gui.xml")
        .group(group)
        ->add_flag("--cold", options_.cold, "Use no snapshots");
    const auto add_stage = [&](const char* name, Command command, const char* description) -> CLI::App& {
      return *add(name, command, description).group(group)->footer(about_shared());
    };
    CLI::App& generate = add_stage("generate", commands::generate, "Make suite.xml from gui.xml or a model");
    add_model_generation(generate);
    add_traces(generate, "Make tests only for what these traces did not cover")->needs("--model");
    CLI::App& execute = *add_with_application("execute", commands::execute,
                                              "Run suite.xml, or else the baseline, and write trace.xml")
                             .group(group);
    add_execution_options(execute);
    add_model(execute);
    CLI::App& translate =
        add_stage("translate", commands::translate, "Print a model's suite as tests for another runner");
    translate
        .add_option("name", options_.language, "One of the model's `translations`: googletest, shell...")
        ->required();
    add_model_generation(translate);
    CLI::App& report = add_stage("report", commands::report, "Make the reports from trace.xml");
    add_fail_on(report);
    add_traces(report, "What translated tests wrote, to take its place");
    add_model(report);
  }

  CLI::App app_{overview, "dart-ci"};
  Options options_;
  Command chosen_ = nullptr;
};

}  // namespace

Status run_command_line(int argc, char** argv) {
  return CommandLine().run({argv, static_cast<std::size_t>(argc)});
}

Options parse_options(std::vector<std::string> arguments) {
  return CommandLine().parse(std::move(arguments));
}

Usage describe_command_line() { return CommandLine().usage(); }

}  // namespace dart
