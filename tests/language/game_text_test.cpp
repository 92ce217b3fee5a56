#include "engine/language/game_text.hpp"

#include <gmock/gmock.h>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/puzzlescript/palettes.hpp"
#include "engine/language/game_line.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/faults.hpp"
#include "engine/render/texture_map.hpp"
#include "engine/solver/solver.hpp"
#include "tests/language/game_reading.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string stack_at(const Level& level, Cell cell) {
  std::vector<std::string> names;
  for (const EntitySpec& spec : level.board.at(cell)) names.push_back(spec.prefab);
  return join(names, " ");
}

std::shared_ptr<const language::Program> program_in(const Level& level) {
  return program_of(level, Resolver(level, standard_catalog()));
}

TEST(GameText, GivesALevelForEachMapWithTheMessagesBeforeIt) {
  const puzzlescript::Game read = game_from(kPushGame);
  ASSERT_EQ(read.levels.size(), 3U);
  EXPECT_EQ(read.project->name, "Parcel Post");
  EXPECT_EQ(read.levels[0].message, "Mind the parcels (all of them).");
  EXPECT_EQ(read.levels[1].message, "");
  EXPECT_EQ(read.levels[2].message, "Last round.\nTwo at once!");
  EXPECT_EQ(read.levels[2].name, "Level 3");
  EXPECT_EQ(read.entries.back().message, "Delivered.");
  EXPECT_EQ(read.entries[2].last_line - read.entries[2].first_line, 4);
  EXPECT_EQ(read.levels[0].rules.back(), "LEVELS");
  EXPECT_EQ(stack_at(read.levels[2], {3, 2}), "background mat parcel");
  EXPECT_EQ(read.levels[0].board.at({0, 0}).identity(), read.levels[2].board.at({1, 0}).identity());
  EXPECT_THAT(read.project->hidden_prefabs, ::testing::Contains("box"));
}

TEST(GameText, ItsLevelsValidateWithoutAWord) {
  const std::string bare = game_with("[ A ] -> [ B ]", "..\n\nP#");
  for (const std::string_view text : {kPushGame, kSlideGame, kMothGame, std::string_view(bare)}) {
    const puzzlescript::Game read = game_from(text);
    EXPECT_THAT(read.warnings, IsEmpty());
    for (const Level& level : read.levels) EXPECT_THAT(validate_in_play(level, standard_catalog()), IsEmpty());
  }
}

TEST(GameText, ALevelSavedAsJsonIsTheSame) {
  const Level level = game_from(kPushGame).levels[1];
  const LevelFile again = must(parse_levels(must(write_checked(level, standard_catalog())), standard_catalog()));
  EXPECT_FALSE(again.imported);
  EXPECT_EQ(again.levels.at(0).rules, level.rules);
  EXPECT_EQ(again.levels.at(0).board, level.board);
}

TEST(GameText, IsCompiledOnceForAllItsLevels) {
  const puzzlescript::Game read = game_from(kPushGame);
  EXPECT_EQ(program_in(read.levels[0]), program_in(read.levels[2]));
  Level other = read.levels[0];
  other.prefabs.push_back({"spare", {}});
  EXPECT_NE(program_in(other), program_in(read.levels[0]));
}

TEST(GameText, SpritesTakeTheirColoursFromThePalette) {
  const auto art_of = [](const std::string& prelude) {
    return *game_from(prelude + std::string(kPushGame)).project->art.get();
  };
  const TextureMap art = art_of("");
  EXPECT_EQ(art.background, parse_colour("#1b2632"));
  EXPECT_THAT(art.entries[3].pixels->colours, ElementsAre(Rgba{}, Rgba{0x30, 0x60, 0xE0}));
  EXPECT_EQ(art.entries[3].pixels->rows[2], "1.1.1");
  EXPECT_EQ(art_of("color_palette EGA\n").background, parse_colour("#0000aa"));
  EXPECT_EQ(art_of("color_palette 8\n"), art_of("color_palette ega\n"));
  const puzzlescript::Palette palette;
  EXPECT_EQ(palette.colour("#f80"), parse_colour("#ff8800"));
  EXPECT_EQ(palette.colour("darkgray"), palette.colour("darkgrey"));
  EXPECT_EQ(palette.colour("transparent")->alpha, 0);
}

