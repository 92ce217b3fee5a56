#pragma once

#include "app/editor/model/rule_picture.hpp"
#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

ImVec2 picture_size(const Ui& ui, const RulePicture& picture);
/// In the sprites of the level that is showing.
void draw_picture(Ui& ui, const RulePicture& picture, ImVec2 corner);

}  // namespace gridwright::editor
