#include "app/cli/command.hpp"
#include "engine/base/json.hpp"
#include "engine/formats/level_schema.hpp"

namespace gridwright::cli {

Command schema_command() {
  const auto json = std::make_shared<bool>(false);
  const auto of_project = std::make_shared<bool>(false);
  return {"schema",
          "Print the JSON Schema of level files, for text editors",
          {{"--project", of_project.get(), "Print that of gridwright.json"},
           {"--json", json.get(), "Print it on one line"}},
          [json, of_project](Console& console) {
            const Value schema = (*of_project ? project_schema : level_schema)(console.catalog());
            std::string text = *json ? to_json(schema) : to_json_file(schema, {"properties", "allOf", "definitions"});
            if (text.ends_with('\n')) text.pop_back();
            console.print(text);
          },
          "schema > level.schema.json"};
}

}  // namespace gridwright::cli
