// How a ProjectDocument keeps in step with the disk.

#include <algorithm>

#include "app/editor/model/document.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/model/project_document.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::editor {

std::vector<std::string> ProjectDocument::conflicts() const {
  if (game() != nullptr) return has_game_changed() ? std::vector{project().rules_file} : std::vector<std::string>();
  std::vector<std::string> files;
  for (const auto& [file, change] : *contents_.unsaved) {
    const Result<FileText> found = read_file_if_there(path_in(project(), file));
    if (found && *found != nullptr && !same_text(*found, change.before) && !same_text(*found, change.after))
      files.push_back(file);
  }
  return files;
}

bool ProjectDocument::is_own_file(const std::string& file) const {
  return game() != nullptr ? file == project().rules_file : read_texts_.contains(file);
}

Result<Done> ProjectDocument::save(const std::map<std::string, FileText>& levels) {
  if (game() != nullptr) return save_game(levels);
  // A level that was written elsewhere after a rename has yet to get it. One that cannot is left as it is.
  for (const std::string& file : unsaved_passages_.empty() ? std::vector<std::string>() : level_files()) {
    if (!contents_.unsaved->contains(file) && !levels.contains(file) &&
        rewritten_stamps_[file] != file_stamp(path_in(project(), file)))
      std::ignore = take_from_disk(file);
  }
  std::map<std::string, FileText> texts = levels;
  for (const auto& [file, change] : *contents_.unsaved) texts.try_emplace(file, change.after);
  std::vector<FileChange> changes;
  // By the name that it has on disk, which for the project's own file may be in another case.
  for (const auto& [file, text] : texts)
    changes.push_back({file == kProjectFileName ? file_in(project(), path_in(project(), file)) : file, text});
  if (const Result<Done> saved = change_files(project().folder, changes); !saved) return saved.error();

  for (auto& [file, text] : read_texts_) {
    if (const auto written = texts.find(file); written != texts.end()) text = written->second;
    // So that a change which was left on disk is noticed again.
    told_stamps_[file] = -1;
  }
  forget_unsaved();
  return Done{};
}

void ProjectDocument::forget_unsaved() {
  contents_.unsaved = std::make_shared<const TextChanges>();
  unsaved_passages_.clear();
  saved_project_ = contents_.project;
  gesture_ = 0;
  revision_ = unique_number();
}

bool ProjectDocument::notice_change_on_disk() {
  if (game() != nullptr) {
    const std::int64_t stamp = file_stamp(path());
    return std::exchange(told_stamps_[path()], stamp) != stamp && (stamp == 0 || has_game_changed());
  }
  bool has_changed = false;
  for (const auto& [file, text] : read_texts_) {
    const std::int64_t stamp = file_stamp(path_in(project(), file));
    if (std::exchange(told_stamps_[file], stamp) == stamp) continue;
    const Result<FileText> found = read_file_if_there(path_in(project(), file));
    has_changed = has_changed || !found || !same_text(*found, text);
  }
  return has_changed;
}

Result<Done> ProjectDocument::reload() {
  if (game() != nullptr) return reload_game();
  const bool gives_up = std::ranges::any_of(conflicts(), [this](const std::string& file) { return is_own_file(file); });
  Step step{{.label = "Reload from disk"}, nullptr};
  if (gives_up) {
    for (const auto& [file, change] : *contents_.unsaved) step.texts[file].before = change.after;
    step.passages = reversed(unsaved_passages_);
  }
  for (const auto& [file, text] : read_texts_) {
    if (!contents_.unsaved->contains(file)) step.texts[file].before = text;
  }
  for (auto& [file, change] : step.texts) {
    const Result<FileText> found = read_file_if_there(path_in(project(), file));
    if (!found) return found.error();
    change.after = *found;
  }
  const auto parsed = parse(step.texts);
  if (!parsed) return parsed.error();
  step.project = *parsed;

  for (const auto& [file, change] : step.texts) {
    if (is_own_file(file)) read_texts_[file] = change.after;
  }
  TextChanges unsaved = *contents_.unsaved;
  std::erase_if(unsaved, [&](const auto& entry) { return step.texts.contains(entry.first); });
  std::erase_if(step.texts, [](const auto& entry) { return same_text(entry.second.before, entry.second.after); });
  if (!step.texts.empty()) record(std::move(step));
  contents_.unsaved = std::make_shared<const TextChanges>(std::move(unsaved));
  if (is_modified()) return Done{};
  unsaved_passages_.clear();
  saved_project_ = contents_.project;
  return Done{};
}

Result<Done> ProjectDocument::recover(const TextChanges& unsaved) {
  if (game() != nullptr) return recover_game(unsaved);
  Step step{{.label = "Recover unsaved work"}, nullptr};
  for (const auto& [file, change] : unsaved) {
    const Result<FileText> found = is_own_file(file) ? own_text(file) : contents_.text(file);
    if (!found) return found.error();
    step.texts[file] = {*found, change.after};
  }
  const auto parsed = parse(step.texts);
  if (!parsed) return parsed.error();
  step.project = *parsed;
  for (const std::string& file : {step.project->rules_file, step.project->textures}) {
    if (step.texts.contains(file)) read_texts_.try_emplace(file, step.texts[file].before);
  }
  record(std::move(step));
  // Made on what was there then, so that saving asks before it replaces anything newer.
  TextChanges based = *contents_.unsaved;
  for (auto& [file, change] : based) {
    if (const auto recovered = unsaved.find(file); recovered != unsaved.end()) change.before = recovered->second.before;
  }
  contents_.unsaved = std::make_shared<const TextChanges>(std::move(based));
  return Done{};
}

}  // namespace gridwright::editor
