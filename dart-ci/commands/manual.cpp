
#include <format>
#include <iostream>

#include "dart-ci/command_line.h"
#include "dart-ci/commands/commands.h"
#include "engine/support/text.h"

namespace dart::commands {
namespace {

std::string escaped(std::string text) {
  replace_all(text, "\\", "\\e");
  replace_all(text, "-", "\\-");
  replace_all(text, "`", "\\(ga");
  return text;
}

// Indented lines keep their columns.
std::string paragraphs(const std::string& text) {
  std::string roff;
  for (const std::string_view line : split(trim(text), '\n')) {
    const std::string shown = "\\&" + escaped(std::string(line)) + '\n';
    roff += line.empty() ? ".PP\n" : line.starts_with(' ') ? ".nf\n" + shown + ".fi\n" : shown;
  }
  return roff;
}

std::string options_of(const Usage& usage) {
  std::string roff;
  for (const Usage::Option& option : usage.options) {
    std::string value = option.choices.empty() ? option.value : join(option.choices, "|");
    if (option.value_is_optional) value = (option.names.empty() ? "[" : "[=") + value + ']';
    const bool is_apart = !option.names.empty() && !value.empty() && !option.value_is_optional;
    roff += std::format(".TP\n\\fB{}\\fI{}{}\\fR\n{}", escaped(join(option.names, ", ")), is_apart ? " " : "",
                        escaped(value), paragraphs(option.description));
  }
  return roff;
}

}  // namespace

Status manual(const Options& /*options*/) {
  const Usage usage = describe_command_line();
  std::cout << ".TH DART\\-CI 1\n.SH NAME\ndart\\-ci \\- generate and run GUI regression tests\n"
               ".SH SYNOPSIS\n\\fBdart\\-ci\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] [\\fB\\-\\-\\fR "
               "\\fIPROGRAM\\fR [\\fIARGUMENT\\fR...]]\n"
            << ".SH DESCRIPTION\n"
            << paragraphs(usage.description) << ".PP\n"
            << paragraphs(usage.footer) << ".SH OPTIONS OF EVERY COMMAND\n"
            << options_of(usage) << ".SH COMMANDS\n";
  for (const Usage& command : usage.commands) {
    std::cout << ".SS " << command.name << '\n'
              << paragraphs(command.description + '.') << options_of(command);
    const std::string footer = command.footer.substr(0, command.footer.find("Also: "));
    if (!footer.empty()) std::cout << ".PP\n" << paragraphs(footer);
  }
  std::cout << ".SH SEE ALSO\nThe manual, in \\fIshare/doc/dart\\-ci\\fR of the installation.\n";
  return Status::passed;
}

}  // namespace dart::commands
