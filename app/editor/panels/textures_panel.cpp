#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "app/editor/panels/panel.hpp"
#include "app/editor/panels/texture_edits.hpp"
#include "app/editor/ui/board_view.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

using RequestKind = FileRequest::Kind;

void change_entry(Editor& editor, std::size_t index, const std::function<void(TextureEntry&)>& edit,
                  std::uint64_t gesture = 0) {
  const auto change = [&](TextureMap& map) {
    if (index < map.entries.size()) edit(map.entries[index]);
  };
  change_textures(editor, change, gesture);
}

void ask_for_image(Editor& editor, RequestKind kind, const std::function<void(const std::string&)>& accept) {
  editor.ask(FileRequest{
      kind == RequestKind::open_folder ? "Choose a folder of variants" : "Choose an image or a sprite sheet",
      kind,
      {".png"},
      working_folder(editor),
      "",
      accept});
}

void draw_header(Ui& ui) {
  Editor& editor = ui.editor;
  const auto use = [&editor](const std::string& source) {
    if (const Result<Done> used = editor.textures.use(source); !used)
      editor.complain("Cannot use the texture map", used.error());
  };
  ImGui::SetNextItemWidth(ui.px(150));
  if (begin_choice(ui, "map", with_shortcut(ui, "The texture map in use. Go to the next", "view.next_textures"),
                   editor.textures.map().name)) {
    for (const std::string& source : editor.textures.sources()) {
      if (list_row(ui, "map:" + source, std::filesystem::path(source).filename().string(), as_line(source),
                   source == editor.textures.source()))
        ui.later([=] { use(source); });
    }
    ImGui::EndCombo();
  }

  ImGui::SameLine();
  if (button(ui, "Add image...",
             "Draws the piece that the file is named after with it: box.png for a box, door_locked.png for a locked "
             "door.")) {
    ask_for_image(editor, RequestKind::open_file, [&editor](const std::string& path) {
      if (editor.tab() == nullptr) return;
      change_textures(editor, [&](TextureMap& map) { add_image(map, path, editor.tab()->document.resolver()); });
    });
  }
  ImGui::SameLine();
  if (button(ui, "Open map...", "Use a texture map file. Changes here are saved to it."))
    editor.ask(FileRequest{"Open a texture map", RequestKind::open_file, {".json"}, working_folder(editor), "", use});
  ImGui::SameLine();
  if (button(ui, "Save map as...", "Keep this map beside your game, and go on with that file.")) {
    editor.ask(FileRequest{"Save the texture map",
                           RequestKind::save_file,
                           {".json"},
                           working_folder(editor),
                           std::string(kTextureMapName),
                           [&editor](const std::string& path) {
                             if (const Result<Done> saved = editor.textures.save_as(path); !saved)
                               editor.complain("The texture map was not saved", saved.error());
                           }});
  }
  ImGui::SameLine();
  command_icon(ui, "view.undo_textures", icon::kUndo);
  for (const Error& error : editor.textures.painter().sprites().errors()) wrapped(error.text(), ui.theme.bad);
}

