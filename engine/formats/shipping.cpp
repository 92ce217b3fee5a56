#include "engine/formats/shipping.hpp"

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"

namespace gridwright {

Result<std::vector<Level>> parse_pack(const PackFiles& files, const std::string& index_name, const Catalog& catalog) {
  const auto document_in = [&](const std::string& name) {
    const Result<std::string> bytes = files(name);
    return bytes ? parse_json_file(*bytes) : bytes.error();
  };
  const Result<Value> index = document_in(index_name);
  if (const Result<Done> known = index ? check_pack_index(*index) : index.error(); !known)
    return known.error().in_file(index_name);
  const Value::List& names = (*index)["levels"].items();
  if (names.empty()) return Error{index_name, "/levels", "must be a list of file names, and not empty"};
  std::vector<Level> levels;
  for (const Value& name : names) {
    if (name.text().empty() || name.text().find('/') != std::string::npos) {
      return Error{index_name, pointer_to("/levels", levels.size()),
                   "must be the name of a file in this folder, not " + excerpt(name)};
    }
    const Result<Value> document = document_in(name.text());
    Result<Level> level = document ? level_from_value(*document, catalog) : document.error();
    if (!level) return level.error().in_file(name.text());
    levels.push_back(*std::move(level));
  }
  return levels;
}

}  // namespace gridwright
