#include "app/cli/completion.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace skulk {
namespace {

/// An option whose value is spelled like "y|z" takes one of those words. Any other may take a file.
std::string choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  return type.find('|') == std::string::npos || type != lower_case(type) ? "" : replace_all(type, "|", " ");
}

std::vector<const CLI::Option*> flags_of(const CLI::App& command) {
  return command.get_options([](const CLI::Option* option) { return !option->get_lnames().empty(); });
}

std::string bash_script(const CLI::App& app) {
  std::string commands;
  std::string values;
  std::string flags;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands += command->get_name() + ' ';
    std::string own;
    for (const CLI::Option* option : command->get_options()) {
      const std::string name =
          option->get_lnames().empty() ? command->get_name() : "--" + option->get_lnames().front();
      if (!option->get_lnames().empty()) own += name + ' ';
      if (!choices_of(*option).empty())
        values += fmt::format("    '{} {}') words='{}' ;;\n", command->get_name(), name, choices_of(*option));
    }
    flags += fmt::format("    '{} '*) [[ $2 != -* ]] || words='{}' ;;\n", command->get_name(), trim(own));
  }
  return fmt::format(R"bash(_skulk() {{
  local words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}}" in
    *" ${{COMP_WORDS[0]}}") words='{}--help --version' ;;
{}{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _skulk skulk
)bash",
                     commands, values, flags);
}

std::string zsh_script(const CLI::App& app) {
  const auto quoted = [](const std::string& text) { return replace_all(text, "'", "'\\''"); };
  std::string commands;
  std::string cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands += fmt::format("    '{}:{}'\n", command->get_name(), quoted(command->get_description()));
    cases += fmt::format("  {}) _arguments '*:file:_files'", command->get_name());
    for (const CLI::Option* option : flags_of(*command)) {
      const std::string value = option->get_expected() == 0   ? ""
                                : choices_of(*option).empty() ? ":value:_files"
                                                              : ":value:(" + choices_of(*option) + ')';
      cases += fmt::format(" \\\n    '*--{}[{}]{}'", option->get_lnames().front(),
                           quoted(replace_all(option->get_description(), "]", "\\]")), value);
    }
    cases += " ;;\n";
  }
  return fmt::format(R"zsh(#compdef skulk
if (( CURRENT == 2 )); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)zsh",
                     commands, cases);
}

std::string fish_script(const CLI::App& app) {
  const auto quoted = [](const std::string& text) { return replace_all(text, "'", "\\'"); };
  std::string script;
  for (const CLI::App* command : app.get_subcommands({})) {
    script += fmt::format("complete -c skulk -f -n __fish_use_subcommand -a {} -d '{}'\n",
                          command->get_name(), quoted(command->get_description()));
    for (const CLI::Option* option : flags_of(*command)) {
      const std::string value = option->get_expected() == 0   ? ""
                                : choices_of(*option).empty() ? " -r"
                                                              : " -x -a '" + choices_of(*option) + '\'';
      script += fmt::format("complete -c skulk -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n",
                            command->get_name(), option->get_lnames().front(), value,
                            quoted(option->get_description()));
    }
  }
  return script;
}

}  // namespace

void add_completion_command(CLI::App& app, std::ostream& out) {
  const auto print = [&app, &out](const std::string& shell) {
    out << (shell == "bash" ? bash_script(app) : shell == "zsh" ? zsh_script(app) : fish_script(app));
  };
  app.add_subcommand("completion", "Print a shell's script for completing these commands")
      ->add_option_function<std::string>("shell", print, "The shell")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""))
      ->type_name("bash|zsh|fish");
}

}  // namespace skulk
