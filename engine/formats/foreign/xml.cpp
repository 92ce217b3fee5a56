#include "engine/formats/foreign/xml.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/foreign/foreign_map.hpp"

namespace gridwright::foreign {
namespace {

std::string declared_encoding(std::string_view bytes) {
  bytes = trim(bytes);
  if (!bytes.starts_with("<?xml")) return "";
  const std::string_view declaration = bytes.substr(0, bytes.find("?>"));
  const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (open == std::string_view::npos) return "";
  return lower_case(declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1));
}

std::string decode_xml(std::string_view bytes) {
  const std::string encoding = declared_encoding(bytes);
  if (encoding.empty() || encoding.starts_with("utf")) return decode_text(bytes);
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Refusal(fmt::format("its encoding \"{}\" is not one that this system knows", encoding));
  std::string source(bytes);
  std::string text(4 * source.size(), '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  if (unread > 0)
    throw Refusal(fmt::format("byte {} is not in its declared encoding, {}", source.size() - unread + 1, encoding));
  text.resize(text.size() - room);
  return decode_text(text);
}

/// Near enough, and before they take any memory.
std::size_t count_elements_and_attributes(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
    count += (text[i - 1] == '<' && text[i] != '/') || text[i] == '=' ? 1U : 0U;
  return count;
}

}  // namespace

pugi::xml_node parse_xml(std::string_view bytes, pugi::xml_document& document) {
  const std::string text = decode_xml(bytes);
  if (count_elements_and_attributes(text) > kMostValues)
    throw Refusal(fmt::format("it has more than {} XML elements and attributes", kMostValues));
  const pugi::xml_parse_result result = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!result) {
    const auto line = 1 + std::count(text.begin(), text.begin() + std::min(result.offset, std::ssize(text)), '\n');
    throw Refusal(fmt::format("line {}: not valid XML: {}", line, lower_case(result.description())));
  }
  return document.document_element();
}

std::string clean_text(const char* text) { return decode_text(text); }

}  // namespace gridwright::foreign
