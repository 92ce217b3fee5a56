// The command schema, held to the Python package jsonschema.

#include "tests/cli/shell_session.hpp"
#include "tests/cli/shipping_levels.hpp"

namespace gridwright::testing {
namespace {

using JsonSchema = ShellSession;

TEST_F(JsonSchema, AnIndependentValidatorTakesEveryBundledAndExportedLevelAndNoBadOne) {
  folder.write("nested.json", std::string(kNested));
  folder.write("hiding.json", std::string(kHiding));
  const std::string sources =
      "'" + source_path("levels") + "' '" + source_path("levels/pieces") + "' nested.json hiding.json";
  ASSERT_EQ(
      sh("gridwright schema >schema && gridwright export " + sources + " -o good && gridwright check good " + sources),
      0)
      << out << errors;
  std::string files = " nested.json hiding.json good/[0-9]*.json";
  for (const std::string& path : bundled_paths()) files += " '" + path + "'";

  const auto entity = [](const std::string& keys) { return R"({"entities": [{"at": [0, 0], )" + keys + "}]}"; };
  const std::vector<std::string> faults{
      R"({"format": "other"})",
      R"({"version": 3})",
      R"({"version": 2, "art": {"entries": [{"appearance": "a", "pixels": ["x"]}]}})",
      R"({"version": 2, "art": {"background": "black", "entries": []}})",
      R"({"width": 0})",
      R"({"height": null})",
      R"({"objective": "exti"})",
      R"({"objective": {"name": "survive_exit", "turns": "many"}})",
      R"({"stars": {"three": 1}})",
      R"({"solution": ["jump"]})",
      R"({"legend": {"ab": []}})",
      R"({"entities": [{"prefab": "agent"}]})",
      R"({"prefabs": {"a": {"components": {"helth": {}}}}})",
      R"({"components": {"a": {"fields": [{"name": "b", "type": "long"}]}}})",
      entity(R"("prefb": "agent")"),
      entity(R"("components": {"helth": {}})"),
      entity(R"("components": {"health": {"helth": 1}})"),
      entity(R"("components": {"health": {"health": "full"}})"),
      entity(R"("components": {"moving": {"axis": "diagonal"}})"),
      entity(R"("components": {"moving": {"direction": 0}})"),
      entity(R"("components": {"speed": {"multiplier": -1}})"),
      entity(R"("components": {"inventory": {"items": [{"components": {"kee": {}}}]}})"),
      entity(R"("components": {"inventory": {"items": [{"components": {"key": {"key_id": 1}}}]}})")};
  std::string rejected;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Value level = level_to_value(door);
    const Value fault = json(faults[i]);
    for (const auto& [key, value] : fault.members()) level.set(key, value);
    const std::string path = folder.write("bad" + std::to_string(i), to_json(level));
    files += " '" + path + "'";
    rejected += path + "\n";
  }
  folder.write("validate.py", R"(import json, sys, jsonschema
schema = json.load(open("schema"))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
for path in sys.argv[1:]:
    if not validator.is_valid(json.load(open(path))):
        print(path)
)");
  ASSERT_EQ(sh("/usr/bin/python3 validate.py" + files), 0) << errors;
  EXPECT_EQ(out, rejected);
}

}  // namespace
}  // namespace gridwright::testing
