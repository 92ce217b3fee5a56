#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.hpp"
#include "engine/interchange/mapping.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::cli {

struct Input {
  std::string file;
  std::size_t number = 0;  ///< In its file, from 1. It is 0 for a file's only level.
  Level level;
  bool imported = false;
  std::shared_ptr<const ImportReport> report{};  ///< Of an import, with the first level taken from it.
  /// Set if `level` has only its own part. See `set_shared_part_aside`.
  std::optional<Membership> set_aside{};
  std::shared_ptr<const puzzlescript::Game> game{};  ///< As in `LevelFile`.

  /// The level's own name, else one made from its file's.
  std::string name() const;
  /// An error about this level, saying which it is; or which of its project's files has the place that it names.
  Error locate(Error error) const;
  /// With its project's definitions again, if they were set aside.
  Input whole() const;
};

/// The arguments that say which levels a command works on.
struct LevelArguments {
  std::vector<std::string> files;
  std::string ranges;
  std::string mapping_file{};
  std::string shard{};
  bool json = false;
  /// Told of all the levels of each file that `load` reads, taken or not. One that is not may have only its name.
  std::function<void(const std::string&, const std::vector<Level>&)> on_file{};
  /// Given each level that is taken, as soon as it is read, so that it can let go of what it does not need.
  std::function<void(Input&)> on_input{};

  /// `files`, `--levels`, `--mapping` and `--json`, then `others`.
  std::vector<Option> options(std::vector<Option> others);
  /// For the commands that can be spread over machines.
  Option shard_option();
  /// Tells the console of each file that cannot be read, after `on_error` if given, and goes on to the next.
  /// Gives nothing if it is interrupted, so that a part is never taken for the whole.
  /// Warns of what each import dropped, moved or guessed.
  std::vector<Input> load(Console& console, const std::function<void(const Error&)>& on_error = {}) const;
  /// As `load`, for a command that tells of the inputs' `report` in its own way.
  std::vector<Input> load_without_import_warnings(Console& console,
                                                  const std::function<void(const Error&)>& on_error) const;
};

/// An `on_input` for a command that calls `whole` on each level in its turn, so that a large project's definitions are
/// not held once for every level.
void set_shared_part_aside(Input& input);

/// Rewords one of the shared options, for a command in which it means something else.
void describe(std::vector<Option>& options, std::string_view flag, std::string help);

/// Tells the console every error of a level that proved invalid, and warns of unknown keys in any level.
void report_problems(const Input& input, bool is_valid, Console& console);
/// Warns of the level's own rules that are stopped at their cap, in a first action or along these.
void report_caps(const Input& input, std::span<const Action> actions, Console& console);

/// The level's first state, or nothing. Reports its problems.
std::optional<State> start_of(const Input& input, Console& console);

/// `--seed`, for `set_seed`.
Option seed_option(std::string& seed);
/// A number replaces the level's seed, and so does any text in a PuzzleScript game. Else tells the console why not.
bool set_seed(Input& input, const std::string& seed, Console& console);

/// A bundled texture map by its name, or any by its path. Warns of misspelt names in it.
Result<TextureMap> load_textures(const std::string& name_or_path, Console& console);

/// The actions of `--actions`, or nothing after telling the console what is wrong with them.
std::optional<std::vector<Action>> actions_of(const std::string& argument, const ActionTable& table, Console& console);
/// Whether they may be right. Where no level can have actions of its own, tells the console just once why not.
bool check_actions(const std::string& argument, bool has_own_rules, Console& console);

}  // namespace gridwright::cli
