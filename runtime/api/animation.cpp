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

const AnimationBinding& binding_of(Session& session, Index row) {
  return session.definitions().archetypes[session.state().identities[row].archetype].animation_binding;
}

}  // namespace

skulk_result skulk_get_skeleton(skulk_world world, skulk_agent agent, skulk_joint* joints, uint32_t capacity,
                                uint32_t* count) {
  return ask_world(world, [&](Session& session) {
    const AnimationDef* animation =
        animation_of(session.definitions(), session.state().identities[session.handles.given(agent)]);
    Listing list(joints, capacity, count);
    for (Joint joint = 0; animation != nullptr && joint < animation->skeleton.first_morph(); ++joint)
      list.add({session.lend(animation->skeleton.names[joint]),
                static_cast<std::int32_t>(animation->skeleton.parents[joint])});
  });
}

skulk_result skulk_get_pose(skulk_world world, skulk_agent agent, skulk_mat4* joints, uint32_t capacity,
                            uint32_t* count) {
  return list_if_animated(
      world, agent, joints, capacity, count,
      [](Session& session, Index row, const AnimationDef& animation, auto& list) {
        for (const Mat4& joint :
             session.shown.pose(session.world().loaded_level(), row).first(animation.skeleton.first_morph()))
          list.add(to_c(joint));
      });
}

skulk_result skulk_get_rest_pose(skulk_world world, skulk_agent agent, skulk_mat4* joints, uint32_t capacity,
                                 uint32_t* count) {
  return list_if_animated(world, agent, joints, capacity, count,
                          [](Session& session, Index row, const AnimationDef& animation, auto& list) {
                            const Skeleton& skeleton = animation.skeleton;
                            const std::vector<Mat4> rest = skeleton.model_of(
                                skeleton.rest,
                                compose({}, {}, Vec3(binding_of(session, row).scale)) * animation.space);
                            for (const Mat4& joint : std::span(rest).first(skeleton.first_morph()))
                              list.add(to_c(joint));
                          });
}

skulk_result skulk_list_morphs(skulk_world world, skulk_agent agent, skulk_morph* morphs, uint32_t capacity,
                               uint32_t* count) {
  return list_if_animated(
      world, agent, morphs, capacity, count,
      [](Session& session, Index row, const AnimationDef& animation, auto& list) {
        const Skeleton& skeleton = animation.skeleton;
        if (skeleton.morph_count == 0) return;
        Joint joint = skeleton.first_morph();
        for (const float weight : session.shown.morph_weights(session.world().loaded_level(), row)) {
          list.add({session.lend(skeleton.names[skeleton.parents[joint]]),
                    session.lend(skeleton.names[joint]), weight});
          ++joint;
        }
      });
}

skulk_result skulk_list_held(skulk_world world, skulk_agent agent, skulk_held* held, uint32_t capacity,
                             uint32_t* count) {
  return list_if_animated(world, agent, held, capacity, count,
                          [](Session& session, Index row, const AnimationDef& animation, auto& list) {
                            if (binding_of(session, row).held.empty()) return;
                            const std::span<const Mat4> pose =
                                session.shown.pose(session.world().loaded_level(), row);
                            for (const Index index : binding_of(session, row).held) {
                              const SocketDef& socket = animation.sockets[index];
                              list.add({session.lend(socket.id), session.lend(socket.model),
                                        to_c(pose[socket.joint] * socket.model_offset)});
                            }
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
