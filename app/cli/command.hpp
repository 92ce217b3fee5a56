#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/render/style.hpp"

namespace gridwright::cli {

/// In rising order of gravity: a command ends with the gravest that it met.
enum class ExitStatus { done = 0, failed = 1, unusable = 2, interrupted = 130 };

/// A flag, or a command's files. Described here so that one file alone needs CLI11.
struct Option {
  static constexpr double kNoMaximum = 1e15;

  /// The flags and then the name of their value, as in "-o,--output PATH". For the files, such as "FILE...".
  std::string names;
  std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<std::int64_t>*, std::optional<double>*>
      target;
  std::string help;  ///< It ends with "(default: ...)" where there is one.
  bool required = false;
  double minimum = 0;  ///< Of a number, as is the next.
  double maximum = kNoMaximum;
  bool takes_standard_input = false;  ///< Whether "-" may be among the files.

  bool is_positional() const { return !names.starts_with('-'); }
  /// The short one first.
  std::vector<std::string> flags() const;
  /// Empty for a flag that takes none.
  std::string value_name() const;
};

/// What a command works with, and where its failures are counted.
class Console {
 public:
  Console(const Catalog& catalog, const Style& style) : catalog_(&catalog), style_(&style) {}

  const Catalog& catalog() const { return *catalog_; }
  const Style& style() const { return *style_; }
  ExitStatus status() const;
  void note(ExitStatus status) { status_ = std::max(status_, status); }

  /// After Ctrl+C, or once nobody can read the output. A command then starts nothing new, and reports what it has.
  bool must_stop() const;

  /// Lines on standard output, with all else that could drive a terminal escaped. Pass names through `printable`
  /// all the same, or a line end in one would start a line.
  void print(const std::string& line);
  /// Tells of an error on standard error, and notes the exit status that it calls for.
  void fail(const Error& error);
  void warn(const Error& warning);
  /// True the first time that it is given a text, so that what many levels share is told once.
  bool is_news(const std::string& text) { return told_.insert(text).second; }
  bool knows(const std::string& text) const { return told_.contains(text); }
  /// Rewrites one line on standard error, if that is a terminal. The next output clears it.
  void show_progress(const std::string& text);
  void clear_progress();

 private:
  const Catalog* catalog_;
  const Style* style_;
  ExitStatus status_ = ExitStatus::done;
  std::set<std::string> told_;
  bool progress_shown_ = false;
  bool output_failed_ = false;
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;  ///< They point into something that `run` keeps alive.
  std::function<void(Console&)> run;
  std::string example{};  ///< What follows "gridwright".
};

Command new_command();
Command run_command();
Command solve_command();
Command analyze_command();
Command suggest_command();
Command playtests_command();
Command generate_command();
Command validate_command();
Command convert_command();
Command render_command();
Command trace_command();
Command replay_command();
Command env_command();
Command eval_command();
Command export_command();
Command check_command();
Command diff_command();
Command schema_command();

/// In the order that `--help` lists them.
std::vector<Command> all_commands();

/// The whole command line program. A game can call it from its own main with its own catalog and style.
int run_command_line(int argc, const char* const* argv, const Catalog& catalog, const Style& style = standard_style());

}  // namespace gridwright::cli
