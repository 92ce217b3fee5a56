#include "app/editor/platform/web_browser.hpp"

#include <SDL.h>

namespace gridwright::editor {

Result<Done> open_in_browser(const std::string& url) {
  if (SDL_OpenURL(url.c_str()) != 0) return Error{"", "", SDL_GetError()};
  return Done{};
}

}  // namespace gridwright::editor
