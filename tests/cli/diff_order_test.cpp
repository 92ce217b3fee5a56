// What diff says of a pack's order.

#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class DiffOrder : public ShellSession {
 protected:
  void pack(const std::string& name, const std::string& letters, bool share_a_name = false) const {
    Value::List files;
    for (const char letter : letters) {
      Level level = board({"@" + std::string(static_cast<std::size_t>(letter - 'a'), '.') + "E"});
      level.name = share_a_name ? "room" : std::string(1, letter);
      files.emplace_back(std::string(1, letter) + ".json");
      save(name + "/" + files.back().text(), level);
    }
    folder.write(
        name + "/pack.json",
        to_json(Value::object({{"format", "gridwright-pack"}, {"version", 1}, {"levels", Value::list(files)}})));
  }
};

TEST_F(DiffOrder, NamesTheFewestLevelsThatMoved) {
  pack("old", "abcd");
  pack("new", "bcda");
  ASSERT_EQ(run("diff old new"), 0) << errors;
  EXPECT_EQ(out, "order: changed\n  moved a from place 1 to 4\n4 levels unchanged\n");
  ASSERT_EQ(run("diff old/pack.json new/pack.json --json"), 0) << errors;
  EXPECT_THAT(column("status"), ElementsAre("reordered"));
  EXPECT_EQ(json(out)["changes"].items().at(0)["after"], json(R"(["b", "c", "d", "a"])"));
  EXPECT_EQ(json(out)["moves"], json(R"([{"level": "a", "from": 1, "to": 4}])"));
}

TEST_F(DiffOrder, LevelsThatComeAndGoMoveNoOthers) {
  pack("old", "abc");
  pack("new", "bcd");
  ASSERT_EQ(run("diff old new"), 0) << errors;
  EXPECT_THAT(out, Not(HasSubstr("order")));
}

TEST_F(DiffOrder, LevelsOfOneNameOrOfNoneAreKnownByWhatTheyHold) {
  pack("old", "abc", true);
  pack("new", "cab", true);
  ASSERT_EQ(run("diff old new"), 0) << errors;
  EXPECT_EQ(out, "order: changed\n  moved room from place 3 to 1\n3 levels unchanged\n");
  folder.write("a.xsb", "5#|#@$.#|5#\n\n6#|#@$-.#|6#\n");
  folder.write("b.xsb", "6#|#@$-.#|6#\n\n5#|#@$.#|5#\n");
  ASSERT_EQ(run("diff a.xsb b.xsb --json"), 0) << errors;
  EXPECT_THAT(column("status"), ElementsAre("reordered"));
}

TEST_F(DiffOrder, GitShowsANewOrderFromTheIndexAlone) {
  pack("levels", "abc");
  ASSERT_EQ(sh("git init -q . && " + recipe("In git") + "git add levels"), 0) << errors;
  pack("levels", "cabd");
  ASSERT_EQ(sh("git diff"), 0) << errors;
  EXPECT_EQ(out,
            "diff levels/pack.json\norder: changed\n  moved c.json from place 3 to 1\n  added d.json at place 4\n");
}

}  // namespace
}  // namespace gridwright::testing
