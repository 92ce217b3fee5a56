#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/platform/windows/filesystem.hpp"

namespace gridwright::fs {
namespace {

bool starts_with_drive(std::string_view text) {
  return text.size() > 1 && text[1] == ':' && (text[0] | ' ') >= 'a' && (text[0] | ' ') <= 'z';
}

std::size_t root_name_length(std::string_view text) {
  if (starts_with_drive(text)) return 2;
  if (text.size() < 3 || !text.starts_with("//") || text[2] == '/') return 0;
  const std::size_t server_end = text.find('/', 2);
  return server_end == std::string_view::npos ? text.size() : std::min(text.find('/', server_end + 1), text.size());
}

/// In one case, and without the slash that a share may or may not end in.
std::string comparable(const path& part) {
  std::string text = lower_case(part.string());
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

}  // namespace

path::path(std::string text) : text_(std::move(text)) {
  std::ranges::replace(text_, '\\', '/');
  if (text_.starts_with("//?/UNC/")) text_.erase(2, 6);
  if (text_.starts_with("//?/") && starts_with_drive(text_.substr(4))) text_.erase(0, 4);
  // The way to another drive, as lexically_relative gives it.
  const std::size_t last_up = text_.rfind("/../");
  if (last_up != std::string::npos && is_absolute() && root_name_length(text_.substr(last_up + 4)) > 0)
    text_.erase(0, last_up + 4);
  if (starts_with_drive(text_)) text_[0] &= ~' ';
}

std::size_t path::root_length() const {
  return std::min(text_.find_first_not_of('/', root_name_length(text_)), text_.size());
}

std::size_t path::filename_start() const { return std::max(root_length(), text_.rfind('/') + 1); }

std::size_t path::extension_start() const {
  const std::size_t dot = text_.rfind('.');
  const std::size_t start = filename_start();
  return dot == std::string::npos || dot <= start || text_.substr(start) == ".." ? text_.size() : dot;
}

path path::parent_path() const {
  std::size_t end = filename_start();
  while (end > root_length() && text_[end - 1] == '/') --end;
  return text_.substr(0, end);
}

path& path::operator/=(const path& other) {
  if (empty() || root_name_length(other.text_) > 0) return *this = other;
  if (other.is_absolute()) return *this = text_.substr(0, root_name_length(text_)) + other.text_;
  return *this = text_ + (text_.ends_with('/') ? "" : "/") + other.text_;
}

path& path::replace_extension(const path& extension) {
  const bool needs_dot = !extension.empty() && !extension.text_.starts_with('.');
  return *this = text_.substr(0, extension_start()) + (needs_dot ? "." : "") + extension.text_;
}

path path::lexically_normal() const {
  if (empty()) return {};
  std::vector<std::string> names;
  for (const path& name : relative_path()) {
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (name != "." && !(name == ".." && is_absolute())) {
      names.push_back(name);
    }
  }
  path normal = text_.substr(0, std::min(root_length(), root_name_length(text_) + 1));
  for (const std::string& name : names) normal /= name;
  const bool names_folder = !has_filename() || filename() == "." || filename() == "..";
  if (names_folder && !names.empty() && names.back() != "..") normal /= "";
  return normal.empty() ? "." : normal;
}

path path::lexically_relative(const path& base) const {
  if (is_absolute() != base.is_absolute()) return {};
  auto own = begin();
  auto other = base.begin();
  for (; own != end() && other != end() && comparable(*own) == comparable(*other); ++own) ++other;
  int ups = 0;
  for (; other != end(); ++other) ups += *other == ".." ? -1 : *other == "." ? 0 : 1;
  if (ups < 0) return {};
  std::string way;
  for (; ups > 0; --ups) way += "../";
  for (; own != end(); ++own) way += ((*own).is_absolute() ? *own : *own / "").text_;
  return way.empty() ? "." : way.substr(0, way.size() - 1);
}

path path::lexically_proximate(const path& base) const {
  const path way = lexically_relative(base);
  return way.empty() || comparable(root_path()) != comparable(base.root_path()) ? *this : way;
}

std::strong_ordering path::compare(const path& other) const {
  const auto rank = [](char letter) { return letter == '/' ? -1 : static_cast<unsigned char>(letter); };
  return std::lexicographical_compare_three_way(text_.begin(), text_.end(), other.text_.begin(), other.text_.end(),
                                                [&](char a, char b) { return rank(a) <=> rank(b); });
}

path path::iterator::operator*() const {
  return rest_.is_absolute() ? rest_.root_path() : path(rest_.text_.substr(0, rest_.text_.find('/')));
}

path::iterator& path::iterator::operator++() {
  rest_.text_.erase(0, rest_.text_.find_first_not_of('/', (**this).text_.size()));
  return *this;
}

}  // namespace gridwright::fs
