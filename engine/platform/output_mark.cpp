#include "engine/platform/output_mark.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "engine/base/file_format.hpp"

namespace gridwright {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF8"); }

uLong crc_after(uLong crc, std::string_view bytes) {
  return crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

/// The mark as the file's format carries it. Its length does not depend on the checksum.
std::string mark_for(std::string_view bytes, std::string_view kind, std::string_view checksum) {
  const std::string text = fmt::format("Gridwright {} {}", kind, checksum);
  if (is_png(bytes)) {
    const std::string chunk = std::string("tEXtSoftware") + '\0' + text;
    return big_endian(chunk.size() - 4) + chunk + big_endian(crc_after(0, chunk));
  }
  if (is_gif(bytes)) return std::string("\x21\xFE") + static_cast<char>(text.size()) + text + '\0';
  return bytes.starts_with('<') ? fmt::format("<!-- {} -->\n", text)
                                : fmt::format("  \"{}\": \"{}\",\n", kMarkKey, text);
}

/// After a PNG's header, an XML declaration, or JSON's format and version; and before a GIF's last byte.
std::size_t mark_offset(std::string_view bytes, std::size_t unmarked_size) {
  constexpr std::size_t kPngHeaderEnd = 33;
  if (is_png(bytes)) return std::min(kPngHeaderEnd, unmarked_size);
  if (is_gif(bytes)) return unmarked_size - 1;
  std::size_t offset = 0;
  for (int lines = bytes.starts_with('<') ? 1 : 3; lines > 0; --lines) offset = bytes.find('\n', offset) + 1;
  return offset;
}

}  // namespace

std::string checksum_of(std::string_view bytes) {
  uLong crc = 0;
  for (std::size_t start = 0; start < bytes.size();) {
    const std::size_t end = std::min(bytes.find('\r', start), bytes.size());
    crc = crc_after(crc, bytes.substr(start, end - start));
    start = end + 1;
  }
  return fmt::format("{:08x}", crc);
}

std::string with_output_mark(std::string bytes, std::string_view kind) {
  bytes.insert(mark_offset(bytes, bytes.size()), mark_for(bytes, kind, checksum_of(bytes)));
  return bytes;
}

bool has_output_mark(std::string bytes, std::string_view kind) {
  if (!is_png(bytes) && !is_gif(bytes)) std::erase(bytes, '\r');
  const std::size_t length = mark_for(bytes, kind, checksum_of("")).size();
  if (bytes.size() <= length) return false;
  const std::size_t offset = mark_offset(bytes, bytes.size() - length);
  const std::string found = bytes.substr(offset, length);
  bytes.erase(offset, length);
  return found == mark_for(bytes, kind, checksum_of(bytes));
}

}  // namespace gridwright
