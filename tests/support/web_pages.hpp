#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "engine/base/json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

/// While it lives, the programs' data has a web player of a few bytes, so that an export is quick and needs no build.
class TinyWebPlayer {
 public:
  TinyWebPlayer() {
    for (const char* name : {"assets", "levels"}) std::filesystem::create_symlink(source_path(name), data / name);
    must(make_folder(data / "web"));
    data.write("web/page.html", "<!doctype html>\n<title>{{title}}</title>\n{{style}}\n{{script}}\n{{data}}");
    data.write("web/player.css", "the style");
    data.write("web/player.js", "the script, with {{title}}");
    data.write("web/gridwright.wasm", std::string("\0asm", 4));
    setenv("GRIDWRIGHT_DATA", data.path().c_str(), 1);
  }
  TinyWebPlayer(const TinyWebPlayer&) = delete;
  TinyWebPlayer& operator=(const TinyWebPlayer&) = delete;
  ~TinyWebPlayer() { unsetenv("GRIDWRIGHT_DATA"); }

  TemporaryFolder data;
};

/// What a page of that player holds, unpacked by the system's own tools.
struct UnpackedPage {
  explicit UnpackedPage(const std::string& path) {
    const TemporaryFolder scratch;
    EXPECT_EQ(std::system(("tail -n 1 '" + path + "' | base64 -d | gunzip >'" + scratch / "bundle" + "'").c_str()), 0);
    bytes = must(read_file(scratch / "bundle"));
    std::size_t at = bytes.find('\n') + 1;
    header = must(parse_json(bytes.substr(0, at)));
    for (const Value& file : header["files"].items()) {
      const auto size = static_cast<std::size_t>(file.items().at(1).number());
      files[file.items().at(0).text()] = bytes.substr(at, size);
      at += size;
    }
    EXPECT_EQ(at, bytes.size());
    index = must(parse_json(files.at(header["entry"].text())));
    levels = must(parse_pack([&](const std::string& name) { return files.at(name); }));
  }

  void save_in(const std::string& folder) const {
    must(make_folder(folder + "/atlas"));
    for (const auto& [name, file] : files) must(write_file(std::filesystem::path(folder) / name, file));
  }

  std::string bytes;
  Value header;
  std::map<std::string, std::string> files;
  Value index;
  std::vector<Level> levels;
};

}  // namespace gridwright::testing