class TexturesPanel {
 public:
  void operator()(Ui& ui) {
    draw_header(ui);
    if (ui.editor.textures.map().entries.empty())
      return faint(ui, "This map has no images yet. Add one that is named after a piece, such as wall.png.");
    if (!ImGui::BeginTable("entries", 5, ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("Appearance");
    ImGui::TableSetupColumn("With components");
    ImGui::TableSetupColumn("Image", ImGuiTableColumnFlags_WidthStretch, 1.4F);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableHeadersRow();
    for (std::size_t i = 0; i < ui.editor.textures.map().entries.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      draw_entry(ui, i);
      ImGui::PopID();
    }
    ImGui::EndTable();
  }

 private:
  void draw_entry(Ui& ui, std::size_t index) {
    Editor& editor = ui.editor;
    const TextureMap& map = editor.textures.map();
    const TextureEntry& entry = map.entries[index];
    const auto change = [&](const std::function<void(TextureEntry&)>& edit) {
      ui.later([&editor, index, edit, gesture = ui.gesture()] { change_entry(editor, index, edit, gesture); });
    };
    const auto set_path = [&editor, index](bool is_folder) {
      return [&editor, index, is_folder](const std::string& path) {
        change_entry(editor, index, [&](TextureEntry& each) { each = {each.appearance, each.with, path, is_folder}; });
      };
    };
    ImGui::TableNextColumn();
    const float side = ImGui::GetFrameHeight();
    ImGui::Dummy({side, side});
    if (ImGui::IsItemVisible()) {
      BoardView{ImGui::GetWindowDrawList(), &ui.atlas, ImGui::GetItemRectMin(), side}.draw(
          DrawItem{editor.textures.painter().sprites().sprite(map, entry, ui.document().level().seed)}, {});
    }
    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto name = text_field(ui, fmt::format("texture{}.name", index), "The appearance that this entry draws.",
                                     entry.appearance))
      change([name](TextureEntry& each) { each.appearance = *name; });
    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto typed =
            text_field(ui, "with", "Components or values, such as locked or number.value=3, separated by commas.",
                       join(entry.with, ", "), "any")) {
      std::vector<std::string> with;
      for (const std::string_view name : split(*typed, ',')) {
        if (!trim(name).empty()) with.emplace_back(trim(name));
      }
      change([with](TextureEntry& each) { each.with = with; });
    }
    ImGui::TableNextColumn();
    const std::string file = std::filesystem::path(entry.path).filename().string() + (entry.is_folder ? "/" : "");
    if (sized_button(
            ui, fmt::format("texture{}.image", index),
            entry.region ? fmt::format("{} at {}, {}", file, entry.region->corner.x, entry.region->corner.y) : file,
            as_line(map.full_path(entry)) +
                "\nClick to choose another image. It is read again whenever it changes on disk.",
            {-FLT_MIN, 0}))
      ask_for_image(editor, RequestKind::open_file, set_path(false));

    ImGui::TableNextColumn();
    ImGui::BeginDisabled(entry.is_folder);
    if (icon_button(ui, icon::kTarget, fmt::format("texture{}.tile", index), "Pick one tile of a sprite sheet"))
      open_sheet(editor, entry);
    ImGui::EndDisabled();
    if (const auto region = draw_sheet(ui, entry)) change([region](TextureEntry& each) { each.region = *region; });
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kFolder, "folder", "Use a folder of variants, from which a level's seed picks"))
      ask_for_image(editor, RequestKind::open_folder, set_path(true));
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kAdd, "copy", "Add a copy of this entry, as for another tile of the same sheet")) {
      ui.later([&editor, index] {
        change_textures(editor, [&](TextureMap& all) {
          all.entries.insert(all.entries.begin() + static_cast<std::ptrdiff_t>(index),
                             TextureEntry(all.entries[index]));
        });
      });
    }
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kTrash, "delete", "Delete this entry")) {
      ui.later([&editor, index] {
        change_textures(editor, [&](TextureMap& all) {
          all.entries.erase(all.entries.begin() + static_cast<std::ptrdiff_t>(index));
        });
      });
    }
  }

  void open_sheet(Editor& editor, const TextureEntry& entry) {
    const Result<Image>& image = editor.textures.painter().sprites().file(editor.textures.map().full_path(entry));
    if (!image) return editor.notify(image.error().text());
    sheet_->show(*image);
    if (entry.region) tile_ = {entry.region->size.width, entry.region->size.height};
    ImGui::OpenPopup("sheet");
  }

  /// A region if a tile was clicked, or an empty one if the whole image was asked for.
  std::optional<std::optional<Region>> draw_sheet(Ui& ui, const TextureEntry& entry) {
    std::optional<std::optional<Region>> chosen;
    if (!ImGui::BeginPopup("sheet")) return chosen;
    const Size size = sheet_->size();
    ImGui::AlignTextToFramePadding();
    text("Tile size");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ui.px(110));
    pair_input(ui, "tile_size", "The width and height of a tile, in pixels.", tile_);
    ImGui::SameLine();
    text("Gap");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ui.px(40));
    gap_ = static_cast<int>(number_input(ui, "tile_gap", "The pixels between two tiles.", gap_, 0, kLargestImageSide));
    ImGui::SameLine();
    if (button(ui, "Whole image", "Use all of it, and not one tile.")) chosen.emplace();
    const Size tile{std::clamp(tile_[0], 1, size.width), std::clamp(tile_[1], 1, size.height)};

    const BoardView view{ImGui::GetWindowDrawList(), &ui.atlas, ImGui::GetCursorScreenPos(),
                         ui.px(380) / static_cast<float>(std::max(size.width, size.height))};
    ImGui::Image(sheet_->id(), view.corner({size.width, size.height}) - view.origin);
    ui.mark("sheet");
    tip("Click a tile to use it.");
    const auto box_of = [](const Region& region) {
      return Box{region.corner, region.corner + Offset{region.size.width - 1, region.size.height - 1}};
    };
    if (entry.region) view.frame(box_of(*entry.region), ui.theme.accent, ui.px(2));
    const Cell pixel = Pointer{view.point(ImGui::GetMousePos())}.cell();
    const Region under{{pixel.x - pixel.x % (tile.width + gap_), pixel.y - pixel.y % (tile.height + gap_)}, tile};
    if (ImGui::IsItemHovered() && size.contains(box_of(under).last)) {
      view.frame(box_of(under), IM_COL32_WHITE, ui.px(2));
      if (ImGui::IsItemClicked()) chosen = under;
    }
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
  }

  std::shared_ptr<Texture> sheet_ = std::make_shared<Texture>();
  std::array<int, 2> tile_{16, 16};
  int gap_ = 0;
};

}  // namespace

Panel textures_panel() {
  return {"Textures", Dock::bottom, Scope::editing, "Which image each piece is drawn with.", TexturesPanel()};
}

}  // namespace gridwright::editor
