#include "editors/model/play/game_pad.h"

#include "editors/compiler/project/key_names.h"
#include "editors/model/level/game_view.h"
#include "runtime/systems/camera/camera_director.h"

namespace skulk {

namespace {

bool has_steered_camera(const World& world) {
  const CameraDef* camera = camera_in_use(world.definitions(), world.state());
  return camera != nullptr && camera->is_steered();
}

/// The feet of the nearest living body that a ray meets within a reach, the player's apart.
std::optional<Vec3> body_under(const World& world, const Ray& ray, float reach) {
  const State& state = world.state();
  std::optional<Vec3> nearest;
  for (Index agent = 0; agent < state.bodies.size(); ++agent) {
    const Identity& identity = state.identities[agent];
    if (!identity.is_present() || identity.role == Role::player || state.visibilities[agent].is_visible == 0)
      continue;
    const ArchetypeDef& def = world.definitions().archetypes[identity.archetype];
    const Body& body = state.bodies[agent];
    const UprightBox box{
        body.position,
        body.yaw,
        {2 * def.radius, body.is_crouched != 0 ? def.traits.crouch_height : def.height, 2 * def.radius}};
    if (const auto share = box.entered_at(ray.origin, ray.at(reach)))
      std::tie(nearest, reach) = std::pair(body.position, reach * *share);
  }
  return nearest;
}

}  // namespace

void GamePad::steer() {
  const std::vector<Binding> bindings = bindings_of(level_.project);
  const auto held = [&](std::size_t way) {
    return held_.contains(bindings[way].key) || held_.contains(lower_case(arrow_keys.at(way))) ? 1.0F : 0.0F;
  };
  Vec3 stick(held(3) - held(1), 0, held(0) - held(2));
  if (stick != Vec3(0)) stick = glm::normalize(stick);
  const World& world = play_.session()->world();
  if (has_steered_camera(world)) return play_.apply({.kind = WorldCommand::Kind::steer, .position = stick});
  // It keeps this course while the keys are held, whatever the camera does.
  const float heading = heading_of_camera(world.definitions(), world.state());
  play_.apply({.kind = WorldCommand::Kind::move,
               .position = direction_of(heading - 90) * stick.x + direction_of(heading) * stick.z});
}

Vec3 GamePad::aim_of(const Ray& pointer) const {
  constexpr float far = 60;
  const World& world = play_.session()->world();
  const Index player = world.loaded_level().lookup->player;
  const Vec3 feet = world.state().bodies[player].position;
  const Index movement =
      world.definitions().archetypes[world.state().identities[player].archetype].traits.movement;
  if (movement != no_index && world.definitions().rules.movements[movement].is_side_on != 0)
    return intersect_plane(pointer, feet, {0, 0, 1}).value_or(feet);
  // From above, what is pointed at may be a storey that is hidden.
  const bool is_sliced = is_filmed_by(world, CameraKind::top_down) || cutaway_of(level_).slice.is_on();
  const auto hit =
      is_sliced ? std::nullopt : world.loaded_level().collision->cast(pointer, far, Faces::front);
  const Vec3 place = is_sliced ? intersect_plane(pointer, feet, up).value_or(feet)
                     : hit     ? hit->position
                               : pointer.at(far);
  const std::optional<Vec3> body = body_under(world, pointer, glm::distance(pointer.origin, place));
  return body && body->y < cutaway_of(level_).slice.top ? *body : place;
}

void GamePad::set_key(std::string_view key, bool is_down, const Ray& pointer) {
  const std::string name = lower_case(key);
  const bool is_news = is_down ? !name.empty() && held_.insert(name).second : held_.erase(name) > 0;
  if (!is_news || play_.session() == nullptr) return;
  if (std::ranges::count(arrow_keys, name, lower_case) > 0) return steer();
  for (const Binding& binding : bindings_of(level_.project)) {
    if (binding.key != name) continue;
    if (binding.action.empty()) return steer();
    if (is_down) play_.apply({.kind = WorldCommand::Kind::aim, .position = aim_of(pointer)});
    play_.apply(
        {.kind = is_down ? WorldCommand::Kind::press : WorldCommand::Kind::release, .name = binding.action});
  }
}

void GamePad::look(Vec2 pixels) {
  if (play_.session() == nullptr || !has_steered_camera(play_.session()->world())) return;
  const Vec2 per_pixel =
      is_filmed_by(play_.session()->world(), CameraKind::orbit) ? Vec2(-0.3F, 0.002F) : Vec2(-0.17F, 0.001F);
  const State& state = play_.session()->world().state();
  const Vec2 orbit = state.camera.orbit + pixels * per_pixel;
  play_.apply({.kind = WorldCommand::Kind::look,
               .position = {wrap_degrees(orbit.x), std::clamp(orbit.y, 0.0F, 1.0F), 0}});
  // The keys went down under another camera.
  if (state.controls.move != Vec2(0) && state.controls.stick == Vec2(0)) steer();
}

void GamePad::release_all() {
  for (const std::string& key : std::set(held_)) set_key(key, false, {});
}

}  // namespace skulk
