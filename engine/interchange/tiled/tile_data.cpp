#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>
#include <limits>

#include "engine/base/base64.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/readers.hpp"

namespace gridwright::foreign {
namespace {

using Bytes = std::vector<unsigned char>;
using Tiles = std::vector<std::uint32_t>;

Bytes from_base64(std::string_view text) {
  Bytes bytes;
  std::size_t bits = 0;
  unsigned held = 0;
  for (const char character : text) {
    if (character == '=' || static_cast<unsigned char>(character) <= ' ') continue;
    const std::size_t digit = kBase64Digits.find(character);
    if (digit == std::string_view::npos) throw Refusal("its data is not valid base64");
    bits = bits << 6U | digit;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes.push_back(static_cast<unsigned char>(bits >> held));
  }
  return bytes;
}

/// Stops at `room` bytes, so that a small file cannot fill the memory.
Bytes decompressed(Bytes packed, const std::string& compression, std::size_t room) {
  if (compression.empty()) return packed;
  Bytes bytes(room);
  bool is_sound = false;
  if (compression == "zstd") {
    const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
    is_sound = ZSTD_isError(size) == 0 || ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall;
    if (ZSTD_isError(size) == 0) bytes.resize(size);
  } else if (compression == "zlib" || compression == "gzip") {
    constexpr int kEitherHeader = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(room);
    is_sound = inflateInit2(&stream, kEitherHeader) == Z_OK &&
               (inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0);
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
  } else {
    throw Refusal(unknown_name("compression", compression, {"gzip", "zlib", "zstd"}));
  }
  if (!is_sound) throw Refusal(fmt::format("its {} data is damaged", compression));
  return bytes;
}

Tiles from_bytes(const Bytes& bytes) {
  Tiles tiles((bytes.size() + 3) / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) tiles[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
  return tiles;
}

/// Stops at `room` tiles.
Tiles from_csv(std::string_view text, std::size_t room) {
  Tiles tiles;
  for (text = trim(text); !text.empty() && tiles.size() < room;) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::string_view item = trim(text.substr(0, comma));
    const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), tiles.emplace_back());
    if (error != std::errc() || end != item.data() + item.size())
      throw Refusal(fmt::format("tile {} is {}, not a tile id", tiles.size(), excerpt(replace_invalid_utf8(item))));
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return tiles;
}

}  // namespace

void encode_tiles(const Tiles& tiles, Value& layer) {
  constexpr std::size_t kMostListed = 10'000;
  if (tiles.size() > kMostListed) {
    Bytes bytes(4 * tiles.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<unsigned char>(tiles[i / 4] >> (8 * (i % 4)));
    const auto unpacked = static_cast<uLong>(bytes.size());
    uLongf size = compressBound(unpacked);
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes.data(), unpacked) == Z_OK) {
      packed.resize(size);
      layer.set("encoding", "base64");
      layer.set("compression", "zlib");
      layer.set("data", to_base64(packed));
      return;
    }
  }
  layer.set("data", Value::list(Value::List(tiles.begin(), tiles.end())));
}

Tiles decode_tiles(const Value& data, const Value& layer, std::size_t count) {
  const std::string& encoding = layer["encoding"].text();
  Tiles tiles;
  if (!data.is_text()) {
    for (const Value& item : data.items()) {
      const std::int64_t id = item.integer().value_or(-1);
      if (id < 0 || id > std::numeric_limits<std::uint32_t>::max())
        throw Refusal(fmt::format("tile {} is {}, not a tile id", tiles.size() + 1, excerpt(item)));
      tiles.push_back(static_cast<std::uint32_t>(id));
    }
  } else if (encoding == "csv") {
    tiles = from_csv(data.text(), count + 1);
  } else if (encoding == "base64") {
    tiles = from_bytes(decompressed(from_base64(data.text()), layer["compression"].text(), 4 * (count + 1)));
  } else {
    throw Refusal(unknown_name("encoding", encoding, {"csv", "base64"}));
  }
  if (tiles.size() > count) throw Refusal(fmt::format("it has more tiles than its {} cells", count));
  if (tiles.size() < count)
    throw Refusal(fmt::format("it has {} for its {} cells", counted(std::ssize(tiles), "tile"), count));
  return tiles;
}

}  // namespace gridwright::foreign
