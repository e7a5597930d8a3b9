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
        landmark_near(context.loaded_level,
                      node.has(about) ? as_spot(context, node.value(about)) : context.body().position);
    const std::vector<LineDef>& lines = context.definitions().rules.lines;
    Index chosen = no_index;
    Index suitable = 0;
    const auto& topics = context.loaded_level.lookup->lines_by_topic;
    const auto on_topic = topics.find(as_letters(context, node.value(topic)));
    if (on_topic == topics.end()) return Status::success;
    for (const Index line : on_topic->second) {
      const bool suits = landmark != no_index || lines[line].text.find(landmark_slot) == std::string::npos;
      if (suits && context.mind.random.below(++suitable) == 0) chosen = line;
    }
    if (chosen == no_index) return Status::success;
    context.request(Speech{context.self, chosen, landmark, context.now + lines[chosen].duration});
    context.emit(EventKind::say, chosen, landmark);
    if (lines[chosen].sound != no_index) context.emit(EventKind::sound, lines[chosen].sound);
    return Status::success;
  }

 private:
  static Index landmark_near(const LoadedLevel& level, Vec3 place) {
    // Height is weighted more, since a spot just above is on another floor.
    const auto distance = [&](Index spot) {
      return glm::length((level.definitions.spots[spot].position - place) * Vec3(1, 4, 1));
    };
    return level.lookup->landmarks.nearest(place, distance).value_or(no_index);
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
