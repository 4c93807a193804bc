
#include <format>
#include <iostream>

#include "dart-ci/command_line.h"
#include "dart-ci/commands/commands.h"
#include "dart-ci/project.h"
#include "engine/support/text.h"

namespace dart::commands {
namespace {

std::string option_names(const Usage& usage) {
  std::string names;
  for (const Usage::Option& option : usage.options) names += ' ' + join(option.names, " ");
  return names;
}

// Wherever it offers nothing, bash offers files.
std::string for_bash(const Usage& usage) {
  std::vector<std::string> commands;
  std::string by_command;
  std::string by_previous;
  const auto add_values = [&](const Usage& of, const std::string& command) {
    for (const Usage::Option& option : of.options) {
      if (option.names.empty() ? option.choices.empty() : option.value.empty() || option.value_is_optional)
        continue;
      for (const std::string& name : option.names.empty() ? std::vector{command} : option.names)
        by_previous += std::format("    {}:{}) words='{}' ;;\n", command, name, join(option.choices, " "));
    }
  };
  add_values(usage, "*");
  for (const Usage& command : usage.commands) {
    commands.push_back(command.name);
    by_command += std::format("    {}) words+='{}' ;;\n", command.name, option_names(command));
    add_values(command, command.name);
  }
  return std::format(R"(_dart_ci() {{
  local word command='' current=${{COMP_WORDS[COMP_CWORD]}} words='{0}'
  COMPREPLY=()
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $word in
      --) return ;;
      {1}) command=${{command:-$word}} ;;
    esac
  done
  case $command in
    '') words+=' {2}' ;;
{3}  esac
  [[ -z $command || $current == -* ]] || words=''
  case $command:${{COMP_WORDS[COMP_CWORD-1]}} in
{4}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _dart_ci dart-ci
)",
                     option_names(usage), join(commands, " | "), join(commands, " "), by_command,
                     by_previous);
}

std::string zsh_options(const Usage& usage) {
  std::string specifications;
  for (const Usage::Option& option : usage.options) {
    std::string description = option.description;
    replace_all(description, "]", "\\]");
    const std::string value = std::format(
        ":{}:{}", option.value, option.choices.empty() ? "_files" : '(' + join(option.choices, " ") + ')');
    if (option.names.empty() && !option.choices.empty()) specifications += " \\\n      " + shell_word(value);
    for (const std::string& name : option.names) {
      specifications +=
          " \\\n      " + shell_word(std::format("*{}{}[{}]{}", name, option.value_is_optional ? "=-" : "",
                                                 description, option.value.empty() ? "" : value));
    }
  }
  return specifications;
}

std::string for_zsh(const Usage& usage) {
  std::string commands;
  std::string by_command;
  for (const Usage& command : usage.commands) {
    commands += "\n  " + shell_word(command.name + ':' + command.description);
    by_command += std::format("    {}) _arguments -S '*:file:_files' $shared{} ;;\n", command.name,
                              zsh_options(command));
  }
  return std::format(R"(#compdef dart-ci
local context state state_descr line
local -A opt_args
local -a shared=({0})
local -a subcommands=({1})
_arguments $shared '1:command:{{_describe command subcommands}}' '*::argument:->command' && return
if [[ $state == command ]]; then
  case $words[1] in
{2}  esac
fi
)",
                     zsh_options(usage), commands, by_command);
}

std::string fish_options(const Usage& usage, const std::string& condition) {
  std::string lines;
  for (const Usage::Option& option : usage.options) {
    if (option.names.empty() && option.choices.empty()) continue;
    lines += "complete -c dart-ci" + condition;
    for (const std::string& name : option.names)
      lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!option.choices.empty()) lines += " -f -a " + shell_word(join(option.choices, " "));
    if (!option.names.empty() && !option.value.empty() && !option.value_is_optional) lines += " -r";
    lines += " -d " + shell_word(option.description) + '\n';
  }
  return lines;
}

std::string for_fish(const Usage& usage) {
  std::string lines = fish_options(usage, "");
  for (const Usage& command : usage.commands) {
    lines += std::format("complete -c dart-ci -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                         shell_word(command.description));
    lines += fish_options(command, std::format(" -n '__fish_seen_subcommand_from {}'", command.name));
  }
  return lines;
}

}  // namespace

Status completion(const Options& options) {
  const Usage usage = describe_command_line();
  std::cout << (options.shell == "bash" ? for_bash : options.shell == "zsh" ? for_zsh : for_fish)(usage);
  return Status::passed;
}

}  // namespace dart::commands
