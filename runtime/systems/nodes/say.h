#pragma once

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/systems/behaviour/node.h"

namespace skulk::nodes {

struct Say : NodeType {
  Say()
      : NodeType(NodeKind::action,
                 {.tag = "Say",
                  .icon = "comment",
                  .sentence = "Say a line on {topic}[ about {about}]",
                  .help = "Speaks one of the lines on a topic, in a bubble, and goes straight on."}) {
    ending = Ending::success;
  }

  prop::Setting topic{
      this, "topic", {.of = "topic", .required = true, .help = "A topic of the table of lines."}};
  prop::Place about{
      this, "about", {.help = "The place whose nearest landmark the line names, if not the agent's own."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    const AgentContext& context = node.context;
    const Index landmark =
        landmark_near(context.definitions(),
                      node.has(about) ? as_spot(context, node.value(about)) : context.body().position);
    const std::vector<LineDef>& lines = context.definitions().rules.lines;
    Index chosen = no_index;
    Index suitable = 0;
    for (Index line = 0; line < lines.size(); ++line) {
      const bool suits = lines[line].topic == as_letters(context, node.value(topic)) &&
                         (landmark != no_index || lines[line].text.find(landmark_slot) == std::string::npos);
      if (suits && context.mind.random.below(++suitable) == 0) chosen = line;
    }
    if (chosen == no_index) return Status::success;
    context.request(Speech{context.self, chosen, landmark, context.now + lines[chosen].duration});
    context.emit(EventKind::say, chosen, landmark);
    if (lines[chosen].sound != no_index) context.emit(EventKind::sound, lines[chosen].sound);
    return Status::success;
  }

 private:
  static Index landmark_near(const Definitions& definitions, Vec3 place) {
    // Height is weighted more, since a spot just above is on another floor.
    const auto distance = [&](const SpotDef& spot) {
      return spot.landmark.empty() ? infinity : glm::length((spot.position - place) * Vec3(1, 4, 1));
    };
    const auto nearest = std::ranges::min_element(definitions.spots, {}, distance);
    return nearest == definitions.spots.end() || nearest->landmark.empty()
               ? no_index
               : static_cast<Index>(nearest - definitions.spots.begin());
  }
};

struct PlaySound : NodeType {
  PlaySound()
      : NodeType(NodeKind::action,
                 {.tag = "PlaySound",
                  .icon = "sound",
                  .sentence = "Play the sound {file}",
                  .help = "Plays a sound for the player only. Agents do not hear it; use Emit for that."}) {
    ending = Ending::success;
  }

  prop::File file{this, "file", {.of = "sounds", .required = true, .help = "A WAV file."}};

  [[nodiscard]] Status tick(const Node& node) const override {
    node.context.emit(EventKind::sound, as_known_text(node.context, node.value(file)));
    return Status::success;
  }
};

}  // namespace skulk::nodes
