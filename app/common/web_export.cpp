#include "app/common/web_export.hpp"

#include <algorithm>
#include <map>

#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"

namespace gridwright {
namespace {

/// A pack's index or a project's file stands for its folder.
fs::path game_path(const std::string& source) {
  std::error_code error;
  const fs::path path = fs::absolute(source, error).lexically_normal();
  return !path.has_filename() || (!fs::is_directory(path, error) && is_pack(source)) ? path.parent_path() : path;
}

/// Only the bundled campaign has a name without stating one.
std::string game_name(const std::string& name, const fs::path& path) {
  std::error_code error;
  return name.empty() && fs::equivalent(path, fs::path(data_folder()) / "levels", error) ? "The Gridwright campaign"
                                                                                         : name;
}

/// From names alone, so that it outlasts edits and is the same on every machine.
std::string page_id(const PageRequest& request, const ExportOptions& options) {
  const fs::path path = game_path(request.source);
  std::string names = request.title.empty() ? game_name(options.name, path) : request.title;
  if (names.empty() || (request.is_one_level && request.title.empty())) {
    // Many games have a folder of this name.
    if (lower_case(path.filename().string()) == "levels") names += path.parent_path().filename().string();
    names += '\n' + path.filename().string();
  }
  return checksum_of(names) + checksum_of(names + '\n' + (options.details ? options.details->author : ""));
}

/// The options get what the levels share. A level that is drawn with anything else gets all of its art as its own.
Result<Done> choose_page_art(const PageRequest& request, std::vector<Level>& levels,
                             const std::vector<std::string>& files, ExportOptions& options) {
  std::map<std::string, SharedArt> atlases;
  const auto atlas_of = [&](std::size_t level) {
    if (request.is_chosen || level >= files.size() || files[level].empty()) return SharedArt();
    const auto [entry, is_new] = atlases.try_emplace(fs::path(files[level]).parent_path().string());
    if (is_new) entry->second = read_pack_art(entry->first);
    return entry->second;
  };
  const auto shown = [&](const Level& level, const SharedArt& atlas) -> Result<TextureMap> {
    const Result<TextureMap> below = with_base(atlas.get() != nullptr ? *atlas.get() : request.textures);
    if (!below) return below.error();
    return request.is_chosen ? with_own_art(level, *below) : art_of(level, *below);
  };
  const auto folder_of = [](const Level& level) { return level.membership ? level.membership->project->folder : ""; };

  Level bare = levels.front();
  bare.art = {};
  Result<TextureMap> shared = shown(bare, atlas_of(0));
  if (!shared) return shared.error();
  options.atlas = *std::move(shared);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    Level& level = levels[i];
    const bool has_base = level.art.get() != nullptr && !level.art.get()->base.empty();
    if (!has_base && folder_of(level) == folder_of(bare) && atlas_of(i).get() == atlas_of(0).get()) continue;
    Result<TextureMap> own = shown(level, atlas_of(i));
    if (!own) return own.error();
    level.art = SharedArt(*std::move(own));
  }
  return Done{};
}

}  // namespace

std::string usual_page_title(const std::string& name, const std::string& source) {
  const fs::path path = game_path(source);
  if (std::string known = game_name(name, path); !known.empty()) return known;
  std::error_code error;
  return replace_invalid_utf8((fs::is_directory(path, error) ? path.filename() : path.stem()).string());
}

bool is_page_name(const std::string& path) {
  const std::string extension = lower_case(fs::path(path).extension().string());
  return extension == ".html" || extension == ".htm";
}

std::string page_path(const std::string& destination) {
  const fs::path path = destination;
  std::error_code error;
  if (!path.has_filename() || fs::is_directory(path, error)) return (path / "index.html").string();
  return path.has_extension() || fs::is_other(path, error) ? destination : destination + ".html";
}

Result<Done> prepare_page(const PageRequest& request, std::vector<Level>& levels, const std::vector<std::string>& files,
                          ExportOptions& options) {
  Result<WebPlayer> player = load_web_player(web_folder());
  if (!player) return player.error();
  options.page = WebPage{*std::move(player), page_id(request, options)};
  if (levels.empty()) return Done{};
  options.name = request.title.empty()
                     ? usual_page_title(request.is_one_level ? levels.front().name : options.name, request.source)
                     : replace_invalid_utf8(request.title);
  if (options.details && (request.is_one_level || !request.has_last_level)) options.details->ending.clear();
  if (options.carries_art) return choose_page_art(request, levels, files, options);
  for (Level& level : levels) level.decoration.clear();
  return Done{};
}

}  // namespace gridwright
