#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

/// These throw Refusal.
namespace gridwright::foreign {

/// Reads XML in the encoding that it declares, and returns its root element. It fetches and expands no entities.
pugi::xml_node parse_xml(std::string_view bytes, pugi::xml_document& document);

/// An attribute's or element's text as well-formed UTF-8, which a character reference need not give.
std::string clean_text(const char* text);

}  // namespace gridwright::foreign
