#include "app/editor/model/project_document.hpp"

#include <algorithm>

#include "app/editor/model/document.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/model/game_maps.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {
namespace {

/// Whether a file may be one of the project's levels. Any other has nothing for a rewrite to change.
bool may_name_a_project(const FileText& text) {
  return text != nullptr && text->find("\"project\"") != std::string::npos &&
         text->find(kLevelFormat) != std::string::npos;
}

/// The level after all the passages. Nothing if its file would stay as it is.
Result<std::optional<Level>> passed(Level level, const std::string& file,
                                    std::span<const ProjectDocument::Passage> passages) {
  const Level own = own_part(level);
  for (const ProjectDocument::Passage& passage : passages) {
    if (Refusal refusal = pass(level, file, passage)) return Error{file, "", *refusal};
  }
  return own_part(level) == own ? std::nullopt : std::optional(std::move(level));
}

}  // namespace

Refusal pass(Level& level, const std::string& file, const ProjectDocument::Passage& passage) {
  level = rejoined(std::move(level), passage.from);
  Level rewritten = level;
  Refusal refusal = passage.rewrite ? passage.rewrite(rewritten, file) : std::nullopt;
  if (!refusal && passage.rewrite && rewritten.membership) {
    // Its variations are now on the definitions of after the change.
    rewritten.membership->project = passage.to;
    level = std::move(rewritten);
  }
  level = rejoined(std::move(level), passage.to);
  return refusal;
}

std::vector<ProjectDocument::Passage> ProjectDocument::reversed(std::span<const Passage> passages) {
  std::vector<Passage> back;
  for (const Passage& passage : passages) back.push_back({passage.from, passage.reverse, passage.rewrite, passage.to});
  std::ranges::reverse(back);
  return back;
}

Result<std::shared_ptr<ProjectDocument>> ProjectDocument::open(const std::string& path, const Catalog& catalog) {
  const std::string folder = project_folder(path);
  if (const Result<bool> finished = finish_file_changes(folder); !finished) return finished.error();
  auto document =
      std::make_shared<ProjectDocument>(std::make_shared<const Project>(Project{.folder = folder}), catalog);
  const auto project = document->parse({});
  if (!project) return project.error();
  document->history_.front().project = document->contents_.project = *project;
  document->saved_project_ = *project;
  return document;
}

ProjectDocument::ProjectDocument(std::shared_ptr<const Project> project, const Catalog& catalog)
    : contents_{.project = project, .catalog = &catalog},
      history_{{{.label = "Open"}, project}},
      saved_project_(std::move(project)),
      revision_(unique_number()),
      definitions_revision_(unique_number()) {}

const std::string& ProjectDocument::path() const { return game() != nullptr ? game()->path : project().folder; }

std::string ProjectDocument::title() const {
  return printable(project().name.empty() ? fs::path(path()).filename().string() : project().name);
}

Result<FileText> ProjectDocument::own_text(const std::string& file) {
  if (const auto changed = contents_.unsaved->find(file); changed != contents_.unsaved->end())
    return changed->second.after;
  if (const auto known = read_texts_.find(file); known != read_texts_.end()) return known->second;
  told_stamps_[file] = file_stamp(path_in(project(), file));
  Result<FileText> text = read_file_if_there(path_in(project(), file));
  if (text) read_texts_[file] = *text;
  return text;
}

Result<std::shared_ptr<const Project>> ProjectDocument::parse(const TextChanges& texts) {
  const ProjectFiles files = [&](const std::string& file) -> Result<std::string> {
    const auto given = texts.find(file);
    const Result<FileText> text = given != texts.end() ? given->second.after : own_text(file);
    if (!text) return text.error();
    return *text ? Result(**text) : Error{path_in(project(), file), "", "there is no such file"};
  };
  Result<Project> parsed = parse_project(files, project().folder);
  if (!parsed) return parsed.error();
  return std::make_shared<const Project>(*std::move(parsed));
}

