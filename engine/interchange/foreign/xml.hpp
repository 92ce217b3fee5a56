#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

/// These throw Refusal.
namespace gridwright::foreign {

/// In lower case. Empty if the bytes do not start with an XML declaration that names one.
std::string declared_encoding(std::string_view bytes);

/// Reads XML in the encoding that it declares, else in UTF-8, and returns its root element.
/// It fetches and expands no entities.
pugi::xml_node parse_xml(std::string_view bytes, pugi::xml_document& document);

/// An attribute's or element's text as well-formed UTF-8, which a character reference need not give.
std::string clean_text(const char* text);

}  // namespace gridwright::foreign