TEST(GameText, TheFirstGroundInColumnOrderFillsTheRest) {
  const std::string text = with_replaced(game_with("", "PX\nY.\n\nP#"), "Background\nX\nY\n", "Background, X, Y\n");
  const puzzlescript::Game read = game_from(text);
  EXPECT_EQ(stack_at(read.levels[0], {0, 0}), "y player");
  EXPECT_EQ(stack_at(read.levels[0], {1, 1}), "background");
  EXPECT_EQ(stack_at(read.levels[1], {0, 0}), "background player");
}

TEST(GameText, TheFirstRowGivesTheWidth) {
  EXPECT_EQ(board_after(game_with("", " p.. \nA*\nBBB#"), ""), "P../A**/BBB");
}

TEST(GameText, ACommentAloneIsNoBlankLineUnlessASpaceFollows) {
  EXPECT_EQ(board_after(game_with("", "P.\n(a (b)\n\nc)\n=====\n## (wall)"), ""), "P./##");
  EXPECT_EQ(board_after(game_with("", "P.\n(a) \n##"), ""), "P.");
}

TEST(GameText, BracketsAfterMessageAreText) {
  const puzzlescript::Game read =
      game_from(game_with("[ A ] -> message Oh :( No\n[ B ] -> message", "message :(\nmessage\nP"));
  EXPECT_EQ(read.levels[0].message, ":(\n");
  const auto program = program_in(read.levels[0]);
  EXPECT_EQ(program->rules.at(0).commands.message.text(), "Oh :( No");
  EXPECT_FALSE(program->rules.at(1).commands.message.empty());
}

TEST(GameText, MarksNeedNoSpacesAndACommandMayStandInABracket) {
  const std::string text = game_with("RIGHT[A|]->[|A again]Crate\n+[A|B]->[|](gone)", "A...");
  EXPECT_EQ(board_after(text), "...A");
  EXPECT_THAT(warnings_about(text), ElementsAre(HasSubstr("Crate is outside any bracket")));
}

TEST(GameText, NamesMayBeAnyTextInAnyCase) {
  EXPECT_EQ(language::folded("ÉŁΩЖⒶ§A"), "éłωжⓐ§a");
  std::string text = game_with("[ ÜBER ] -> [ B ]\n[ \"{,} ] -> [ C ]", "Ж§");
  text = with_replaced(text, "\nLEGEND\n", "Über ж\nred\nLEGEND\n§=Crate\n\"{,} = Crate\n");
  text = with_replaced(text, "Letter\nRULES", "Letter,über\nRULES");
  EXPECT_EQ(stack_at(game_from(text).levels[0], {0, 0}), "background über");
  EXPECT_EQ(board_after(text), "BC");
}

TEST(GameText, ANameNeverMeansABuiltInPiece) {
  for (const std::string name : {"box", "agent", "exit", "key", "position", "appearance", "floor", "blocking"}) {
    std::string text = game_with("[ > Player | " + name + " ] -> [ Player | A ]", "Pq*", "no " + name);
    text = with_replaced(with_replaced(text, "\nLEGEND", name + " q\nred\nLEGEND"), "Letter\nRULES",
                         "Letter " + name + "\nRULES");
    EXPECT_THAT(warnings_about(text), IsEmpty()) << name;
    EXPECT_EQ(board_after(text, "right"), "PA*") << name;
  }
  EXPECT_THAT(warnings_about(game_with("[ A box ] -> [ B ]", "P")), ElementsAre(HasSubstr("unknown name \"box\"")));
}

TEST(GameText, AnObjectIsOnTheLastLayerThatListsIt) {
  const std::string text = with_replaced(game_with("", "PX"), "Letter\nRULES", "Letter, X\nRULES");
  EXPECT_EQ(board_after(text, "right"), "PX");
  EXPECT_THAT(warnings_about(text), ElementsAre(HasSubstr("X is on an earlier layer too")));
}

TEST(GameText, EveryWordHasARole) {
  using Role = language::Token::Role;
  const auto program =
      program_in(game_from(game_with("late [ no A | ] -> win (so)", "P", "", "title A Game")).levels[0]);
  const auto roles = [&](std::size_t line) {
    std::vector<Role> found;
    for (const language::Token& token : program->script.tokens.at(line - 1)) found.push_back(token.role);
    return found;
  };
  EXPECT_THAT(roles(1), ElementsAre(Role::keyword, Role::text));
  EXPECT_THAT(roles(4), ElementsAre(Role::value));
  EXPECT_THAT(roles(32), ElementsAre(Role::keyword, Role::punctuation, Role::modifier, Role::name, Role::punctuation,
                                     Role::punctuation, Role::keyword, Role::command, Role::comment));
}

