#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/camera/camera_director.h"

namespace skulk {

namespace {

Value progress_of(const AgentContext& context, const Arguments& in) {
  const InternedName& object = as_object(context, in[0]);
  if (object.kind == ObjectKind::track)
    return Value::of_number(static_cast<double>(context.world().tracks[object.object].time) /
                            context.definitions().tracks[object.object].duration);
  if (object.kind != ObjectKind::sequence) return context.fail(Fault::unknown_name);
  const Step time = context.world().sequences[object.object].time;
  return Value::of_number(
      time == never ? 0
                    : time / std::max<double>(context.definitions().sequences[object.object].duration, 1));
}

constexpr std::array cinematics_table{
    Function{"camera",
             {},
             ValueKind::text,
             "The id of the camera in use, or '' for the level's own.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               const CameraDef* camera = camera_in_use(context.definitions(), context.world());
               return Value::of_text(camera != nullptr ? camera->id.index : empty_text);
             }},
    Function{"camera_position",
             {},
             ValueKind::vector,
             "The position of the camera in use.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_vector(context.world().camera.shot.eye);
             }},
    Function{"shake",
             {{{"metres"}, {"seconds"}}},
             ValueKind::number,
             "Shakes the camera by the given metres, dying away over the given seconds.",
             [](const AgentContext& context, const Arguments& in) {
               const Shake shake{std::min(as_amount(context, in[0], 0), 100.0F), context.now,
                                 steps_in(as_amount(context, in[1], 0))};
               if (!context.faulted()) context.request(shake);
               return Value::of_truth(true);
             },
             true},
    Function{"progress",
             {takes::name_of("object")},
             ValueKind::number,
             "How far a mover, an animated prop or a sequence is from its start, from 0 to 1.",
             progress_of},
    Function{"checkpoint",
             {},
             ValueKind::text,
             "The id of the last checkpoint that was reached, or ''.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               const Index last = context.world().game.checkpoint;
               return Value::of_text(last == no_index ? empty_text
                                                      : context.definitions().checkpoints[last].id.index);
             }},
    Function{"restarts",
             {},
             ValueKind::number,
             "How often the game has started again from a checkpoint.",
             [](const AgentContext& context, const Arguments& /*in*/) {
               return Value::of_whole(context.world().game.restarts);
             }},
};

}  // namespace

std::span<const Function> cinematics_functions() {
  return cinematics_table;
}

}  // namespace skulk
