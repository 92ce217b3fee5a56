#pragma once

#include <string>
#include <vector>

#include "engine/publish/export.hpp"

namespace gridwright {

/// What the command line or the editor knows of a page, beyond its levels.
struct PageRequest {
  std::string source;   ///< The file or folder that was opened.
  std::string title{};  ///< In place of the game's own.
  /// As its file has it: for levels that have no project's art and no pack's atlas, or else for all if it `is_chosen`.
  TextureMap textures{};
  bool is_chosen = false;
  bool is_one_level = false;  ///< The source is a level by itself, and not a game.
  bool has_last_level = true;
};

/// The game's name, or without one that of the file or folder that it came from.
std::string usual_page_title(const std::string& name, const std::string& source);

/// Whether the name ends as a web page's does.
bool is_page_name(const std::string& path);
/// Where a page goes: a folder gets an index.html, and a name with no ending gets ".html".
std::string page_path(const std::string& destination);

/// Makes the options those of a page, with the web player, the title, the id and the art that the editor shows.
/// `files` has each level's file, or is empty. The options must have the game's name and details already.
Result<Done> prepare_page(const PageRequest& request, std::vector<Level>& levels, const std::vector<std::string>& files,
                          ExportOptions& options);

}  // namespace gridwright
