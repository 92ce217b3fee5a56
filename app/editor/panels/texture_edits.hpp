#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// Changes and saves the texture map, and tells the designer of a failure, or of the copy that a bundled map gets.
inline void change_textures(Editor& editor, const std::function<void(TextureMap&)>& edit, std::uint64_t gesture = 0) {
  const bool was_bundled = editor.textures.is_bundled();
  const Result<Done> changed = editor.textures.change(edit, gesture);
  if (!changed) return editor.complain("The texture map was not changed", changed.error());
  if (was_bundled && !editor.textures.is_bundled())
    editor.notify("Bundled maps stay as they are, so you now have a copy: " + editor.textures.map().name);
}

}  // namespace gridwright::editor
