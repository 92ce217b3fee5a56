#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"

struct SDL_Window;

/// What each system's desktop does in its own way.
namespace gridwright::editor {

struct InstalledFont {
  std::string file;
  int index = 0;  ///< Within a collection.
  /// False if the system knows, with the file unopened, that it lacks the character.
  std::function<bool(char32_t)> may_have = [](char32_t /*character*/) { return true; };
};

/// Those that suit an interface come first.
std::vector<InstalledFont> installed_fonts();

/// The scale of text and controls that suits one of SDL's displays.
double display_scale(int display);

/// Makes a new window fit its display, title bar and all.
void fit_to_display(SDL_Window* window);

/// `page` is an HTML file's absolute path.
Result<Done> open_in_browser(const std::string& page);

/// Shows why the editor cannot start, if nobody would see that on standard error.
void show_start_failure(const std::string& message);

}  // namespace gridwright::editor
