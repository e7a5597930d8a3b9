// An agent's skeleton, its pose, and what it plays.
#include "runtime/api/registry.h"
#include "runtime/data/state/animator_pool.h"

using namespace skulk;
using namespace skulk::api;

namespace {

/// Calls `list` with the agent's row and its animation, if it has one.
template <class Item, class List>
skulk_result list_if_animated(skulk_world world, skulk_agent agent, Item* items, uint32_t capacity,
                              uint32_t* count, const List& list) {
  return ask_world(world, [&](Session& session) {
    const Index row = session.handles.given(agent);
    Listing listing(items, capacity, count);
    const Identity& identity = session.state().identities[row];
    if (identity.animation_state != no_index)
      list(session, row, *animation_of(session.definitions(), identity), listing);
  });
}

}  // namespace

skulk_result skulk_get_skeleton(skulk_world world, skulk_agent agent, skulk_joint* joints, uint32_t capacity,
                                uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    const AnimationDef* animation =
        animation_of(session.definitions(), session.state().identities[session.handles.given(agent)]);
    Listing list(joints, capacity, count);
    for (Joint joint = 0; animation != nullptr && joint < animation->skeleton.size(); ++joint)
      list.add({session.lend(animation->skeleton.names[joint]),
                static_cast<std::int32_t>(animation->skeleton.parents[joint])});
  });
}

skulk_result skulk_get_pose(skulk_world world, skulk_agent agent, skulk_mat4* joints, uint32_t capacity,
                            uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    const Index index = session.handles.given(agent);
    Listing list(joints, capacity, count);
    if (session.state().identities[index].animation_state == no_index) return;
    for (const Mat4& joint : session.shown.pose(session.world().loaded_level(), index)) list.add(to_c(joint));
  });
}

skulk_result skulk_get_rest_pose(skulk_world world, skulk_agent agent, skulk_mat4* joints, uint32_t capacity,
                                 uint32_t* count) {
  return list_if_animated(world, agent, joints, capacity, count,
                          [](Session& session, Index row, const AnimationDef& animation, auto& list) {
                            const float scale = session.definitions()
                                                    .archetypes[session.state().identities[row].archetype]
                                                    .animation_binding.scale;
                            for (const Mat4& joint : animation.skeleton.model_of(
                                     animation.skeleton.rest, compose({}, {}, Vec3(scale)) * animation.space))
                              list.add(to_c(joint));
                          });
}

skulk_result skulk_list_parameters(skulk_world world, skulk_agent agent, skulk_parameter* parameters,
                                   uint32_t capacity, uint32_t* count) {
  return list_if_animated(
      world, agent, parameters, capacity, count,
      [](Session& session, Index row, const AnimationDef& animation, auto& list) {
        const Animator animator = animator_of(session.definitions(), session.state(), row);
        for (Index index = 0; index < animation.parameters.size(); ++index)
          list.add({session.lend(animation.parameters[index].id), animator.parameters.at(index)});
      });
}

skulk_result skulk_list_motions(skulk_world world, skulk_agent agent, skulk_motion* motions,
                                uint32_t capacity, uint32_t* count) {
  return list_if_animated(
      world, agent, motions, capacity, count,
      [](Session& session, Index row, const AnimationDef& animation, auto& list) {
        const Animator animator = animator_of(session.definitions(), session.state(), row);
        for (const LayerState& layer : std::span(animator.layers).first(animation.layers.size())) {
          const Playback& now = layer.mix.now;
          list.add({now.motion == no_index ? "" : session.lend(animation.motions[now.motion].id), now.phase,
                    layer.shows_action != 0 ? layer.ticket : 0});
        }
      });
}
