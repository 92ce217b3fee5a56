#include "engine/publish/project_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/to_state.hpp"
#include "engine/pictures/texture_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/publish/rules_diff.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

/// A list as an object, so that an element which comes or goes shifts no other.
template <class NameOf>
Value keyed_by(const Value& list, NameOf name_of) {
  Value::Members members;
  std::map<std::string, int> seen;
  for (const Value& item : list.items()) {
    const std::string name = name_of(item);
    const int count = ++seen[name];
    members.push_back({count == 1 ? name : fmt::format("{} ({})", name, count), item});
  }
  return Value::object(std::move(members));
}

Value art_settings(const Project& project) {
  if (project.art.get() == nullptr) return project.art_error ? "unreadable" : Value();
  Value art = texture_map_to_value(*project.art.get());
  art.set("entries", keyed_by(art["entries"], [](const Value& entry) {
            std::string name = entry["appearance"].text();
            for (const Value& condition : entry["with"].items()) name += " " + condition.text();
            return entry["facing"].is_text() ? name + " " + entry["facing"].text() : name;
          }));
  if (!art["sheets"].is_object())
    art.set("sheets", keyed_by(art["sheets"], [](const Value& sheet) { return sheet["name"].text(); }));
  return art;
}

Value project_settings(const Project& project) {
  Value::List chapters;
  std::string_view chapter;
  for (const ListedLevel& level : project.levels) {
    if (std::exchange(chapter, level.chapter) != level.chapter)
      chapters.push_back(Value::object({{"name", level.chapter}, {"from", level.file}}));
  }
  Value starts = keyed_by(Value::list(std::move(chapters)), [](const Value& each) { return each["name"].text(); });
  for (Value::Member& start : starts.members()) start.value.erase("name");
  Value settings = project.unread;
  const auto text = [](const std::string& given) { return given.empty() ? Value() : Value(given); };
  settings.set("name", text(project.name));
  settings.set("rules file", text(project.rules_file));
  settings.set("textures", text(project.textures));
  settings.set("hidden_prefabs", Value::list({project.hidden_prefabs.begin(), project.hidden_prefabs.end()}));
  settings.set("chapters", std::move(starts));
  settings.set("art", art_settings(project));
  return settings;
}

/// By path from the project's folder.
std::map<std::string, std::string> image_checksums(const Project& project) {
  std::map<std::string, std::string> checksums;
  if (project.art.get() == nullptr) return checksums;
  for (const std::string& path : image_files_of(*project.art.get())) {
    const Result<std::string> bytes = read_file(path);
    checksums[file_in(project, path)] = bytes ? checksum_of(*bytes) : "missing";
  }
  return checksums;
}

/// The images that both levels' own art names alike, and whose bytes differ. A version that was copied away from its
/// images, as git's are, has none to compare.
void add_own_image_changes(const Level& before, const Level& after, std::vector<LevelChange>& changes) {
  const TextureMap* old_art = before.art.get();
  const TextureMap* new_art = after.art.get();
  if (old_art == nullptr || new_art == nullptr) return;
  const auto name_in = [](const TextureMap& art, const std::string& path) {
    return fs::path(path).lexically_proximate(art.folder).string();
  };
  std::map<std::string, std::string> old_paths;
  for (const std::string& path : image_files_of(*old_art)) old_paths[name_in(*old_art, path)] = path;
  const TextureMap* shared = after.membership ? after.membership->project->art.get() : nullptr;
  for (const std::string& path : image_files_of(*new_art)) {
    const auto old = old_paths.find(name_in(*new_art, path));
    if (old == old_paths.end() || old->second == path) continue;
    const Result<std::string> was = read_file(old->second);
    const Result<std::string> now = read_file(path);
    if (!was || !now || *was == *now) continue;
    // One that the project has too is told with the project.
    if (shared != nullptr && std::ranges::count(image_files_of(*shared), path) > 0) continue;
    changes.push_back({.field = "image " + old->first, .before = checksum_of(*was), .after = checksum_of(*now)});
  }
}

