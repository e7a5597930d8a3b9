// The player's hands.
#include "runtime/api/registry.h"

using namespace skulk;
using namespace skulk::api;

namespace {

void control(Session& session, WorldCommand input) {
  if (session.world().loaded_level().lookup->player == no_index)
    refuse(SKULK_ERROR_NOT_FOUND, "the level has no player; place one");
  session.carry_out(std::move(input));
}

skulk_result control(skulk_world world, WorldCommand::Kind kind, skulk_vec3 vector) {
  return in_world(world, [&](Session& session) {
    control(session, {.kind = kind, .position = given_place(vector, "the input")});
  });
}

}  // namespace

skulk_result skulk_move(skulk_world world, skulk_vec3 direction) {
  return control(world, WorldCommand::Kind::move, direction);
}
skulk_result skulk_steer(skulk_world world, float right, float ahead) {
  return control(world, WorldCommand::Kind::steer, {right, 0, ahead});
}
skulk_result skulk_walk_to(skulk_world world, skulk_vec3 goal) {
  return control(world, WorldCommand::Kind::walk, goal);
}
skulk_result skulk_look(skulk_world world, float yaw, float pitch) {
  return control(world, WorldCommand::Kind::look, {wrap_degrees(yaw), pitch, 0});
}
skulk_result skulk_aim(skulk_world world, skulk_vec3 point) {
  return control(world, WorldCommand::Kind::aim, point);
}
skulk_result skulk_leave_controls(skulk_world world) {
  return control(world, WorldCommand::Kind::leave, {});
}

skulk_result skulk_set_button(skulk_world world, const char* input, bool is_down) {
  return in_world(world, [&](Session& session) {
    given_row(session.definitions().rules.inputs, std::identity(), input, "input");
    control(session,
            {.kind = is_down ? WorldCommand::Kind::press : WorldCommand::Kind::release, .name = input});
  });
}
