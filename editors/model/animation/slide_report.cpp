#include "editors/model/animation/slide_report.h"

#include "core/assets/animation_lookup.h"
#include "core/assets/lookup.h"
#include "editors/compiler/models/foot_plant.h"
#include "editors/model/animation/animation_edits.h"

namespace skulk {

namespace {

std::string in_words(Vec2 velocity) {
  const bool is_sideways = std::abs(velocity.x) > std::abs(velocity.y);
  return fmt::format("{:.2f} m/s {}", glm::length(velocity),
                     is_sideways      ? (velocity.x > 0 ? "to the right" : "to the left")
                     : velocity.y > 0 ? "forward"
                                      : "backward");
}

/// The selected sample of a clip, or else its first in any blend.
Handle sample_of_clip(const AnimationSession& session, Handle clip) {
  const Project& project = session.bench.project;
  Handle found = Handle::none;
  for (const Handle blend : children_of(project, session.root, blend_type)) {
    for (const Handle sample : children_of(project, blend, sample_type)) {
      if (project[sample][sample_type.clip] == project[clip].id() &&
          (found == Handle::none || session.bench.selection.contains(sample)))
        found = sample;
    }
  }
  return found;
}

SlideReport report_on_clip(const AnimationSession& session, Index clip, float slight) {
  const Project& project = session.bench.project;
  const Character& character = session.character();
  const Footwork footwork = footwork_of(character, clip).value();
  const std::string& name = character.def.motions[clip].id;
  if (const Vec2 own = root_velocity(character.def, clip, {}); own != Vec2(0))
    return {fmt::format("Its root motion is {}, and the feet slide {:.2f} m/s.", in_words(own),
                        footwork.slide_at(own)),
            glm::distance(own, footwork.velocity) > slight};
  SlideReport report{glm::length(footwork.velocity) < slight
                         ? fmt::format("{} plants its feet standing still.", name)
                         : fmt::format("{} plants its feet at {}.", name, in_words(footwork.velocity))};

  const Handle sample = sample_of_clip(session, character.clips[clip]);
  const auto planted = sample == Handle::none
                           ? std::nullopt
                           : planted_place(project, character, project[sample].parent, character.clips[clip]);
  if (!planted) return report;
  const Element& blend = project[project[sample].parent];
  const float slide =
      glm::distance(*planted, Vec2(project[sample][sample_type.x],
                                   blend.text(blend_type.y.name) ? project[sample][sample_type.y] : 0));
  if (slide < slight) return report;
  return {report.text + fmt::format(" Where it is in {}, they slide {:.2f} m/s.", blend.id(), slide), true,
          sample, *planted};
}

SlideReport report_on_lap(const Lap& lap, const AnimationDef& animation) {
  // What is hard to see on a character of 1.8 m.
  const Vec2 limits = Vec2(0.02F, 0.04F) * (animation.height / 1.8F);
  const GaitMeter::Reading& reading = lap.reading;
  const std::string feet = animation.legs.empty()
                               ? "Add a Leg for each foot"
                               : fmt::format("Slide {:.1f} cm a footfall", 100 * reading.mean_slide);
  return {fmt::format("{}. Worst pop {:.1f} cm, at {:.1f} m/s.", feet, 100 * reading.pop, lap.speed),
          animation.legs.empty() || reading.mean_slide > limits.x || reading.pop > limits.y};
}

}  // namespace

SlideReport slide_report(const AnimationSession& session) {
  if (const Lap* lap = session.lap()) return report_on_lap(*lap, session.character().def);
  if (session.live()) return {};
  const Character& character = session.character();
  const Routine& routine = session.routine();
  if (routine.motion == no_index || session.chart() != nullptr || session.motion()->layer != 0) return {};
  const auto footwork = footwork_of(character, routine.motion, routine.parameters);
  if (!footwork) return {"Add a Leg for each foot, to see how fast it plants them."};
  const float slight = 0.05F * character.def.height;  // m/s
  const std::vector<Handle>& samples = character.samples[routine.motion];
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const Index clip = session.motion()->samples[index].clip;
    if ((samples[index] == session.shown() || session.bench.selection.contains(samples[index])) &&
        footwork_of(character, clip))
      return report_on_clip(session, clip, slight);
  }
  const Vec2 body = session.ground_velocity() +
                    root_velocity(character.def, routine.motion, routine.cursor_of(*session.motion()));
  const float slide = glm::distance(footwork->velocity, body);
  return {fmt::format("At {:.2f} m/s, the feet slide {:.2f} m/s.", glm::length(body), slide),
          slide > std::max(slight, 0.1F * glm::length(body))};
}

void plant_sample(History& history, const SlideReport& report) {
  history.apply("Plant feet", [&](Transaction& edit) {
    edit.set(report.sample, sample_type.x, report.place.x);
    edit.set(report.sample, sample_type.y, report.place.y);
  });
}

}  // namespace skulk