/// Empty for an invalid level. Rules that can never match in it do not count.
std::string play_fingerprint(Level level, const Catalog& catalog) {
  for (const int line : idle_rule_lines(level, catalog)) level.rules[static_cast<std::size_t>(line - 1)].clear();
  const Result<State> start = to_state(level, catalog);
  return start ? fingerprint_of(*start) : "";
}

/// Pictures are no part of play, unless a rule reads them.
Level with_looks_of(Level level, const Level& model) {
  if (std::ranges::any_of(level.rules,
                          [](const std::string& line) { return contains_ignoring_case(line, "appearance"); }))
    return level;
  std::map<std::string_view, const Value*> looks;
  for (const Prefab& prefab : model.prefabs) looks.emplace(prefab.name, prefab.spec.components.find("appearance"));
  for (Prefab& prefab : level.prefabs) {
    const auto look = looks.find(prefab.name);
    if (look == looks.end()) continue;
    prefab.spec.components.erase("appearance");
    if (look->second != nullptr) prefab.spec.components.set("appearance", *look->second);
  }
  return level;
}

OwnChanges diff_without_images(const Level& before, const Level& after, const Catalog& catalog) {
  if (!before.membership && !after.membership) return {diff_levels(before, after, catalog)};
  std::vector<LevelChange> changes;
  if (before.membership && after.membership) {
    if (before.membership->project->definitions == after.membership->project->definitions)
      return {diff_levels(before, after, catalog)};
    changes = diff_levels(rejoined(before, after.membership->project), after, catalog);
    // After a rename, the new project knows nothing of the old level's pieces.
    std::vector<LevelChange> plain = changes.empty() ? changes : diff_levels(before, after, catalog);
    if (plain.size() < changes.size()) changes = std::move(plain);
  } else {
    changes = diff_levels(standalone(before), standalone(after), catalog);
    // A shared definition that the other version merely lacks is told with the project.
    const Level& member = before.membership ? before : after;
    std::erase_if(changes, [&](const LevelChange& change) {
      const std::string name = change.field.substr(change.field.find('.') + 1);
      return change.kind == LevelChange::Kind::setting &&
             (before.membership ? change.after : change.before).is_null() &&
             ((change.field.starts_with("prefabs.") && is_shared_prefab(member, name)) ||
              (change.field.starts_with("components.") && is_shared_component(member, name)));
    });
  }
  if (!changes.empty()) return {std::move(changes)};
  return {{}, play_fingerprint(with_looks_of(before, after), catalog) != play_fingerprint(after, catalog)};
}

}  // namespace

std::vector<LevelChange> diff_definitions(const Definitions& before, const Definitions& after) {
  const auto value_of = [](const Definitions& shared) {
    Value::Members prefabs;
    for (const Prefab& prefab : shared.prefabs) prefabs.push_back({prefab.name, spec_to_value(prefab.spec)});
    return Value::object({{"components", shared.components}, {"prefabs", Value::object(std::move(prefabs))}});
  };
  std::vector<LevelChange> changes = diff_settings(value_of(before), value_of(after));
  for (LevelChange& change : diff_rules(before.rules, after.rules)) changes.push_back(std::move(change));
  return changes;
}

std::vector<LevelChange> diff_projects(const Project& before, const Project& after) {
  std::vector<LevelChange> changes = diff_definitions(before.definitions, after.definitions);
  for (LevelChange& change : diff_settings(project_settings(before), project_settings(after)))
    changes.push_back(std::move(change));
  const std::map<std::string, std::string> old_images = image_checksums(before);
  for (const auto& [file, checksum] : image_checksums(after)) {
    const auto old = old_images.find(file);
    if (old == old_images.end() || old->second != checksum)
      changes.push_back(
          {.field = "image " + file, .before = old == old_images.end() ? Value() : old->second, .after = checksum});
  }
  return changes;
}

OwnChanges diff_in_projects(const Level& before, const Level& after, const Catalog& catalog) {
  OwnChanges own = diff_without_images(before, after, catalog);
  add_own_image_changes(before, after, own.changes);
  return own;
}

}  // namespace gridwright
