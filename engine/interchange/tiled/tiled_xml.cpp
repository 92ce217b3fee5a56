#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/foreign/xml.hpp"

namespace gridwright::foreign {
namespace {

constexpr std::size_t kMostAttributes = 100;

Value converted(const pugi::xml_node& node, int depth);

void append(Value& object, std::string_view key, Value item) {
  Value* list = object.find(key);
  if (list == nullptr || !list->is_list()) list = &object.set(key, Value::list());
  list->items().push_back(std::move(item));
}

Value number_or_text(const std::string& text) {
  const std::string_view digits = trim(text);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (!digits.empty() && (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(number)))
    return text;
  const std::optional<std::int64_t> whole = Value(number).integer();
  return whole ? Value(*whole) : Value(number);
}

/// A property, an item of a list or a member of a class. Members keep their types, which they lack in JSON.
Value typed_property(const pugi::xml_node& node, int depth) {
  Value property = converted(node, depth);
  const std::string type = property["type"].text();
  if (type == "class") return property;
  // A file of object types has defaults, and text of several lines is the element's content.
  Value value = property[property["default"].is_null() ? "value" : "default"];
  if (value.is_null()) value = clean_text(node.text().get());
  if (type == "list") value = Value::list(property["items"].items());
  if (type == "bool") value = value == "true" || value == "1";
  if (type == "int" || type == "float" || type == "object") value = number_or_text(value.text());
  property.erase("items");
  property.set("value", std::move(value));
  return property;
}

/// Tiles that are written one element each become CSV.
Value tile_data(const pugi::xml_node& node, bool is_encoded) {
  if (is_encoded) return node.text().get();
  std::string csv;
  for (const pugi::xml_node& tile : node.children("tile"))
    csv += std::string(tile.attribute("gid").as_string("0")) + ',';
  return csv;
}

void take_data(Value& layer, const pugi::xml_node& data) {
  const bool is_encoded = !data.attribute("encoding").empty();
  layer.set("encoding", clean_text(data.attribute("encoding").as_string("csv")));
  layer.set("compression", clean_text(data.attribute("compression").value()));
  layer.set("data", tile_data(data, is_encoded));
  for (const pugi::xml_node& node : data.children("chunk")) {
    Value chunk = Value::object({{"data", tile_data(node, is_encoded)}});
    for (const char* key : {"x", "y", "width", "height"}) chunk.set(key, clean_text(node.attribute(key).value()));
    append(layer, "chunks", std::move(chunk));
  }
}

Value points_of(const pugi::xml_node& node) {
  Value::List points;
  const std::string text = clean_text(node.attribute("points").value());
  for (const std::string_view point : split(text, ' ')) {
    const std::vector<std::string_view> parts = split(point, ',');
    if (parts.size() == 2) points.push_back(Value::object({{"x", parts[0]}, {"y", parts[1]}}));
  }
  return Value::list(std::move(points));
}

void take_image(Value& parent, const pugi::xml_node& image) {
  for (const auto& [attribute, key] : {std::pair("source", "image"), std::pair("trans", "transparentcolor"),
                                       std::pair("width", "imagewidth"), std::pair("height", "imageheight")}) {
    if (const pugi::xml_attribute given = image.attribute(attribute)) parent.set(key, clean_text(given.value()));
  }
}

void take_list(Value& parent, const pugi::xml_node& list, int depth) {
  const std::string_view name = list.name();
  for (const pugi::xml_node& node : list.children())
    append(parent, name == "terraintypes" ? "terrains" : name, converted(node, depth + 1));
}

void take_child(Value& parent, const pugi::xml_node& child, int depth) {
  const std::string_view name = child.name();
  const std::string_view parent_name = child.parent().name();
  if (name == "data" && parent_name == "layer") return take_data(parent, child);
  if (name == "properties") {
    for (const pugi::xml_node& node : child.children("property"))
      append(parent, "properties", typed_property(node, depth));
  } else if (name == "item" || (name == "property" && parent_name == "objecttype")) {
    append(parent, name == "item" ? "items" : "properties", typed_property(child, depth));
  } else if (name == "ellipse" || name == "capsule" || name == "point") {
    parent.set(name, true);
  } else if (name == "image") {
    take_image(parent, child);
  } else if (name == "animation" || name == "wangsets" || name == "terraintypes") {
    take_list(parent, child, depth);
  } else if (parent_name == "wangset" && name.starts_with("wang")) {
    append(parent, std::string(name.substr(name == "wangtile" ? 0 : 4)) + "s", converted(child, depth));
  } else if (name == "polygon" || name == "polyline") {
    parent.set(name, points_of(child));
  } else if (name == "text") {
    parent.set(name, Value::object({{"text", clean_text(child.text().get())}}));
  } else if (name == "tileoffset" || (parent_name == "tile" && name == "objectgroup") ||
             (parent_name == "template" && (name == "tileset" || name == "object"))) {
    parent.set(name, converted(child, depth));
  } else if (name == "tileset" || name == "tile" || name == "object" || name == "objecttype") {
    append(parent, std::string(name) + "s", converted(child, depth));
  } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
    Value layer = converted(child, depth);
    layer.set("type", name == "layer" ? "tilelayer" : name);
    append(parent, "layers", std::move(layer));
  }
}

Value converted(const pugi::xml_node& node, int depth) {
  if (depth > kDeepestElement) throw Refusal(fmt::format("elements nest more than {} deep", kDeepestElement));
  Value object = Value::object();
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    object.set(clean_text(attribute.name()), clean_text(attribute.value()));
    if (object.members().size() > kMostAttributes) throw Refusal("an element has too many attributes");
  }
  for (const pugi::xml_node& child : node.children()) take_child(object, child, depth + 1);
  return object;
}

/// A point is a few bytes of an attribute, and several values once converted.
class PointCounter : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    for (const char letter : std::string_view(node.attribute("points").value()))
      values_ += letter == ',' || letter == ' ' ? 2U : 0U;
    return values_ <= kMostValues;
  }

 private:
  std::size_t values_ = 0;
};

}  // namespace

Value tiled_from_xml(const pugi::xml_node& root) {
  if (PointCounter counter; !pugi::xml_node(root).traverse(counter)) throw Refusal("its polygons have too many points");
  Value document = converted(root, 0);
  document.set("type", root.name());
  return document;
}

Value tiled_from_bytes(std::string_view bytes) {
  pugi::xml_document xml;
  return bytes.find('<') < bytes.find('{') ? tiled_from_xml(parse_xml(bytes, xml)) : json_from(bytes);
}

Value read_tiled_part(File& file, const std::string& path, const std::string& what) {
  const std::string bytes = file.read_needed(path, what);
  try {
    return tiled_from_bytes(bytes);
  } catch (const Refusal& refusal) {
    throw Refusal(fmt::format("its {} {}: {}", what, path, refusal.what()));
  }
}

}  // namespace gridwright::foreign