Result<TextChanges> ProjectDocument::own_texts(Project& changed) {
  TextChanges texts;
  std::optional<Error> failure;
  const auto write = [&](const std::string& file, const std::function<std::string(const std::string&)>& make) {
    const Result<FileText> before = own_text(file);
    if (!before) failure = before.error();
    if (before) texts[file] = {*before, file_text(make(*before ? **before : ""))};
  };
  if (changed.art != project().art && changed.art.get() != nullptr) {
    if (project().art_error)
      return Error{project().art_error->file, "", "it has to be mended first, as it cannot be read"};
    for (int number = 1; changed.textures.empty(); ++number) {
      const std::string file = number == 1 ? "art/textures.json" : "art/textures" + std::to_string(number) + ".json";
      if (contents_.stamp(file) == 0) changed.textures = file;
    }
    const std::string folder = fs::path(path_in(changed, changed.textures)).parent_path();
    TextureMap map = *changed.art.get();
    if (map.folder.empty()) map.folder = folder;
    if (map.folder != folder) map = moved_to(std::move(map), folder);
    write(changed.textures,
          [&](const std::string& earlier) { return write_texture_map(map, lossy_utf8_text(earlier)); });
    changed.art = SharedArt(std::move(map));
  }
  const bool has_new_rules =
      changed.definitions.rules != project().definitions.rules || changed.rules_file != project().rules_file;
  if (has_new_rules && !changed.rules_file.empty())
    write(changed.rules_file,
          [&](const std::string& earlier) { return write_rules_file(changed.definitions.rules, earlier); });
  if (write_project(changed) != write_project(project()))
    write(std::string(kProjectFileName),
          [&](const std::string& earlier) { return write_project(changed, lossy_utf8_text(earlier)); });
  if (failure) return *failure;
  return texts;
}

std::vector<std::string> ProjectDocument::level_files() const {
  std::vector<std::string> files = game() != nullptr ? std::vector<std::string>() : unlisted_files(project());
  std::erase_if(files, [this](const std::string& file) { return !contents_.text(file); });
  for (const ListedLevel& listed : project().levels) files.push_back(listed.file);
  return files;
}

Refusal ProjectDocument::rewrite_levels(const ProjectEdit& edit, std::span<const Passage> passages,
                                        TextChanges& texts) {
  if (std::ranges::none_of(passages, [](const Passage& passage) { return passage.rewrite != nullptr; })) return {};
  const bool is_first = unsaved_passages_.empty();
  for (const std::string& file : level_files()) {
    if (is_first) rewritten_stamps_[file] = file_stamp(path_in(project(), file));
    if (texts.contains(file)) continue;
    const Result<FileText> text = contents_.text(file);
    if (!text) return text.error().text() + ".";
    if ((game() == nullptr && !may_name_a_project(*text)) || (edit.may_concern && !edit.may_concern(file, *text)))
      continue;
    const Result<Level> level = contents_.level(file, *text);
    if (!level) return "A level has to be mended first. " + level.error().text() + ".";
    if (!level->membership || level->membership->project != contents_.project) continue;
    const auto changed = passed(*level, file, passages);
    if (!changed) return "In " + printable(file) + ": " + changed.error().message;
    if (!*changed) continue;
    const Result<FileText> written = contents_.text_for(**changed, file, *text);
    if (!written) return written.error().text() + ".";
    texts[file] = {*text, *written};
  }
  return {};
}

void ProjectDocument::know(std::weak_ptr<Document*> document) {
  std::erase_if(documents_, [](const std::weak_ptr<Document*>& known) { return known.expired(); });
  documents_.push_back(std::move(document));
}

std::vector<Document*> ProjectDocument::open_levels() const {
  std::vector<Document*> open;
  for (const std::weak_ptr<Document*>& known : documents_) {
    if (const auto document = known.lock()) open.push_back(*document);
  }
  return open;
}

Refusal ProjectDocument::check_open_levels(std::span<const Passage> passages) const {
  if (passages.empty()) return {};
  for (Document* document : open_levels()) {
    document->follow_project();
    const auto changed = passed(document->level(), document->file(), passages);
    if (!changed) return "In " + printable(document->file()) + ": " + changed.error().message;
  }
  return {};
}

Refusal ProjectDocument::check_savable(const TextChanges& texts) const {
  if (game() != nullptr) return {};
  for (const auto& [file, change] : texts) {
    if (const Result<Done> inside = check_changeable(project().folder, file); !inside)
      return inside.error().text() + ".";
  }
  return {};
}

Refusal ProjectDocument::edit(ProjectEdit edit) {
  Project changed = project();
  if (edit.change) std::exchange(edit.change, nullptr)(changed);
  Result<TextChanges> texts = game() != nullptr ? game_texts(changed) : own_texts(changed);
  if (!texts) return texts.error().text() + (game() != nullptr ? "" : ".");
  if (game() != nullptr) follow_renamed_objects(edit, project(), changed);
  for (auto& [file, text] : std::exchange(edit.files, {})) {
    const Result<FileText> before = contents_.text(file);
    if (!before) return before.error().text() + ".";
    (*texts)[file] = {*before, std::move(text)};
  }
  Step step{std::move(edit), std::make_shared<const Project>(std::move(changed)), *std::move(texts)};
  if (step.edit.rewrite)
    step.passages.push_back({step.project, step.edit.rewrite, step.edit.reverse, contents_.project});
  if (Refusal refusal = check_open_levels(step.passages)) return refusal;
  if (Refusal refusal = rewrite_levels(step.edit, step.passages, step.texts)) return refusal;
  std::erase_if(step.texts, [](const auto& entry) { return same_text(entry.second.before, entry.second.after); });
  if (Refusal refusal = check_savable(step.texts)) return refusal;
  const auto changes_it = [&](const Document* document) {
    const auto level = passed(document->level(), document->file(), step.passages);
    return level && level->has_value();
  };
  if (!step.texts.empty() || (!step.passages.empty() && std::ranges::any_of(open_levels(), changes_it)))
    record(std::move(step));
  return {};
}

