#include "app/editor/ui/thumbnails.hpp"

#include <algorithm>

#include "app/editor/workspace/overview.hpp"
#include "engine/render/settled.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostPictures = 400;

Image picture_of(Editor& editor, const Level& level, bool is_bundled, const SharedArt& atlas, ImVec2 plate,
                 Box& frame) {
  ArtSubject subject = art_subject(level, is_bundled);
  if (atlas.get() != nullptr) subject.project = atlas;
  const Document document(level, editor.catalog);
  Scene scene;
  scene.follow(document, editor.textures.art_for(subject), {}, false);
  frame = Overview::frame_of(level, scene);
  const Size cells = frame.size();
  const float cell_side =
      std::min(plate.x / static_cast<float>(cells.width), plate.y / static_cast<float>(cells.height));
  const int side = std::max(4, static_cast<int>(cell_side * static_cast<float>(std::max(cells.width, cells.height))));
  Overview overview(side, level.size().area() == 1 ? side : side / 4);
  overview.update(level, as_drawn(level, editor.catalog).board, scene);
  const Size size = overview.image().size;
  const int longest = std::max(size.width, size.height);
  if (longest <= side) return overview.image();
  return resized(overview.image(),
                 {std::max(1, size.width * side / longest), std::max(1, size.height * side / longest)});
}

}  // namespace

void Thumbnails::follow(const Ui& ui, bool are_bundled, SharedArt atlas) {
  atlas_ = std::move(atlas);
  are_bundled_ = are_bundled;
  const Textures& textures = ui.editor.textures;
  const std::pair with(are_bundled ? textures.art_for({.is_bundled = true}).revision : textures.revision(), ui.scale);
  if (std::exchange(drawn_with_, with) != with || std::exchange(is_resized_, false) || pictures_.size() > kMostPictures)
    pictures_.clear();
}

std::pair<ImVec2, ImVec2> Thumbnails::draw(Ui& ui, std::uint64_t key, const Level& level, ImVec2 corner, ImVec2 size) {
  if (std::exchange(plate_, {size.x, size.y}) != std::pair(size.x, size.y) && !pictures_.empty()) is_resized_ = true;
  const auto [found, is_new] = pictures_.try_emplace(key);
  auto& [picture, frame] = found->second;
  if (is_new) picture.show(picture_of(ui.editor, level, are_bundled_, atlas_, size, frame));
  const ImVec2 shown(static_cast<float>(picture.size().width), static_cast<float>(picture.size().height));
  const ImVec2 start(std::floor(corner.x + (size.x - shown.x) / 2), std::floor(corner.y + (size.y - shown.y) / 2));
  ImGui::GetWindowDrawList()->AddImage(picture.id(), start, start + shown);
  const float side = shown.x / static_cast<float>(frame.size().width);
  const ImVec2 first = start - ImVec2(static_cast<float>(frame.first.x), static_cast<float>(frame.first.y)) * side;
  return {first,
          first + ImVec2(static_cast<float>(level.size().width), static_cast<float>(level.size().height)) * side};
}

}  // namespace gridwright::editor
