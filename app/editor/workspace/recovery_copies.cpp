#include "app/editor/workspace/recovery_copies.hpp"

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

constexpr std::string_view kUnsavedProjectFormat = "gridwright-unsaved-project";
constexpr std::string_view kNotedProjectKey = "recovered_project";

}  // namespace

std::string write_unsaved_project(const std::string& folder, const TextChanges& unsaved) {
  const auto value_of = [](const FileText& text) { return text ? Value(replace_invalid_utf8(*text)) : Value(); };
  Value::List files;
  for (const auto& [file, change] : unsaved)
    files.push_back(
        Value::object({{"file", file}, {"was", value_of(change.before)}, {"text", value_of(change.after)}}));
  return to_json_file(
      Value::object(
          {{"format", kUnsavedProjectFormat}, {"version", 1}, {"folder", folder}, {"files", Value::list(files)}}),
      {"files"});
}

std::optional<UnsavedProject> read_unsaved_project(const Value& document) {
  if (document["format"] != kUnsavedProjectFormat || document["version"] != 1) return std::nullopt;
  const auto text_of = [](const Value& value) { return value.is_text() ? file_text(value.text()) : nullptr; };
  UnsavedProject project{document["folder"].text(), {}};
  for (const Value& file : document["files"].items())
    project.unsaved[file["file"].text()] = {text_of(file["was"]), text_of(file["text"])};
  return project;
}

Level with_project_noted(Level level) {
  if (!level.membership) return level;
  const Level own = own_part(level);
  Value::Members prefabs;
  for (const Prefab& prefab : own.prefabs) prefabs.push_back({prefab.name, spec_to_value(prefab.spec)});
  level.unread.set(kNotedProjectKey, Value::object({{"folder", level.membership->project->folder},
                                                    {"link", level.membership->link},
                                                    {"components", own.components},
                                                    {"prefabs", Value::object(std::move(prefabs))},
                                                    {"lines", shared_lines(level)}}));
  return standalone(std::move(level));
}

std::string noted_project(const Level& level) { return level.unread[kNotedProjectKey]["folder"].text(); }

Level back_in_project(Level level, std::shared_ptr<const Project> project) {
  const Value note = level.unread[kNotedProjectKey];
  level.unread.erase(kNotedProjectKey);
  if (project == nullptr) return level;
  level.components = Value::object(note["components"].members());
  level.prefabs.clear();
  for (const auto& [name, spec] : note["prefabs"].members()) level.prefabs.push_back({name, spec_from_value(spec)});
  const std::int64_t lines = std::clamp<std::int64_t>(note["lines"].integer().value_or(0), 0, std::ssize(level.rules));
  level.rules.erase(level.rules.begin(), level.rules.begin() + lines);
  return joined(std::move(level), std::move(project), note["link"].text());
}

}  // namespace gridwright::editor