void ProjectDocument::record(Step step) {
  arrive(step.project, step.texts, step.passages);
  forget_redo();
  if (step.edit.serial == 0) step.edit.serial = unique_number();
  if (std::exchange(gesture_, step.edit.gesture) != step.edit.gesture || gesture_ == 0 || current_ == 0) {
    history_.push_back(std::move(step));
    ++current_;
    return;
  }
  Step& first = history_.back();
  for (const auto& [file, change] : first.texts)
    step.texts.try_emplace(file, change).first->second.before = change.before;
  step.passages.insert(step.passages.begin(), first.passages.begin(), first.passages.end());
  if (!first.passages.empty()) step.edit.may_concern = nullptr;
  first = std::move(step);
}

void ProjectDocument::arrive(std::shared_ptr<const Project> project, const TextChanges& texts,
                             std::span<const Passage> passages) {
  TextChanges unsaved = *contents_.unsaved;
  for (const auto& [file, change] : texts) {
    const auto entry = unsaved.try_emplace(file, change).first;
    entry->second.after = change.after;
    if (same_text(entry->second.before, change.after)) unsaved.erase(entry);
  }
  revision_ = unique_number();
  if (project->definitions != contents_.project->definitions) definitions_revision_ = revision_;
  contents_.project = std::move(project);
  contents_.unsaved = std::make_shared<const TextChanges>(std::move(unsaved));
  for (const Passage& passage : passages) {
    passages_.push_back(passage);
    const bool is_way_back = !unsaved_passages_.empty() && unsaved_passages_.back().from == passage.to &&
                             unsaved_passages_.back().to == passage.from;
    is_way_back ? unsaved_passages_.pop_back() : unsaved_passages_.push_back(passage);
  }
  if (is_modified()) return;
  unsaved_passages_.clear();
  saved_project_ = contents_.project;
}

Refusal ProjectDocument::travel(Step& step, bool forwards) {
  TextChanges texts;
  for (auto& [file, change] : step.texts) {
    FileText& expected = forwards ? change.before : change.after;
    const FileText& wanted = forwards ? change.after : change.before;
    const bool is_own = read_texts_.contains(file);
    const Result<FileText> found = is_own ? own_text(file) : contents_.text(file);
    if (!found) return found.error().text() + ".";
    // A level that goes keeps its later edits, for when it comes back.
    if (wanted == nullptr) expected = *found;
    if (is_own || same_text(*found, expected)) {
      texts[file] = {*found, wanted};
    } else if (expected == nullptr) {
      return "There is another " + printable(file) + " now.";
    }
  }
  const std::vector<Passage> passages = forwards ? step.passages : reversed(step.passages);
  if (Refusal refusal = check_open_levels(passages)) return refusal;
  if (Refusal refusal = rewrite_levels(step.edit, passages, texts)) return refusal;
  current_ = forwards ? current_ + 1 : current_ - 1;
  gesture_ = 0;
  arrive(history_[current_].project, texts, passages);
  return {};
}

Refusal ProjectDocument::undo() { return can_undo() ? travel(history_[current_], false) : std::nullopt; }
Refusal ProjectDocument::redo() { return can_redo() ? travel(history_[current_ + 1], true) : std::nullopt; }

Result<Done> ProjectDocument::take_from_disk(const std::string& file) {
  const Result<FileText> on_disk = read_file_if_there(path_in(project(), file));
  if (!on_disk) return on_disk.error();
  TextChanges unsaved = *contents_.unsaved;
  unsaved.erase(file);
  if (!unsaved_passages_.empty() && may_name_a_project(*on_disk)) {
    const Result<Level> level =
        ProjectContents{.project = saved_project_, .catalog = contents_.catalog}.level(file, *on_disk);
    if (!level) return level.error();
    const auto changed = level->membership ? passed(*level, file, unsaved_passages_) : std::optional<Level>();
    if (!changed) return changed.error();
    const Result<FileText> written = *changed ? contents_.text_for(**changed, file, *on_disk) : on_disk;
    if (!written) return written.error();
    if (*changed) unsaved[file] = {*on_disk, *written};
  }
  contents_.unsaved = std::make_shared<const TextChanges>(std::move(unsaved));
  revision_ = unique_number();
  return Done{};
}

}  // namespace gridwright::editor
