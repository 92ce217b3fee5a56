#include <fmt/core.h>

#include <cstdio>
#include <system_error>

#include "app/cli/help.hpp"
#include "app/cli/options.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/interruption.hpp"

namespace gridwright::cli {
namespace {

bool is_help_flag(const std::string& word) { return word == "--help" || word == "-h"; }

Error unknown_command(const std::string& word, const std::vector<Command>& commands) {
  if (word.starts_with('-') || has_level_extension(word) || is_pack(word))
    return {word, "", "the command comes first, as in: gridwright solve FILE. See gridwright --help"};
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  return {"", "", unknown_name("command", word, names) + ". See gridwright --help"};
}

void dispatch(std::vector<std::string> words, Console& console) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    std::fprintf(stderr, "%s\n", program_help(commands).c_str());
    return console.note(ExitStatus::unusable);
  }
  if (words.front() == "--version") return console.print(fmt::format("gridwright {}", version()));
  if (words.front() == "help" || is_help_flag(words.front())) {
    if (words.size() == 1) return console.print(program_help(commands));
    words = {words[1], "--help"};
  }
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (command == commands.end()) return console.fail(unknown_command(words.front(), commands));
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), is_help_flag))
    return console.print(command_help(*command));
  if (const Result<Done> read = read_options(command->options, std::span(words).subspan(1)); !read) {
    console.fail(read.error());
    std::fprintf(stderr, "Usage: %s\nSee gridwright %s --help\n", usage_line(*command).c_str(), command->name.c_str());
    return;
  }
  command->run(console);
}

}  // namespace

std::vector<Command> all_commands() {
  return {new_command(),       run_command(),      solve_command(),  validate_command(), check_command(),
          export_command(),    convert_command(),  render_command(), analyze_command(),  suggest_command(),
          playtests_command(), generate_command(), diff_command(),   trace_command(),    replay_command(),
          env_command(),       eval_command(),     schema_command()};
}

int run_command_line(int argc, const char* const* argv, const Catalog& catalog, const Style& style) {
  const InterruptCatcher catcher(static_cast<int>(ExitStatus::interrupted));
  Console console(catalog, style);
  try {
    dispatch({argv + std::min(argc, 1), argv + argc}, console);
  } catch (const std::bad_alloc&) {
    console.fail({"", "", "out of memory; try fewer levels at a time, or a lower --max-memory for a search"});
  } catch (const std::system_error& error) {
    console.fail(
        {"", "",
         fmt::format("the system refused a thread ({}); free some memory, or try fewer --threads", error.what())});
  }
  if (was_interrupted()) console.warn({"", "", "interrupted before the end"});
  console.clear_progress();
  return static_cast<int>(console.status());
}

}  // namespace gridwright::cli
