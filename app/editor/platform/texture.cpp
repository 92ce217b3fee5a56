#include "app/editor/platform/texture.hpp"

#include <SDL_opengl.h>

#include <algorithm>
#include <utility>

#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {
namespace {

constexpr int kPageSide = 2048;
constexpr int kSmallerCopies = 3;
/// A border that repeats the edge, and is still a pixel wide in the smallest copy, keeps neighbours from bleeding in.
constexpr int kBorder = 1 << kSmallerCopies;
constexpr int kLargestShared = 512;

Size slot_for(Size sprite) {
  const auto padded = [](int side) { return (side + kBorder - 1) / kBorder * kBorder + 2 * kBorder; };
  return {padded(sprite.width), padded(sprite.height)};
}

Image with_border(const Image& sprite) {
  Image slot(slot_for(sprite.size));
  for (int y = 0; y < slot.size.height; ++y) {
    for (int x = 0; x < slot.size.width; ++x) {
      slot.at({x, y}) = sprite.at(
          {std::clamp(x - kBorder, 0, sprite.size.width - 1), std::clamp(y - kBorder, 0, sprite.size.height - 1)});
    }
  }
  return slot;
}

void write_with_copies(const Texture& texture, Image image, Cell corner, int copies) {
  for (int copy = 0; copy <= copies; ++copy) {
    if (copy > 0) image = resized(image, {image.size.width / 2, image.size.height / 2});
    texture.write(image, {corner.x >> copy, corner.y >> copy}, copy);
  }
}

}  // namespace

Texture::~Texture() {
  if (name_ != 0) glDeleteTextures(1, &name_);
}

void Texture::allocate(Size size, int smaller_copies, bool is_smooth) {
  if (name_ == 0) glGenTextures(1, &name_);
  size_ = size;
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, smaller_copies > 0 ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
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

SpriteAtlas::Place SpriteAtlas::add(Pages& pages, const Image& sprite, bool is_smooth) {
  const auto [width, height] = sprite.size;
  if (std::max(width, height) > kLargestShared) {
    const int copies = std::min(width, height) >= kBorder ? kSmallerCopies : 0;
    Texture& texture = pages.whole.emplace_back();
    texture.allocate(sprite.size, copies, is_smooth);
    write_with_copies(texture, sprite, {}, copies);
    return {texture.id(), {0, 0}, {1, 1}};
  }
  const Size slot = slot_for(sprite.size);
  if (pages.next.x + slot.width > kPageSide) pages.next = {0, pages.next.y + std::exchange(pages.row_height, 0)};
  if (pages.textures.empty() || pages.next.y + slot.height > kPageSide) {
    pages.textures.emplace_back().allocate({kPageSide, kPageSide}, kSmallerCopies, is_smooth);
    pages.next = {};
    pages.row_height = 0;
  }
  const Cell corner = std::exchange(pages.next, pages.next + Offset{slot.width, 0});
  pages.row_height = std::max(pages.row_height, slot.height);
  write_with_copies(pages.textures.back(), with_border(sprite), corner, kSmallerCopies);
  const auto at = [&](int x, int y) {
    return ImVec2(static_cast<float>(corner.x + kBorder + x) / kPageSide,
                  static_cast<float>(corner.y + kBorder + y) / kPageSide);
  };
  return {pages.textures.back().id(), at(0, 0), at(width, height)};
}

const SpriteAtlas::Place& SpriteAtlas::find(const Sprite& sprite, bool is_smooth) {
  Pages& pages = pages_.at(is_smooth ? 1 : 0);
  const auto [entry, is_new] = pages.places.try_emplace(sprite);
  if (is_new) entry->second = add(pages, *sprite, is_smooth);
  return entry->second;
}

void SpriteAtlas::tidy() {
  const auto is_unused = [](const auto& entry) { return entry.first.use_count() == 1; };
  for (Pages& pages : pages_) {
    if (pages.textures.size() + pages.whole.size() > 1 &&
        static_cast<std::size_t>(std::ranges::count_if(pages.places, is_unused)) > pages.places.size() / 2)
      pages = {};
  }
}

}  // namespace gridwright::editor
