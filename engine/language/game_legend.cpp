#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_reader.hpp"

namespace gridwright::language {
namespace {

/// After the "=". False if the line is to be left out.
bool read_members(GameLine& line, Definition& definition, const GameDraft& draft) {
  std::string joiner;
  for (Span last = definition.name.span;;) {
    if (!line.advance()) {
      draft.diagnostics->slip(last, "a name is missing at the end of this line, so it is left out");
      return false;
    }
    definition.members.push_back(for_lookup(line.take(line.word(")"), Token::Role::name)));
    if (!line.advance()) return true;
    const Name word = line.take(line.word(), Token::Role::keyword);
    const std::string lower = lower_case(word.text);
    if (lower != "or" && lower != "and") {
      draft.reject(word, std::nullopt,
                   fmt::format("expected or or and, not \"{}\", so the rest of the line is left out", word.text));
      return true;
    }
    if (joiner.empty()) joiner = lower;
    if (lower != joiner)
      draft.diagnostics->slip(word.span, "a line cannot mix or with and, so this counts as " + joiner);
    definition.is_aggregate = joiner == "and";
    last = word.span;
  }
}

/// Leaves each once. In a property it is at its last place, as of two equal variants of a rule the last is kept.
bool drop_repeats(GameName& meaning, std::size_t objects) {
  std::vector<bool> is_there(objects);
  const bool keeps_last = meaning.kind == GameName::Kind::property;
  if (keeps_last) std::ranges::reverse(meaning.objects);
  std::vector<std::size_t> kept;
  for (const std::size_t object : meaning.objects) {
    if (!is_there[object]) kept.push_back(object);
    is_there[object] = true;
  }
  if (keeps_last) std::ranges::reverse(kept);
  return std::exchange(meaning.objects, kept).size() != kept.size();
}

void check_background(GameDraft& draft, Span end) {
  const GameName* background = draft.find("background");
  if (background == nullptr)
    return draft.diagnostics->error(end,
                                    "the game has no background: an object or a legend line must be called Background");
  const Span span{background->line};
  if (background->kind == GameName::Kind::aggregate)
    return draft.diagnostics->error(span,
                                    "Background cannot be made with and: use one object, or several joined by or");
  const std::vector<GameObject>& objects = draft.game.objects;
  if (draft.game.background.empty()) draft.game.background = folded(objects[background->objects.front()].name.text);
  const auto is_elsewhere = [&](std::size_t object) {
    return objects[object].layer != objects[background->objects[0]].layer;
  };
  if (std::ranges::any_of(background->objects, is_elsewhere))
    draft.diagnostics->slip(span,
                            "the objects of Background must be on one layer; the first one's is the background's");
}

/// Lowest layer first. Of two on one layer, the first stays.
std::vector<std::string> stacked(const GameName& meaning, const GameDraft& draft) {
  std::map<int, const GameObject*> by_layer;
  for (const std::size_t number : meaning.objects) {
    const GameObject& object = draft.game.objects[number];
    const auto [first, is_new] = by_layer.emplace(object.layer, &object);
    if (is_new) continue;
    draft.diagnostics->slip({meaning.line}, fmt::format("{0} and {1} are on one layer, so a map gets only {0}",
                                                        first->second->name.text, object.name.text));
  }
  std::vector<std::string> prefabs;
  prefabs.reserve(by_layer.size());
  for (const auto& [layer, object] : by_layer) prefabs.push_back(folded(object->name.text));
  return prefabs;
}

}  // namespace

void LegendReader::read(GameLine& line) {
  Definition definition{for_lookup(line.take(line.word("="), Token::Role::name))};
  if (!line.advance() || !line.word().starts_with('=')) {
    return draft_->reject(definition.name, Section::legend,
                          "a legend line is A = B, A = B or C, or A = B and C, so this one is left out");
  }
  line.take(line.word().substr(0, 1), Token::Role::punctuation, Token::Kind::symbol);
  if (!read_members(line, definition, *draft_) || !draft_->is_free(definition.name)) return;
  if (is_ready(definition)) return define(std::move(definition));
  for (const Name& member : definition.members) {
    if (draft_->find(member.text) == nullptr && !waiting_names_.contains(folded(member.text)))
      draft_->diagnostics->slip(member.span, draft_->unknown(member) + "; a name must be defined before it is used");
  }
  waiting_names_.insert(folded(definition.name.text));
  waiting_.push_back(std::move(definition));
}

bool LegendReader::is_ready(const Definition& definition) const {
  return std::ranges::all_of(definition.members,
                             [this](const Name& each) { return draft_->find(each.text) != nullptr; });
}

void LegendReader::finish() {
  // Each pass gets past at least one use that came too early, and those are slips.
  for (std::size_t pass = 0; pass <= kMostSlips + 1 && !waiting_.empty(); ++pass) {
    for (Definition& definition : std::exchange(waiting_, {})) {
      if (pass <= kMostSlips && !is_ready(definition)) {
        waiting_.push_back(std::move(definition));
      } else if (draft_->is_free(definition.name)) {
        define(std::move(definition));
      }
    }
  }
}

void LegendReader::define(Definition definition) {
  using Kind = GameName::Kind;
  const std::vector<GameObject>& objects = draft_->game.objects;
  const bool is_synonym = definition.members.size() == 1;
  GameName meaning{definition.is_aggregate ? Kind::aggregate : Kind::property};
  const bool is_background = lower_case(definition.name.text) == "background";
  std::vector<Name> members;
  for (Name& member : definition.members) {
    const GameName* part = draft_->find(member.text);
    if (part == nullptr) continue;
    if (!draft_->has_room(*part, member.span)) return;
    if (is_synonym) meaning.kind = part->kind;
    if (part->kind != Kind::object && part->kind != meaning.kind) {
      draft_->diagnostics->slip(
          member.span, "a name made with or and one made with and cannot be in each other, so this one is left out");
      continue;
    }
    if (is_background && members.empty()) draft_->game.background = folded(objects[part->objects.front()].name.text);
    meaning.objects.insert(meaning.objects.end(), part->objects.begin(), part->objects.end());
    members.push_back(std::move(member));
  }
  if (members.empty()) return;
  if (!is_synonym && drop_repeats(meaning, objects.size())) {
    if (definition.is_aggregate)
      draft_->diagnostics->slip(definition.name.span, "a cell cannot have an object twice, so it counts once");
    members.clear();
    for (const std::size_t object : meaning.objects)
      members.push_back(for_lookup({objects[object].name.text, definition.name.span}));
  }
  definition.members = std::move(members);
  draft_->add(definition.name, std::move(meaning));
  draft_->script.definitions.push_back(std::move(definition));
}

void read_layer_line(GameLine& line, GameDraft& draft) {
  const auto layer = static_cast<int>(draft.script.layers.size());
  std::vector<Name> names;
  while (line.advance()) {
    if (line.word().starts_with(',')) {
      line.take(line.word().substr(0, 1), Token::Role::punctuation, Token::Kind::symbol);
      continue;
    }
    const Name name = line.take(line.name().empty() ? line.word(",") : line.name(), Token::Role::name);
    const GameName* meaning = draft.find(name.text);
    if (meaning == nullptr) {
      draft.reject(name, Section::layers, draft.unknown(name) + "; it is left out");
      continue;
    }
    if (meaning->kind == GameName::Kind::aggregate) {
      draft.diagnostics->slip(name.span,
                              name.text + " is made with and, so it cannot be on one layer, and is left out");
      continue;
    }
    if (!draft.has_room(*meaning, name.span)) return;
    const GameObject* moved = nullptr;
    for (const std::size_t number : meaning->objects) {
      GameObject& object = draft.game.objects[number];
      if (const int before = std::exchange(object.layer, layer); before >= 0 && before != layer) moved = &object;
    }
    if (moved != nullptr)
      draft.diagnostics->warn(name.span, moved->name.text + " is on an earlier layer too; only this one counts");
    names.push_back(for_lookup(name));
  }
  if (!names.empty()) draft.script.layers.push_back(std::move(names));
}

void finish_names(GameDraft& draft, Span end) {
  GameText& game = draft.game;
  const Span objects{game.heading(Section::objects) > 0 ? game.heading(Section::objects) : end.line};
  if (game.objects.empty()) return draft.diagnostics->error(objects, "the game has no objects");
  if (draft.script.layers.empty()) {
    return draft.diagnostics->error(game.heading(Section::layers) > 0 ? Span{game.heading(Section::layers)} : end,
                                    "the game has no collision layers, and every object needs one");
  }
  for (GameObject& object : game.objects) {
    if (object.layer >= 0) continue;
    draft.diagnostics->slip(object.name.span,
                            object.name.text + " is on no collision layer, so it gets one of its own");
    object.layer = static_cast<int>(draft.script.layers.size());
    draft.script.layers.push_back({for_lookup(object.name)});
  }
  if (draft.find("player") == nullptr)
    draft.diagnostics->error(objects, "the game has no player: an object or a legend line must be called Player");
  check_background(draft, objects);
  for (const std::string& name : game.names) {
    const GameName& meaning = draft.names.at(name);
    if (name.size() <= 4 && meaning.kind != GameName::Kind::property && characters(name).size() == 1)
      game.glyphs.push_back({name, stacked(meaning, draft)});
  }
}

}  // namespace gridwright::language
