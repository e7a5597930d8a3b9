#include "runtime/behaviour/function_parts.h"
#include "runtime/camera/filming.h"

namespace skulk {

namespace {

Value progress_of(const Turn& turn, const Arguments& in) {
  const TextDef& object = as_object(turn, in[0]);
  if (object.kind == ObjectKind::track)
    return Value::of_number(static_cast<double>(turn.world().tracks[object.object].time) /
                            turn.definitions().tracks[object.object].duration);
  if (object.kind != ObjectKind::sequence) return turn.fail(Fault::unknown_name);
  const Step time = turn.world().sequences[object.object].time;
  return Value::of_number(
      time == never ? 0 : time / std::max<double>(turn.definitions().sequences[object.object].duration, 1));
}

constexpr std::array staging_table{
    Function{"camera",
             {},
             ValueKind::text,
             "The id of the camera in use, or '' for the level's own.",
             [](const Turn& turn, const Arguments& /*in*/) {
               const CameraDef* camera = camera_in_use(turn.definitions(), turn.world());
               return Value::of_text(camera != nullptr ? camera->id.index : empty_text);
             }},
    Function{"camera_position",
             {},
             ValueKind::vector,
             "Where the picture is taken from.",
             [](const Turn& turn, const Arguments& /*in*/) {
               return Value::of_vector(turn.world().camera.shot.eye);
             }},
    Function{"shake",
             {{{"metres"}, {"seconds"}}},
             ValueKind::number,
             "Shakes the camera, less and less.",
             [](const Turn& turn, const Arguments& in) {
               const Shake shake{std::min(as_amount(turn, in[0], 0), 100.0F), turn.now,
                                 steps_in(as_amount(turn, in[1], 0))};
               if (!turn.faulted()) turn.request(shake);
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
             [](const Turn& turn, const Arguments& /*in*/) {
               const Index last = turn.world().game.checkpoint;
               return Value::of_text(last == no_index ? empty_text
                                                      : turn.definitions().checkpoints[last].id.index);
             }},
    Function{"restarts",
             {},
             ValueKind::number,
             "How often the game has started again from a checkpoint.",
             [](const Turn& turn, const Arguments& /*in*/) {
               return Value::of_whole(turn.world().game.restarts);
             }},
};

}  // namespace

std::span<const Function> staging_functions() {
  return staging_table;
}

}  // namespace skulk
