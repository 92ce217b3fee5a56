#include "app/editor/workspace/playtests/playtest_actions.hpp"

#include <fmt/core.h>

#include <algorithm>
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
  };

  std::vector<Text> texts{};
  std::vector<std::string> problems{};
  WantedLevel wanted{};

  void note(const playtest::Reading& reading) {
    for (const Error& problem : reading.problems) problems.push_back(problem.text());
    for (const playtest::Attempt& attempt : reading.attempts) {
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

/// A project gets shared, so the mail or chat around the records stays out of it.
std::string records_in(std::string bytes) {
  const Result<std::string> text = playtest::decoded(bytes);
  if (!text || parse_json(*text)) return bytes;
  std::string records;
  playtest::for_each_record(*text, [&](const Result<Value>& record, std::size_t /*line*/) {
    if (record) records += to_json(*record) + "\n";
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

bool keep_with(Workspace& workspace, const Arrival& arrival, const FoundLevel& found) {
  if (found.set.playtests != playtests_folder_in_front(workspace)) {
    if (found.set.show) found.set.show(workspace);
    if (!found.set.show) found.level().show(workspace);
  }
  return keep_arrival(workspace, arrival, found.set.playtests);
}

void ask_whose(Workspace& workspace, const Arrival& arrival) {
  const auto choose = [&workspace, arrival] {
    ask_for_level(workspace, "The project, folder or level that was played", arrival.wanted,
                  [&workspace, arrival](const FoundLevel& found) { keep_with(workspace, arrival, found); });
  };
  const std::string game =
      arrival.wanted.game.empty() ? "" : " They are of \"" + printable(arrival.wanted.game) + "\".";
  Question question{"Which game are these playtests of?",
                    "No level that is open, beside them or in the campaign is one that was played." + game,
                    {{"Choose the game...", choose}}};
  if (const std::string folder = playtests_folder_in_front(workspace); !folder.empty())
    question.choices.push_back(
        {"Add them here", [&workspace, arrival, folder] { keep_arrival(workspace, arrival, folder); }});
  question.choices.push_back({"Cancel"});
  workspace.ask(std::move(question));
}

bool receive(Workspace& workspace, Arrival arrival) {
  constexpr std::size_t kMostTold = 8;
  if (const std::size_t count = arrival.problems.size(); count > kMostTold) {
    arrival.problems.resize(kMostTold);
    arrival.problems.push_back(fmt::format("and {} more", count - kMostTold));
  }
  if (arrival.texts.empty()) {
    workspace.ask(Question{"No playtest could be read", join(arrival.problems, "\n")});
    return false;
  }
  if (!arrival.problems.empty()) workspace.ask(Question{"Some could not be read", join(arrival.problems, "\n")});
  arrival.wanted.file = arrival.texts.front().path;
  const std::optional<FoundLevel> found = find_level(workspace, arrival.wanted);
  if (found && (found->is_same || found->set.title == arrival.wanted.game))
    return keep_with(workspace, arrival, *found);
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
  std::set<std::string> files;
  for (const std::string& path : paths) {
    std::error_code error;
    const playtest::Reading reading = playtest::load_playtests(fs::absolute(path, error).lexically_normal().string());
    arrival.note(reading);
    for (const playtest::Attempt& attempt : reading.attempts) files.insert(attempt.file);
  }
  for (const std::string& file : files) {
    Result<std::string> bytes = read_file(file);
    const std::string name = fs::path(file).filename().string();
    if (!bytes) arrival.problems.push_back(bytes.error().text());
    if (bytes)
      arrival.texts.push_back({file, safe_file_stem(name.substr(0, name.find('.'))), records_in(*std::move(bytes))});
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
  const playtest::Reading reading = playtest::parse_playtests(bytes, "the clipboard");
  Arrival arrival;
  arrival.note(reading);
  if (!reading.attempts.empty()) {
    const std::string& player = reading.attempts.front().player_name;
    arrival.texts.push_back({"", player.empty() ? "pasted" : safe_file_stem(player), records_in(std::move(bytes))});
  }
  receive(workspace, std::move(arrival));
}

}  // namespace gridwright::editor
