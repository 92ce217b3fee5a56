#include "app/editor/platform/texture.hpp"

#include <SDL_opengl.h>

#include <algorithm>

#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {
namespace {

constexpr int kPageSide = 2048;
constexpr int kSmallerCopies = 3;
/// A border that repeats the edge, and is still a pixel wide in the smallest copy, keeps neighbours from bleeding in.
constexpr int kBorder = 1 << kSmallerCopies;
constexpr int kSlotSide = kSpriteSide + 2 * kBorder;
constexpr int kSlotsAcross = kPageSide / kSlotSide;
constexpr std::size_t kSlotsPerPage = std::size_t{kSlotsAcross} * kSlotsAcross;

Image with_border(const Image& sprite) {
  Image slot({kSlotSide, kSlotSide});
  for (int y = 0; y < kSlotSide; ++y) {
    for (int x = 0; x < kSlotSide; ++x) {
      slot.at({x, y}) =
          sprite.at({std::clamp(x - kBorder, 0, kSpriteSide - 1), std::clamp(y - kBorder, 0, kSpriteSide - 1)});
    }
  }
  return slot;
}

}  // namespace

Texture::~Texture() {
  if (name_ != 0) glDeleteTextures(1, &name_);
}

void Texture::allocate(Size size, int smaller_copies) {
  if (name_ == 0) glGenTextures(1, &name_);
  size_ = size;
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, smaller_copies > 0 ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smaller_copies > 0 ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, smaller_copies);
  for (int copy = 0; copy <= smaller_copies; ++copy) {
    glTexImage2D(GL_TEXTURE_2D, copy, GL_RGBA8, size.width >> copy, size.height >> copy, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
  }
}

void Texture::write(const Image& image, Cell corner, int copy) const {
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexSubImage2D(GL_TEXTURE_2D, copy, corner.x, corner.y, image.size.width, image.size.height, GL_RGBA,
                  GL_UNSIGNED_BYTE, image.pixels.data());
}

void Texture::show(const Image& image, Box changed) {
  if (image.size == size_) return write(cropped(image, changed.first, changed.size()), changed.first);
  allocate(image.size);
  write(image);
}

ImTextureID Texture::id() const { return compat::texture_id(name_); }

const SpriteAtlas::Place& SpriteAtlas::find(const Sprite& sprite) {
  const auto [entry, is_new] = places_.try_emplace(sprite);
  if (!is_new) return entry->second;
  const std::size_t number = places_.size() - 1;
  if (number / kSlotsPerPage == pages_.size()) pages_.emplace_back().allocate({kPageSide, kPageSide}, kSmallerCopies);
  const Texture& page = pages_[number / kSlotsPerPage];
  const auto slot = static_cast<int>(number % kSlotsPerPage);
  const Cell corner{slot % kSlotsAcross * kSlotSide, slot / kSlotsAcross * kSlotSide};
  const Image bordered = with_border(resized(*sprite, {kSpriteSide, kSpriteSide}));
  for (int copy = 0; copy <= kSmallerCopies; ++copy) {
    page.write(resized(bordered, {kSlotSide >> copy, kSlotSide >> copy}), {corner.x >> copy, corner.y >> copy}, copy);
  }
  const auto at = [&](int inset) {
    return ImVec2(static_cast<float>(corner.x + inset) / kPageSide, static_cast<float>(corner.y + inset) / kPageSide);
  };
  return entry->second = {page.id(), at(kBorder), at(kBorder + kSpriteSide)};
}

void SpriteAtlas::tidy() {
  const auto is_unused = [](const auto& entry) { return entry.first.use_count() == 1; };
  if (places_.size() > kSlotsPerPage &&
      static_cast<std::size_t>(std::ranges::count_if(places_, is_unused)) > places_.size() / 2)
    places_.clear();
}

}  // namespace gridwright::editor
