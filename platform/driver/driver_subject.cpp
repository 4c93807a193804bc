#include "platform/driver/driver_subject.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cstring>
#include <format>

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/application/environment.h"
#include "platform/process/remove_tree.h"
#include "platform/process/system_error.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
namespace fs = std::filesystem;

constexpr std::size_t longest_line = 1 << 20;
constexpr auto time_to_clean_up = 1s;

// The enclosure joins both output streams and gives no input, so a shell connects the pipes.
constexpr const char* connect_pipes = R"(folder=$1; shift; exec "$@" <"$folder/requests" >"$folder/answers")";

SandboxPolicy policy_for(const LaunchPlan& plan, const fs::path& folder) {
  SandboxPolicy policy = plan.settings.sandbox;
  policy.writable.push_back(folder);
  return policy;
}

// Open for both reading and writing, it waits for nobody and raises no signal.
Descriptor new_pipe(const fs::path& path) {
  remove_tree(path);
  checked(mkfifo(path.c_str(), S_IRUSR | S_IWUSR), "make a pipe");
  return Descriptor(checked(open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), "open a pipe"));
}

std::string escaped(std::string text) {
  replace_all(text, "\\", "\\\\");
  replace_all(text, "\n", "\\n");
  replace_all(text, "\t", "\\t");
  return text;
}

std::string unescaped(std::string_view text) {
  constexpr std::string_view letters = "\\nt";
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t escape =
        text[at] == '\\' && at + 1 < text.size() ? letters.find(text[at + 1]) : letters.npos;
    plain += escape == letters.npos ? text[at] : "\\\n\t"[escape];
    at += escape == letters.npos ? 0 : 1;
  }
  return printable(plain);
}

std::string ending_text(ExitStatus status) {
  if (status.signal == 0) return std::format("exited with status {}", status.code);
  const char* name = sigabbrev_np(status.signal);
  return name == nullptr ? std::format("died with signal {}", status.signal)
                         : std::format("died with SIG{}", name);
}

}  // namespace

DriverSubject::DriverSubject(const LaunchPlan& plan, const ModelOutline& outline)
    : plan_(plan),
      outline_(outline),
      services_(plan, folder_.path() / "services"),
      enclosure_(policy_for(plan, folder_.path())) {}

DriverSubject::~DriverSubject() {
  try {
    stop();
  } catch (const Error&) {
    // The enclosure is gone already, and so is all that was in it.
  }
}

void DriverSubject::launch() {
  const fs::path work = folder_.path() / "work";
  remove_tree(work);
  create_directory(work);
  requests_ = new_pipe(folder_.path() / "requests");
  answers_ = new_pipe(folder_.path() / "answers");
  services_.prepare();
  Command command{{"/bin/sh", "-c", connect_pipes, "sh", folder_.path(), plan_.program},
                  plain_environment(plan_.settings),
                  work};
  for (const std::string& argument : std::span(plan_.settings.command).subspan(1))
    command.arguments.push_back(substitute(argument, services_.variables()));
  for (auto& [name, value] : command.environment) value = substitute(value, services_.variables());
  for (const char* name : {"HOME", "TMPDIR"}) {
    const fs::path own = folder_.path() / name;
    remove_tree(own);
    create_directory(own);
    command.environment[name] = own;
  }
  command.environment["GCOV_PREFIX"] = command.environment["TMPDIR"];
  process_ = enclosure_.start(command, output_.writing_end());
}

std::optional<Fault> DriverSubject::finish_test() {
  requests_ = {};
  const Deadline deadline = Clock::now() + time_to_clean_up;
  std::optional<Fault> fault;
  while (process_ != 0 && Clock::now() < deadline) {
    const int ready = wait_for_any(std::array{enclosure_.exit_descriptor(), output_.reading_end()}, deadline);
    if (ready == 1) output_.absorb();
    const auto exit = ready == 0 ? enclosure_.next_exit() : std::nullopt;
    if (!exit || exit->process != process_) continue;
    process_ = 0;
    if (exit->status.code != 0 || exit->status.signal != 0)
      fault = Fault{Fault::Kind::crash,
                    std::format("the driver {} after its input ended", ending_text(exit->status))};
  }
  process_ = 0;
  const OutputLog::Excerpt printed = output_.take();
  if (!printed.sanitizer_report.empty())
    fault = Fault{Fault::Kind::sanitizer, printable(printed.sanitizer_report)};
  if (fault) {
    fault->output = printable(printed.end);
    fault->is_at_exit = true;
  }
  return fault;
}

