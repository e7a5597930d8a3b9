#include "core/import/bone_map.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace skulk {

namespace {

struct PartWords {
  std::string_view part;
  std::string_view words;
};

// The first that fits counts, so that "LeftHandThumb1" is a thumb.
constexpr auto body_parts =
    std::to_array<PartWords>({{"", "ik pole target control ctrl twist roll end nub top slot handslot weapon"},
                              {"thumb", "thumb"},
                              {"index", "index"},
                              {"middle", "middle"},
                              {"ring", "ring"},
                              {"little", "pinky little"},
                              {"toe", "toe toes ball"},
                              {"foot", "foot ankle"},
                              {"hand", "hand wrist palm"},
                              {"leg", "leg upleg upperleg lowerleg thigh calf shin knee"},
                              {"arm", "arm upperarm lowerarm forearm elbow"},
                              {"shoulder", "shoulder clavicle collar"},
                              {"head", "head"},
                              {"neck", "neck"},
                              {"tail", "tail"},
                              {"hips", "hips hip pelvis"},
                              {"spine", "spine abdomen chest torso upperchest"},
                              {"root", "root"}});

/// Without a namespace such as "mixamorig:".
std::string_view own_name(std::string_view name) {
  return name.substr(name.find_last_of(":|") + 1);
}

/// "left", "up" and "leg" for "LeftUpLeg_01".
std::vector<std::string> words_in_name(std::string_view name) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool starts_word = i > 0 && is_capital(name[i]) &&
                             (is_small(name[i - 1]) || (i + 1 < name.size() && is_small(name[i + 1])));
    if (starts_word) spaced += ' ';
    spaced += is_capital(name[i]) || is_small(name[i]) ? name[i] : ' ';
  }
  const std::string lower = lower_case(spaced);
  const std::vector<std::string_view> words = split(lower, " ");
  return {words.begin(), words.end()};
}

}  // namespace

JointRole role_of(std::string_view name) {
  const std::vector<std::string> words = words_in_name(own_name(name));
  const auto has_any = [&](std::string_view wanted) {
    return std::ranges::any_of(split(wanted, " "),
                               [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
  };
  const auto* const found = std::ranges::find_if(body_parts, has_any, &PartWords::words);
  return {found == body_parts.end() ? "" : found->part, has_any("l left")    ? Side::left
                                                        : has_any("r right") ? Side::right
                                                                             : Side::middle};
}

std::vector<Joint> bones_of(const Model& model) {
  std::set<Joint> bones;
  for (Joint joint = 0; joint < model.skeleton.size(); ++joint) {
    if (model.nodes[joint].is_bone) bones.insert(joint);
  }
  // A file that only lends its takes has no skin, and may key only some of its bones.
  for (const Take& take : std::span(model.takes).first(bones.empty() ? model.takes.size() : 0)) {
    for (const Track& track : take.tracks) {
      for (Joint joint = track.joint; joint != no_joint && bones.insert(joint).second;)
        joint = model.skeleton.parents[joint];
    }
  }
  std::erase_if(bones, [&](Joint joint) { return model.skeleton.names[joint].empty(); });
  return {bones.begin(), bones.end()};
}

Joint joint_named(const Model& model, std::string_view name) {
  const auto bone = std::ranges::find_if(
      model.nodes, [&](const Model::Node& node) { return node.is_bone && node.name == name; });
  return bone != model.nodes.end() && !name.empty() ? static_cast<Joint>(bone - model.nodes.begin())
                                                    : model.skeleton.find(name);
}

std::vector<Joint> bones_in_role(const Model& model, JointRole role) {
  std::vector<Joint> bones = bones_of(model);
  std::erase_if(bones, [&](Joint bone) { return role_of(model.skeleton.names[bone]) != role; });
  return bones;
}

BoneMap guess_bone_map(const Model& character, const Model& source) {
  const std::vector<Joint> ours = bones_of(character);
  const std::vector<Joint> theirs = bones_of(source);
  BoneMap map(character.skeleton.size(), no_joint);
  std::map<std::string, Joint> by_name;
  for (const Joint bone : theirs) by_name.emplace(lower_case(own_name(source.skeleton.names[bone])), bone);
  std::map<JointRole, std::array<std::vector<Joint>, 2>> chains;
  for (const Joint bone : ours) {
    chains[role_of(character.skeleton.names[bone])][0].push_back(bone);
    if (const auto same = by_name.find(lower_case(own_name(character.skeleton.names[bone])));
        same != by_name.end())
      map[bone] = same->second;
  }
  for (const Joint bone : theirs) chains[role_of(source.skeleton.names[bone])][1].push_back(bone);

  for (const auto& [role, chain] : chains) {
    const auto& [own, other] = chain;
    const auto is_paired = [&](Joint bone) { return map[bone] != no_joint; };
    if (role.part.empty() || other.empty() || std::ranges::all_of(own, is_paired)) continue;
    for (std::size_t i = 0; i < own.size(); ++i) {
      // A spine is spread over the other's, so that the chests meet. A limb is paired from its top.
      const std::size_t match = role.part != "spine" ? i
                                : own.size() == 1    ? other.size() - 1
                                                     : i * (other.size() - 1) / (own.size() - 1);
      map[own[i]] = match < other.size() ? other[match] : no_joint;
    }
  }
  return map;
}

}  // namespace skulk
