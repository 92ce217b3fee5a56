#include "app/editor/workspace/playtests/playtest_actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <set>

#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/playtests/level_finder.hpp"
#include "app/editor/workspace/playtests/transcript_actions.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/playtest/matching.hpp"
#include "engine/playtest/reader.hpp"
#include "engine/playtest/records.hpp"

namespace gridwright::editor {
namespace {

/// Playtests on their way in.
struct Arrival {
  struct Text {
    std::string path;  ///< Empty if it was pasted.
    std::string stem;
    std::string bytes;
    std::set<std::string> games{};
  };

  std::vector<Text> texts{};
  std::vector<std::string> problems{};
  std::vector<playtest::SharedAttempt> attempts{};
  WantedLevel wanted{};

  void note(const playtest::Reading& reading) {
    for (const Error& problem : reading.problems) problems.push_back(problem.text());
    for (const playtest::Attempt& attempt : reading.attempts) {
      attempts.push_back(std::make_shared<const playtest::Attempt>(attempt));
      wanted.fingerprints.insert(attempt.fingerprint);
      wanted.names.insert(attempt.level);
      if (wanted.game.empty()) wanted.game = attempt.game;
    }
  }
};

bool is_playtest_file(const std::string& path) {
  if (std::error_code error;
      !fs::is_regular_file(path, error) || fs::file_size(path, error) > playtest::kLargestFileBytes)
    return lower_case(path).ends_with(playtest::kExtension) && file_stamp(path) != 0;
  const Result<std::string> bytes = read_file(path);
  const bool seems_one =
      lower_case(path).ends_with(playtest::kExtension) || (bytes && playtest::mentions_playtest(*bytes));
  return seems_one && !is_transcript_file(path) && !load_levels(path, {}, standard_catalog());
}

/// A project gets shared, so the mail or chat around the records stays out of it, as do `other_games`.
std::string records_in(std::string bytes, const std::set<std::string>& other_games = {}) {
  const Result<std::string> text = playtest::decoded(bytes);
  if (!text || (other_games.empty() && parse_json(*text))) return bytes;
  std::string records;
  playtest::for_each_record(*text, [&](const Result<Value>& record, std::size_t /*line*/) {
    const auto is_its_game = [&](const std::string& game) { return (*record)["game"] == Value(game); };
    if (record && std::ranges::none_of(other_games, is_its_game)) records += to_json(*record) + "\n";
  });
  return records;
}

/// Returns whether it was new. No file is ever replaced.
Result<bool> keep_text(const Arrival::Text& text, const std::string& folder) {
  std::error_code error;
  if (!text.path.empty() && fs::equivalent(fs::path(text.path).parent_path(), folder, error)) return false;
  if (const Result<Done> made = make_folder(folder); !made) return made.error();
  for (int copy = 1;; ++copy) {
    const std::string path =
        fmt::format("{}/{}{}{}", folder, text.stem, copy > 1 ? fmt::format("-{}", copy) : "", playtest::kExtension);
    if (!fs::exists(path, error) && !fs::is_symlink(path, error)) {
      const Result<Done> written = write_file(path, text.bytes);
      return written ? Result<bool>(true) : written.error();
    }
    if (fs::file_size(path, error) != text.bytes.size()) continue;
    if (const Result<std::string> there = read_file(path); there && *there == text.bytes) return false;
  }
}

playtest::Matching match_arrival(const Workspace& workspace, const Arrival& arrival, const LevelSet& set) {
  std::vector<playtest::LevelKey> keys;
  for (const SetLevel& listed : set.levels) {
    const Result<Level> level = listed.read();
    keys.push_back(level ? playtest::key_of(*level, 0, workspace.catalog) : playtest::LevelKey());
    if (keys.back().name.empty()) keys.back().name = listed.title;
  }
  return playtest::match_attempts(arrival.attempts, keys, set.title, set.playtests);
}

bool has_current_attempts(const playtest::Matching& matching) {
  return std::ranges::any_of(matching.levels, [](const auto& level) { return !level.current.empty(); });
}

bool has_matched_attempts(const playtest::Matching& matching) {
  return has_current_attempts(matching) ||
         std::ranges::any_of(matching.levels, [](const auto& level) { return !level.older.empty(); });
}

std::string quoted_titles(const std::set<std::string>& games) {
  constexpr std::size_t kMostTitles = 4;
  std::vector<std::string> titles;
  for (const std::string& game : games) {
    if (!game.empty() && titles.size() <= kMostTitles)
      titles.push_back(titles.size() < kMostTitles ? excerpt(game) : "others");
  }
  return join(titles, ", ");
}

void tell_of_files(Workspace& workspace, const std::string& title, std::vector<std::string> lines) {
  constexpr std::size_t kMostTold = 8;
  if (const std::size_t count = lines.size(); count > kMostTold) {
    lines.resize(kMostTold);
    lines.push_back(fmt::format("and {} more", count - kMostTold));
  }
  workspace.ask(Question{title, join(lines, "\n")});
}

/// Takes out what is of other games, and returns a line on each file that had any.
std::vector<std::string> leave_out_others(Arrival& arrival, const playtest::Matching& matching) {
  std::set<std::string> others;
  for (const playtest::SharedAttempt& attempt : matching.of_other_games) others.insert(attempt->game);
  std::vector<std::string> lines;
  for (Arrival::Text& text : std::exchange(arrival.texts, {})) {
    std::set<std::string> its_others;
    std::ranges::copy_if(text.games, std::inserter(its_others, its_others.end()),
                         [&](const std::string& game) { return others.contains(game); });
    const bool has_own = its_others.size() < text.games.size();
    if (!its_others.empty()) {
      const std::string name = text.path.empty() ? "the pasted text" : fs::path(text.path).filename().string();
      lines.push_back(
          fmt::format("{}{} is of {}", has_own ? "A part of " : "", printable(name), quoted_titles(its_others)));
      if (has_own) text.bytes = records_in(std::move(text.bytes), its_others);
    }
    if (has_own) arrival.texts.push_back(std::move(text));
  }
  return lines;
}

bool keep_arrival(Workspace& workspace, const Arrival& arrival, const std::string& folder) {
  int added = 0;
  for (const Arrival::Text& text : arrival.texts) {
    const Result<bool> is_new = keep_text(text, folder);
    if (!is_new) {
      workspace.complain("The playtests were not added", is_new.error());
      return false;
    }
    added += *is_new ? 1 : 0;
  }
  workspace.notify((added > 0 ? "Added " + counted(added, "playtest") + " to " : "Already in ") + printable(folder));
  workspace.panel_to_show = "Playtests";
  workspace.panels_hidden = false;
  return true;
}

bool keep_with(Workspace& workspace, Arrival arrival, const FoundLevel& found) {
  if (found.set.playtests != playtests_folder_in_front(workspace)) {
    if (found.set.show) found.set.show(workspace);
    if (!found.set.show) found.level().show(workspace);
  }
  // Of a folder that was not open, only one level has been found.
  const LevelSet front = set_in_front(workspace);
  const bool has_more = front.playtests == found.set.playtests && front.levels.size() > found.set.levels.size();
  const playtest::Matching matching = match_arrival(workspace, arrival, has_more ? front : found.set);
  // If nothing fits, it is the designer who has said that this is their game.
  const std::vector<std::string> left_out =
      has_matched_attempts(matching) ? leave_out_others(arrival, matching) : std::vector<std::string>();
  if (!keep_arrival(workspace, arrival, found.set.playtests)) return false;
  if (!left_out.empty()) tell_of_files(workspace, "Other games' playtests were left out", left_out);
  return true;
}

/// An open game goes first, even if each of its levels has been edited since.
std::optional<FoundLevel> find_game(const Workspace& workspace, const Arrival& arrival) {
  std::optional<FoundLevel> edited;
  for (const LevelSet& set : open_sets(workspace)) {
    const playtest::Matching matching = match_arrival(workspace, arrival, set);
    const auto played = std::ranges::find_if(
        matching.levels, [](const auto& level) { return !level.current.empty() || !level.older.empty(); });
    if (played == matching.levels.end()) continue;
    const FoundLevel found{set, static_cast<std::size_t>(played - matching.levels.begin())};
    if (has_current_attempts(matching)) return found;
    if (!edited) edited = found;
  }
  if (edited) return edited;
  std::optional<FoundLevel> found = find_level(workspace, arrival.wanted);
  if (found && !has_matched_attempts(match_arrival(workspace, arrival, found->set))) found.reset();
  return found;
}

void ask_whose(Workspace& workspace, const Arrival& arrival) {
  const auto choose = [&workspace, arrival] {
    ask_for_level(workspace, "The project, folder or level that was played", arrival.wanted,
                  [&workspace, arrival](const FoundLevel& found) { keep_with(workspace, arrival, found); });
  };
  std::set<std::string> games;
  for (const Arrival::Text& text : arrival.texts) games.insert(text.games.begin(), text.games.end());
  const std::string titles = quoted_titles(games);
  Question question{
      "Which game are these playtests of?",
      (titles.empty() ? "" : "They are of " + titles + ". ") + "Their levels are not open, and were not found nearby.",
      {{"Choose the game...", choose}}};
  if (const std::string folder = playtests_folder_in_front(workspace); !folder.empty())
    question.choices.push_back(
        {"Add them here", [&workspace, arrival, folder] { keep_arrival(workspace, arrival, folder); }});
  question.choices.push_back({"Cancel"});
  workspace.ask(std::move(question));
}

bool receive(Workspace& workspace, Arrival arrival) {
  if (arrival.texts.empty()) {
    tell_of_files(workspace, "No playtest could be read", arrival.problems);
    return false;
  }
  if (!arrival.problems.empty()) tell_of_files(workspace, "Some could not be read", arrival.problems);
  arrival.wanted.file = arrival.texts.front().path;
  if (const std::optional<FoundLevel> found = find_game(workspace, arrival))
    return keep_with(workspace, std::move(arrival), *found);
  ask_whose(workspace, arrival);
  return true;
}

}  // namespace

bool holds_playtests(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return is_playtest_file(path);
  if (is_project(path)) return false;
  bool has_one = false;
  for (fs::directory_iterator entry(path, error), end; !error && !has_one && entry != end; entry.increment(error))
    has_one = contains_ignoring_case(entry->path().filename().string(), ".playtest");
  if (!has_one) return false;
  const Result<std::vector<std::string>> listed = list_pack(path);
  return listed && std::ranges::all_of(*listed, [](const std::string& file) {
           return is_playtest_file(file) || is_transcript_file(file);
         });
}

std::vector<std::string> take_playtests(std::vector<std::string>& paths) {
  std::vector<std::string> taken;
  for (std::string& path : std::exchange(paths, {})) (holds_playtests(path) ? taken : paths).push_back(std::move(path));
  return taken;
}

bool add_playtests(Workspace& workspace, const std::vector<std::string>& paths) {
  if (paths.empty()) return true;
  Arrival arrival;
  std::map<std::string, std::set<std::string>> games_by_file;
  for (const std::string& path : paths) {
    std::error_code error;
    const playtest::Reading reading = playtest::load_playtests(fs::absolute(path, error).lexically_normal().string());
    arrival.note(reading);
    for (const playtest::Attempt& attempt : reading.attempts) games_by_file[attempt.file].insert(attempt.game);
  }
  for (const auto& [file, games] : games_by_file) {
    Result<std::string> bytes = read_file(file);
    const std::string name = fs::path(file).filename().string();
    if (!bytes) arrival.problems.push_back(bytes.error().text());
    if (bytes)
      arrival.texts.push_back(
          {file, safe_file_stem(name.substr(0, name.find('.'))), records_in(*std::move(bytes)), games});
  }
  return receive(workspace, std::move(arrival));
}

void ask_for_playtests(Workspace& workspace) {
  const auto add = [&workspace](const std::vector<std::string>& paths) { add_playtests(workspace, paths); };
  workspace.ask(FileRequest{"Add playtests",
                            FileRequest::Kind::open_file_or_folder,
                            {".json", ".txt", ".eml"},
                            working_folder(workspace),
                            "",
                            [add](const std::string& path) { add({path}); },
                            add});
}

void paste_playtests(Workspace& workspace) {
  std::string bytes = workspace.host.read_clipboard();
  if (trim(bytes).empty())
    return workspace.ask(Question{"There is nothing to paste", "Copy the text that a player sent you, and try again."});
  const playtest::Reading reading = playtest::parse_playtests(bytes, "the clipboard");
  Arrival arrival;
  arrival.note(reading);
  if (!reading.attempts.empty()) {
    const std::string& player = reading.attempts.front().player_name;
    arrival.texts.push_back({"", player.empty() ? "pasted" : safe_file_stem(player), records_in(std::move(bytes))});
    for (const playtest::Attempt& attempt : reading.attempts) arrival.texts.back().games.insert(attempt.game);
  }
  receive(workspace, std::move(arrival));
}

}  // namespace gridwright::editor
