#include "engine/interchange/foreign/xml.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/foreign_map.hpp"
#include "engine/platform/encodings.hpp"

namespace gridwright::foreign {
namespace {

std::string convert_to_utf8(std::string_view bytes, const std::string& encoding) {
  std::optional<DecodedText> text = decode_text(bytes, encoding);
  if (!text) throw Refusal(fmt::format("its encoding \"{}\" is not one that this system knows", encoding));
  // Text in another encoding may convert without a fault, but then not even its declaration comes through.
  if (!text->is_whole || text->utf8.find("<?xml") == std::string::npos) {
    throw Refusal(fmt::format("line {}: not in its declared encoding, {}: declare the one that it is in",
                              1 + std::ranges::count(text->utf8, '\n'), encoding));
  }
  return std::move(text->utf8);
}

std::string decode_xml(std::string_view bytes) {
  const std::string encoding = declared_encoding(bytes);
  // In XML a byte-order mark outranks the declaration.
  const bool is_utf8 = encoding.empty() || encoding == "utf-8" || bytes.starts_with("\xEF\xBB\xBF");
  Result<std::string> text = is_utf8 ? utf8_text(bytes) : utf8_text(convert_to_utf8(bytes, encoding));
  if (!text) throw Refusal(text.error().text());
  return *std::move(text);
}

/// Near enough, and before they take any memory.
std::size_t count_elements_and_attributes(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
    count += (text[i - 1] == '<' && text[i] != '/') || text[i] == '=' ? 1U : 0U;
  return count;
}

}  // namespace

std::string declared_encoding(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 1024);
  pugi::xml_document document;
  // It fails where the text is cut short, and keeps what it has read by then.
  document.load_buffer(start.data(), start.size(), pugi::parse_declaration);
  const pugi::xml_node first = document.first_child();
  return first.type() == pugi::node_declaration ? lower_case(first.attribute("encoding").value()) : "";
}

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

std::string clean_text(const char* text) { return lossy_utf8_text(text); }

}  // namespace gridwright::foreign
