#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

/// A game in one HTML file: the web player, and a pack for it to play.
namespace gridwright {

/// The files of app/web, as the build leaves them.
struct WebPlayer {
  std::string html;  ///< With the marks {{title}}, {{style}}, {{script}} and {{data}}.
  std::string style;
  std::string script;
  std::string wasm;
};
/// If they are not in the folder, the error says how to get them.
Result<WebPlayer> load_web_player(const std::string& folder);

struct WebPage {
  WebPlayer player;
  std::string id;  ///< Under which a browser keeps the progress.
};

struct PageFile {
  std::string name;
  std::string bytes;
};

/// Of a page's files before they are compressed, since a browser holds them all at once.
inline constexpr std::size_t kMostPageBytes = std::size_t{256} << 20U;

/// Without what players do not need and should not read: the solution, unknown keys, hidden decoration and the words of
/// comments. It plays as before, and has the same fingerprint.
Result<Level> for_players(Level level, const Catalog& catalog);

/// `files` are a pack's, with its index.
Result<std::string> write_web_page(const WebPage& page, const std::string& title, const std::vector<PageFile>& files);
/// The title that such a page was written with. Empty for any other text.
std::string title_of_page(std::string_view html);

}  // namespace gridwright
