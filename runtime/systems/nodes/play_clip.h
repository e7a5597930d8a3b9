#pragma once

#include "runtime/systems/behaviour/keys.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct PlayClip : NodeType {
  PlayClip()
      : NodeType(NodeKind::action,
                 {.tag = "PlayClip",
                  .icon = "clip",
                  .sentence = "Play {clip}[ until {until}]",
                  .help = "Plays a clip or a blend over what its layer was playing, and waits for its end or "
                          "a notify. Aborting it stops the clip. It fails if another replaces the clip, or "
                          "the agent has no such clip."}) {
    needs_level = true;
  }

  prop::Member clip{
      this,
      "clip",
      {.of = "motion", .required = true, .help = "A clip or a blend of the agent's animation."}};
  prop::Member until{
      this, "until", {.of = "notify", .help = "Succeed at this notify, and let the clip play on."}};
  prop::Number rate{this,
                    "rate",
                    {.default_value = "1",
                     .unit = "×",
                     .min = 0.01,
                     .max = 100,
                     .help = "The playback speed, as a multiple of normal speed."}};
  prop::Flag restart{
      this,
      "restart",
      {.default_value = "true",
       .help =
           "Whether to restart the clip if it is already playing. When off, the node only waits for it."}};
  prop::Flag force{
      this,
      "force",
      {.default_value = "false",
       .help = "Start at once, without waiting for the cancel window of the action that is playing."}};

  struct Memory {
    Ref<MotionDef> motion;
    Index ticket;  ///< Zero until the clip has been started.
    SKULK_FIELDS(motion, ticket)

    bool visit_references(auto& visit) { return ticket == 0 || visit(motion); }
  };

  [[nodiscard]] Status tick(const Node& node) const override {
    const Status status = node.context.animator() != nullptr ? play(node) : Status::failure;
    return is_done(status) ? node.finish(status) : status;
  }

  void halt(const Node& node) const override {
    const auto& memory = node.memory<Memory>();
    if (memory.ticket != 0)
      node.context.animator()->stop_action(node.context.animation()->motions[memory.motion].layer,
                                           memory.ticket);
    NodeType::halt(node);
  }

 private:
  static std::string_view text_of(const Node& node, const PropertyDecl& port) {
    const Value value = node.value(port);
    if (value.kind == ValueKind::text) return letters_of(node.context, value);
    node.context.fail(Fault::wrong_type);
    return {};
  }

  [[nodiscard]] Status play(const Node& node) const {
    const AnimationDef& animation = *node.context.animation();
    Animator& animator = *node.context.animator();
    auto& memory = node.memory<Memory>();
    if (memory.ticket == 0) memory.motion = index_by_id(animation.motions, text_of(node, clip));
    if (memory.motion == no_index) return Status::failure;
    const MotionDef& motion = animation.motions[memory.motion];
    const LayerState& layer = animator.layers[motion.layer];

    if (memory.ticket == 0 && layer.action == memory.motion && !node[restart]) memory.ticket = layer.ticket;
    if (memory.ticket == 0) {
      if (node[force] || animator.is_open(animation, motion.layer)) {
        memory.ticket = animator.start_action(animation, memory.motion, node[rate]);
      } else {
        // A cancel window may be shorter than the time between two thinks.
        node.context.mind.woken = 1;
      }
      return Status::running;
    }
    if (layer.ticket != memory.ticket)
      return layer.finished == memory.ticket && !node.has(until) ? Status::success : Status::failure;
    for (Index notify = 0; notify < motion.notifies.size() && node.has(until); ++notify) {
      if (((layer.heard >> notify) & 1U) != 0 && motion.notifies[notify] == text_of(node, until))
        return Status::success;
    }
    if (layer.action != no_index) return Status::running;
    return layer.finished == memory.ticket && !node.has(until) ? Status::success : Status::failure;
  }
};

}  // namespace skulk::nodes
