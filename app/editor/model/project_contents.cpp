#include "app/editor/model/project_contents.hpp"

#include "app/editor/model/game_file.hpp"
#include "engine/base/file_format.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright::editor {

Result<FileText> ProjectContents::text(const std::string& file) const {
  const auto changed = unsaved->find(file);
  if (changed != unsaved->end()) return changed->second.after;
  if (!game) return read_file_if_there(path_in(*project, file));
  const auto part = game->texts.find(file);
  return part != game->texts.end() ? part->second : FileText();
}

Result<Level> ProjectContents::level(const std::string& file) const {
  const Result<FileText> bytes = text(file);
  return bytes ? level(file, *bytes) : bytes.error();
}

Result<Level> ProjectContents::level(const std::string& file, const FileText& bytes) const {
  if (game) {
    Result<Level> map = bytes ? read_map_part(*bytes) : Error{"", "", "the level has been deleted"};
    if (!map) return map.error().in_file(game->path);
    return joined(*std::move(map), project, project->rules_file);
  }
  const std::string path = path_in(*project, file);
  if (bytes == nullptr) return Error{path, "", "there is no such file"};
  Result<Level> read = read_within_memory([&]() -> Result<Level> {
    const Result<Value> document = parse_json_file(*bytes);
    return document ? level_from_file_value(*document, path, *catalog, project) : document.error();
  });
  return read ? std::move(read) : read.error().in_file(path);
}

std::int64_t ProjectContents::stamp(const std::string& file) const {
  if (!game && !unsaved->contains(file)) return file_stamp(path_in(*project, file));
  const FileText bytes = *text(file);
  return bytes == nullptr ? 0 : static_cast<std::int64_t>(std::hash<std::string>()(*bytes) | 1U);
}

Result<FileText> ProjectContents::text_for(Level level, const std::string& file, const FileText& earlier) const {
  if (game) return map_part(level);
  if (!level.membership || level.membership->project->folder != project->folder)
    level = joined(standalone(std::move(level)), project, link_from(*project, file));
  const Result<std::string> commented = utf8_text(earlier ? *earlier : "");
  Result<std::string> json = text_to_save(level, path_in(*project, file), *catalog, commented ? *commented : "");
  if (!json) return json.error();
  return file_text(*std::move(json));
}

}  // namespace gridwright::editor
