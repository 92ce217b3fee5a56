#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/foreign/readers.hpp"
#include "engine/formats/foreign/xml.hpp"

namespace gridwright::foreign {
namespace {

constexpr std::size_t kMostAttributes = 100;

Value converted(const pugi::xml_node& node, int depth);

void append(Value& object, std::string_view key, Value item) {
  Value* list = object.find(key);
  if (list == nullptr || !list->is_list()) list = &object.set(key, Value::list());
  list->items().push_back(std::move(item));
}

Value property_value(const pugi::xml_node& node, const Value& property) {
  const std::string& type = property["type"].text();
  if (type == "class") {
    Value members = Value::object();
    if (property["properties"].items().size() > kMostProperties) throw Refusal("a class property has too many members");
    for (const Value& member : property["properties"].items()) members.set(member["name"].text(), member["value"]);
    return members;
  }
  if (type == "list") return Value::list(property["items"].items());
  // Text of several lines is written as the element's content.
  Value text = property["value"].is_null() ? Value(clean_text(node.text().get())) : property["value"];
  if (type == "bool") return text == "true" || text == "1";
  if (type != "int" && type != "float" && type != "object") return text;
  const std::string what = fmt::format("the property \"{}\"", property["name"].text());
  const Value number = text.text().empty() ? 0.0 : number_at(Value::object({{what, text}}), what);
  return number.integer() ? Value(*number.integer()) : number;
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

void take_child(Value& parent, const pugi::xml_node& child, int depth) {
  const std::string_view name = child.name();
  const std::string_view parent_name = child.parent().name();
  if (name == "data" && parent_name == "layer") return take_data(parent, child);
  if (name == "properties") {
    for (const pugi::xml_node& node : child.children("property")) {
      Value property = converted(node, depth);
      property.set("value", property_value(node, property));
      append(parent, "properties", std::move(property));
    }
  } else if (name == "item") {
    append(parent, "items", property_value(child, converted(child, depth)));
  } else if (name == "polygon" || name == "polyline") {
    parent.set(name, points_of(child));
  } else if (name == "text") {
    parent.set(name, Value::object({{"text", clean_text(child.text().get())}}));
  } else if (parent_name == "template" && (name == "tileset" || name == "object")) {
    parent.set(name, converted(child, depth));
  } else if (name == "tileset" || name == "tile" || name == "object") {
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

}  // namespace gridwright::foreign
