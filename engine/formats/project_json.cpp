#include "engine/formats/project_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/language/syntax.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

Error wrong_in_project(std::string place, std::string message) {
  return {"", std::move(place), std::move(message), Error::Kind::invalid};
}

/// As a level of one cell would read them, so that the two formats cannot drift apart.
Result<Definitions> read_shared_definitions(const Value& document) {
  Value level = Value::object({{"format", kLevelFormat}, {"version", kLevelVersion}, {"width", 1}, {"height", 1}});
  for (const char* key : {"components", "prefabs", "rules"}) {
    const bool names_a_file = std::string_view(key) == "rules" && document[key].is_text();
    if (!names_a_file) level.set(key, document[key]);
  }
  Result<Level> read = level_from_value(level);
  if (!read) return read.error();
  return Definitions{std::move(read->components), std::move(read->prefabs), std::move(read->rules)};
}

Result<std::vector<std::string>> read_rules_file(const Result<std::string>& bytes) {
  if (!bytes) return bytes.error();
  const Result<std::string> text = utf8_text(*bytes);
  if (!text) return text.error();
  if (static_cast<std::size_t>(std::ranges::count(*text, '\n')) > language::kMostLines)
    return wrong_in_project("", fmt::format("rules can have at most {} lines", language::kMostLines));
  std::vector<std::string> lines;
  for (std::string_view line : split(*text, text->find('\n') == std::string::npos ? '\r' : '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.emplace_back(line);
  }
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

Result<std::vector<std::string>> read_texts(const Value& document, std::string_view key, const char* wanted) {
  const Value& list = document[key];
  if (!list.is_null() && !list.is_list())
    return wrong_in_project(pointer_to("", key), fmt::format("must be a list, not {}", excerpt(list)));
  if (list.items().size() > kMostLevels) return wrong_in_project(pointer_to("", key), too_many_levels());
  std::vector<std::string> texts;
  for (const Value& item : list.items()) {
    if (item.text().empty()) {
      return wrong_in_project(pointer_to(pointer_to("", key), texts.size()),
                              fmt::format("must be {}, not {}", wanted, excerpt(item)));
    }
    texts.push_back(item.text());
  }
  return texts;
}

Result<std::vector<ListedLevel>> read_listed_levels(const Value& document) {
  const auto files = read_texts(document, "levels", "the path of a level file");
  if (!files) return files.error();
  std::vector<ListedLevel> levels;
  levels.reserve(files->size());
  std::unordered_map<std::string_view, std::size_t> places(files->size());
  for (const std::string& file : *files) {
    const std::string& tidy = levels.emplace_back(ListedLevel{tidy_path(file)}).file;
    if (!places.emplace(tidy, levels.size() - 1).second)
      return wrong_in_project(pointer_to("/levels", levels.size() - 1), fmt::format("\"{}\" is listed twice", file));
  }
  const Value& chapters = document["chapters"];
  if (!chapters.is_null() && !chapters.is_list()) return wrong_in_project("/chapters", "must be a list");
  std::vector<const std::string*> starting(levels.size());
  for (std::size_t i = 0; i < chapters.items().size(); ++i) {
    const Value& chapter = chapters.items()[i];
    const std::string place = pointer_to("/chapters", i);
    if (auto error = unknown_key(chapter, place, {"name", "from"})) return *error;
    if (!chapter["name"].is_text() || !chapter["from"].is_text())
      return wrong_in_project(place, "a chapter needs a name, and from: the path of its first level");
    const auto first = places.find(tidy_path(chapter["from"].text()));
    if (first == places.end())
      return wrong_in_project(place + "/from", unknown_name("listed level", chapter["from"].text(), *files));
    if (std::exchange(starting[first->second], &chapter["name"].text()) != nullptr)
      return wrong_in_project(place + "/from", "another chapter starts at that level");
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (starting[i] != nullptr || i > 0)
      levels[i].chapter = starting[i] != nullptr ? *starting[i] : levels[i - 1].chapter;
  }
  return levels;
}

Result<Project> project_from_value(const Value& document) {
  if (const Result<Done> known = check_format(document, kProjectFormat, 1); !known) return known.error();
  for (const char* key : {"name", "textures"}) {
    if (!document[key].is_null() && !document[key].is_text())
      return wrong_in_project(pointer_to("", key), "must be text, not " + excerpt(document[key]));
  }
  Result<Definitions> definitions = read_shared_definitions(document);
  if (!definitions) return definitions.error();
  auto levels = read_listed_levels(document);
  if (!levels) return levels.error();
  auto hidden = read_texts(document, "hidden_prefabs", "a prefab's name");
  if (!hidden) return hidden.error();
  Project project{document["name"].text(),
                  *std::move(definitions),
                  tidy_path(document["rules"].text()),
                  tidy_path(document["textures"].text()),
                  *std::move(levels),
                  *std::move(hidden)};
  for (const Value::Member& member : document.members()) {
    if (std::ranges::count(project_keys(), member.key) == 0) project.unread.members().push_back(member);
  }
  return project;
}

void read_project_art(const ProjectFiles& files, Project& project) {
  if (!lower_case(project.textures).ends_with(".json")) project.textures += fmt::format("/{}", kTextureMapName);
  const bool is_absolute = project.textures.starts_with('/') || project.textures.find(":/") == 1;
  // A network share's path starts with two slashes, which tidying makes one.
  const std::string path =
      is_absolute ? tidy_path(project.textures)
                  : (project.folder.starts_with("//") ? "/" : "") + tidy_path(project.folder + "/" + project.textures);
  const Result<std::string> bytes = files(project.textures);
  Result<TextureMap> map = bytes ? parse_texture_map(*bytes) : bytes.error();
  if (!map) {
    project.art_error = map.error().in_file(path);
    return;
  }
  map->folder = path.substr(0, path.rfind('/'));
  project.art = SharedArt(*std::move(map));
}

}  // namespace

const std::vector<std::string>& project_keys() {
  static const std::vector<std::string> keys{"format", "version",  "name",           "components", "prefabs",
                                             "rules",  "textures", "hidden_prefabs", "levels",     "chapters"};
  return keys;
}

std::string tidy_path(std::string_view path) {
  if (path.find_first_of('\\') == std::string_view::npos && path.find("./") == std::string_view::npos &&
      path.find("//") == std::string_view::npos && !path.ends_with('/'))
    return std::string(path);
  std::string text(path);
  std::ranges::replace(text, '\\', '/');
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  return (text.starts_with('/') ? "/" : "") + join(parts, "/");
}

Result<Project> parse_project(const ProjectFiles& files, const std::string& folder) {
  const std::string name(kProjectFileName);
  const Result<std::string> bytes = files(name);
  if (!bytes) return bytes.error();
  const Result<Value> document = parse_json_file(*bytes);
  Result<Project> project = document ? project_from_value(*document) : document.error();
  if (!project) return project.error().in_file(folder + "/" + name);
  project->folder = folder;
  if (!project->rules_file.empty()) {
    auto rules = read_rules_file(files(project->rules_file));
    if (!rules) return rules.error().in_file(folder + "/" + project->rules_file);
    project->definitions.rules = *std::move(rules);
  }
  if (!project->textures.empty()) read_project_art(files, *project);
  return project;
}

std::string write_project(const Project& project, std::string_view commented) {
  const auto list_of = [](const std::vector<std::string>& texts) { return Value::list({texts.begin(), texts.end()}); };
  const Definitions& shared = project.definitions;
  Value document = Value::object({{"format", kProjectFormat}, {"version", 1}});
  if (!project.name.empty()) document.set("name", project.name);
  for (const Value::Member& member : project.unread.members()) document.members().push_back(member);
  if (!shared.components.members().empty()) document.set("components", shared.components);
  Value::Members prefabs;
  for (const Prefab& prefab : shared.prefabs) prefabs.push_back({prefab.name, spec_to_value(prefab.spec)});
  if (!prefabs.empty()) document.set("prefabs", Value::object(std::move(prefabs)));
  if (!project.rules_file.empty() || !shared.rules.empty())
    document.set("rules", project.rules_file.empty() ? list_of(shared.rules) : Value(project.rules_file));
  if (!project.textures.empty()) document.set("textures", project.textures);
  if (!project.hidden_prefabs.empty()) document.set("hidden_prefabs", list_of(project.hidden_prefabs));
  Value::List levels;
  Value::List chapters;
  std::string_view chapter;
  for (const ListedLevel& level : project.levels) {
    levels.emplace_back(level.file);
    if (std::exchange(chapter, level.chapter) != level.chapter)
      chapters.push_back(Value::object({{"name", level.chapter}, {"from", level.file}}));
  }
  document.set("levels", Value::list(std::move(levels)));
  if (!chapters.empty()) document.set("chapters", Value::list(std::move(chapters)));
  return with_comments(commented, to_json_file(document, {"components", "prefabs", "rules", "levels", "chapters"}));
}

std::string write_rules_file(const std::vector<std::string>& rules, std::string_view earlier) {
  const char* end = earlier.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  return rules.empty() ? "" : join(rules, end) + end;
}

std::string project_link(const Value& level_document) {
  const std::string& link = level_document["project"].text();
  // Version 1 had no projects, and kept a key of that name as it does any other that a studio adds.
  const bool is_studios = level_document["version"].integer() == 1 && !lower_case(link).ends_with(kProjectFileName);
  return is_studios ? "" : link;
}

}  // namespace gridwright
