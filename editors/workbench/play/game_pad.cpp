#include "editors/workbench/play/game_pad.h"

#include "core/assets/lookup.h"

namespace skulk {

namespace {

constexpr std::string_view movement_keys = "wasd";

bool moves(const std::string& key) {
  return key.size() == 1 && movement_keys.find(key) != std::string_view::npos;
}

}  // namespace

std::vector<std::string> GamePad::inputs_on(std::string_view key) const {
  std::vector<std::string> inputs;
  for (const Handle input : settings_of(level_.project, input_type.facts.tag)) {
    if (lower_case(trim(level_.project[input][input_type.key])) == lower_case(key))
      inputs.emplace_back(level_.project[input].id());
  }
  return inputs;
}

bool GamePad::is_bound(std::string_view key) const {
  return moves(lower_case(key)) || !inputs_on(key).empty();
}

Vec3 GamePad::direction() const {
  const auto axis = [&](const char* more, const char* less) {
    return static_cast<float>(held_.count(more)) - static_cast<float>(held_.count(less));
  };
  const Vec3 way = level_.camera.right() * axis("d", "a") + direction_of(level_.camera.yaw) * axis("w", "s");
  return glm::length(way) < 0.1F ? Vec3(0) : glm::normalize(way);
}

bool GamePad::set_key(std::string_view key, bool is_down, const Ray& pointer) {
  const std::string name = lower_case(key);
  const bool is_news = is_down ? is_bound(key) && held_.insert(name).second : held_.erase(name) > 0;
  if (!is_news || play_.session() == nullptr) return is_bound(key);
  if (moves(name)) play_.apply({.kind = InputKind::move, .position = direction()});
  const World& world = play_.session()->world();
  for (const std::string& input : inputs_on(key)) {
    const Vec3 feet = world.state().bodies[world.stage().survey->player].position;
    if (is_down)
      play_.apply({.kind = InputKind::aim, .position = intersect_plane(pointer, feet, up).value_or(feet)});
    play_.apply({.kind = is_down ? InputKind::press : InputKind::release, .name = input});
  }
  return true;
}

void GamePad::release_all() {
  for (const std::string& key : std::set(held_)) set_key(key, false, {});
}

}  // namespace skulk