TEST(GameText, ThePreludeGivesTheSettings) {
  const Level level =
      game_from(game_with("", "P", "", "run_rules_on_level_start yes\nNoUndo\nflickscreen 8X6\nrealtime_interval .5"))
          .levels[0];
  const auto program = program_in(level);
  EXPECT_TRUE(program->settings().noundo && program->settings().as_puzzlescript);
  EXPECT_EQ(program->settings().flickscreen, (Size{8, 6}));
  EXPECT_EQ(program->settings().realtime_interval, 0.5);
  Level opened = level;
  opened.rules = without_opening(*program);
  EXPECT_EQ(program_in(opened)->settings().run_rules_on_level_start, 0);
  EXPECT_THAT(program_in(opened)->diagnostics, IsEmpty());
}

TEST(GameText, OwnRulesTakeTheScreensToo) {
  Level level;
  level.rules = {"zoomscreen 7x5"};
  EXPECT_EQ(program_in(level)->settings().zoomscreen, (Size{7, 5}));
  level.rules = {"flickscreen 7"};
  EXPECT_THAT(program_in(level)->diagnostics.at(0).message, HasSubstr("as in 12x8"));
}

TEST(GameFiles, AreReadHoweverTheirLinesEndAndAreSpaced) {
  const std::vector<Level> plain = game_from(kSlideGame).levels;
  const auto respelled = [](char old, std::string_view fresh) {
    std::string text;
    for (const char letter : kSlideGame) text += letter == old ? std::string(fresh) : std::string(1, letter);
    return text;
  };
  for (const std::string& text :
       {respelled('\n', "\r\n"), respelled('\n', "\r"), respelled('\n', " \n\t"), respelled(' ', "\t"),
        respelled(' ', "\u00A0"), "\uFEFF" + std::string(kSlideGame), std::string(trim(kSlideGame))}) {
    const LevelFile file = must(parse_levels(text, standard_catalog()));
    EXPECT_TRUE(file.imported);
    EXPECT_THAT(file.report.notes, IsEmpty());
    EXPECT_EQ(file.levels.at(0).board, plain[0].board);
    EXPECT_EQ(program_in(file.levels[0])->rules.size(), 11U);
  }
}

TEST(GameFiles, OtherEncodingsAreRefusedWithTheCure) {
  std::string wide = "\xFF\xFE";
  for (const char letter : kMothGame) wide += {letter, '\0'};
  for (const std::string& text : {wide, with_replaced(kMothGame, "Moth", "Motte f\xFCr dich")})
    EXPECT_THAT(parse_levels(text, standard_catalog()).error().text(), HasSubstr("line 1: not UTF-8"));
}

TEST(GameFiles, AreToldFromSokobanAndFromRulesByTheirHeadings) {
  EXPECT_FALSE(puzzlescript::is_game("Rules\nObjects\nLevels\nLegend\n#####\n#@$.#\n#####\n"));
  EXPECT_FALSE(puzzlescript::is_game("(\nOBJECTS\nLEGEND\nCOLLISIONLAYERS\n)\nwin no box"));
  EXPECT_TRUE(puzzlescript::is_game("objects (ours)\nlegend\n  CollisionLayers"));
}

TEST(GameFiles, TheSampleCanBeWon) {
  const LevelFile file =
      must(load_levels(source_path("examples/puzzlescript/moonflowers.txt"), {}, standard_catalog()));
  EXPECT_THAT(file.report.notes, IsEmpty());
  EXPECT_THAT(must(list_pack(source_path("examples/puzzlescript"))), ElementsAre(HasSubstr("moonflowers")));
  for (const Level& level : file.levels) EXPECT_THAT(validate_in_play(level, standard_catalog()), IsEmpty());
  EXPECT_EQ(solve(must(to_state(file.levels.at(1), standard_catalog()))).minimum(), 5);
}

}  // namespace
}  // namespace gridwright::testing