void DriverSubject::stop() {
  if (!answers_) return;
  finish_test();
  answers_ = {};
  enclosure_.end_all();
  unread_.clear();
  output_.take();
}

void DriverSubject::reject(std::string_view what) {
  process_ = 0;
  const std::string printed = output_.take().end;
  throw Error("the driver {} {}{}{}", plan_.program.filename().string(), what,
              printed.empty() ? "" : ". It printed:\n", printable(trim(printed)));
}

void DriverSubject::send(const Call& call) {
  if (!unread_.empty())
    reject(std::format("went on after its answer, with {}", quote(first_bytes(unread_, 100))));
  std::string line = escaped(call.name);
  for (const auto& [parameter, value] : call.arguments) line.append("\t").append(escaped(value));
  line += '\n';
  if (write(requests_.get(), line.data(), line.size()) != std::ssize(line))
    reject("does not read its requests");
}

std::optional<std::string> DriverSubject::next_line(const Call& call, Deadline deadline, Outcome& outcome) {
  std::size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    if (unread_.size() > longest_line) reject("wrote a line that is over the limit of 1 MB");
    const int ready =
        Clock::now() > deadline
            ? -1
            : wait_for_any(std::array{answers_.get(), enclosure_.exit_descriptor(), output_.reading_end()},
                           deadline);
    if (ready == 0) {
      std::array<char, 4096> bytes;
      unread_.append(bytes.data(), std::max<ssize_t>(0, read(answers_.get(), bytes.data(), bytes.size())));
    } else if (ready == 2) {
      output_.absorb();
    } else if (ready < 0) {
      if (call.name == start_call)
        reject(
            "did not answer `start` in time (application.timeouts.start). Does it flush its output after "
            "`ok`?");
      outcome.fault = Fault{Fault::Kind::hang,
                            std::format("the driver gave no answer for {:g}s",
                                        std::chrono::duration<double>(plan_.settings.step_timeout).count())};
      return std::nullopt;
    } else if (const auto exit = enclosure_.next_exit(); exit && exit->process == process_) {
      if (call.name == start_call && exit->status.signal == 0)
        reject(ending_text(exit->status) +
               " before it answered `start`. If it needs a file outside the project, grant that under "
               "application.allow");
      outcome.fault = Fault{Fault::Kind::crash, "the driver " + ending_text(exit->status)};
      return std::nullopt;
    }
  }
  std::string line = unread_.substr(0, end > 0 && unread_[end - 1] == '\r' ? end - 1 : end);
  unread_.erase(0, end + 1);
  return line;
}

bool DriverSubject::await_answer(const Call& call, Values& observed, Outcome& outcome) {
  const Deadline deadline =
      Clock::now() + (call.name == start_call ? plan_.settings.start_timeout : plan_.settings.step_timeout);
  while (const auto line = next_line(call, deadline, outcome)) {
    const std::string_view word = std::string_view(*line).substr(0, line->find_first_of(" \t="));
    const std::string_view rest = std::string_view(*line).substr(word.size());
    if (rest.starts_with('=')) {
      if (observed.size() > outline_.variables.size())
        reject("gave more values than the model has variables");
      observed[std::string(word)] = unescaped(rest.substr(1));
    } else if (trim(*line) == "ok") {
      return true;
    } else if (word == "fail") {
      outcome.effects.push_back(
          {Effect::Kind::critical, std::format("{} failed: {}", call.name, unescaped(trim(rest)))});
      return false;
    } else if (!trim(*line).empty()) {
      reject(
          std::format("answered `{}` with {}. A line of an answer is VARIABLE=VALUE, `ok` or `fail REASON`: "
                      "print anything else to standard error",
                      call.name, quote(first_bytes(*line, 200))));
    }
  }
  process_ = 0;
  return false;
}

Outcome DriverSubject::perform(Event event) {
  if (event.verb() == Verb::start) launch();
  Outcome outcome;
  Values observed;
  for (const Call& call : outline_.calls_of(event)) {
    send(call);
    if (!await_answer(call, observed, outcome)) break;
  }
  outcome.state = as_widgets(observed);
  const OutputLog::Excerpt printed = output_.take();
  outcome.output = printable(printed.end);
  if (!printed.sanitizer_report.empty())
    outcome.fault = Fault{Fault::Kind::sanitizer, printable(printed.sanitizer_report)};
  if (outcome.fault) outcome.fault->output = outcome.output;
  return outcome;
}

}  // namespace dart
