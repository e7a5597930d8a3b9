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

/// "blink_R" for "blink_L", or "smileRight" for "smileLeft", of the same mesh.
Joint twin_of_morph(const Skeleton& skeleton, Joint morph) {
  std::string wanted = with_sides_swapped(skeleton.names[morph]);
  if (const std::size_t letter = std::string_view("LRlr").find(wanted.empty() ? ' ' : wanted.back());
      wanted == skeleton.names[morph] && role_of(wanted).side != Side::middle && letter != std::string::npos)
    wanted.back() = std::string_view("RLrl")[letter];
  for (Joint other = skeleton.first_morph(); other < skeleton.size(); ++other) {
    if (skeleton.names[other] == wanted && skeleton.parents[other] == skeleton.parents[morph]) return other;
  }
  return morph;
}

}  // namespace

JointRole role_of(std::string_view name) {
  const std::vector<std::string> words = words_in_name(own_name(name));
  const auto has_any = [&](std::string_view wanted) {
    return std::ranges::any_of(split(wanted, " "),
                               [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
  };
  const auto found = std::ranges::find_if(body_parts, has_any, &PartWords::words);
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
      if (track.joint >= model.skeleton.first_morph()) continue;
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

std::optional<Limb> limb_of(const Model& model, JointRole end) {
  const std::vector<Joint> ends = bones_in_role(model, end);
  const std::vector<Joint> bones = bones_in_role(model, {end.part == "foot" ? "leg" : "arm", end.side});
  if (ends.empty() || bones.size() < 2) return std::nullopt;
  // An animal's foot has several bones, and the last meets the ground.
  Limb limb{bones.front(), no_joint,
            model.skeleton.is_within(ends.back(), ends.front()) ? ends.back() : ends.front()};
  const auto place = [&](Joint joint) { return origin_of(model.nodes[joint].transform); };
  // Of a limb that is cut into more bones, the knee is the one nearest to half way.
  float least = infinity;
  for (const Joint bone : std::span(bones).subspan(1)) {
    const float off =
        std::abs(glm::distance(place(limb.top), place(bone)) - glm::distance(place(bone), place(limb.end)));
    if (off < least && model.skeleton.is_within(bone, limb.top))
      std::tie(least, limb.middle) = std::pair(off, bone);
  }
  return limb.middle != no_joint ? std::optional(limb) : std::nullopt;
}

std::string with_sides_swapped(std::string name) {
  for (const auto& [one, other] :
       {std::pair{"left", "right"}, {"right", "left"}, {"Left", "Right"}, {"Right", "Left"}}) {
    if (name.find(one) != std::string::npos) return replace_all(name, one, other);
  }
  return name;
}

std::vector<Joint> twins_in(const Skeleton& skeleton, std::span<const Mat4> rest) {
  std::vector<Joint> twins;
  std::vector<JointRole> roles;
  std::ranges::transform(skeleton.names, std::back_inserter(roles), role_of);
  for (Joint joint = 0; joint < skeleton.size(); ++joint) {
    const Joint parent = skeleton.parents[joint];
    if (joint >= skeleton.first_morph()) {
      twins.push_back(twin_of_morph(skeleton, joint));
      continue;
    }
    const Side side = roles[joint].side;
    const JointRole wanted{roles[joint].part, side == Side::left    ? Side::right
                                              : side == Side::right ? Side::left
                                                                    : side};
    const Vec3 reflected = origin_of(rest[joint]) * Vec3(-1, 1, 1);
    std::tuple<float, bool, Joint> best{infinity, false, joint};
    for (Joint other = 0; other < skeleton.first_morph(); ++other) {
      if (roles[other] == wanted &&
          skeleton.parents[other] == (parent == no_joint ? no_joint : twins[parent]))
        best = std::min(best, {glm::distance(origin_of(rest[other]), reflected), other != joint, other});
    }
    twins.push_back(std::get<Joint>(best));
  }
  return twins;
}

bool has_swapped_sides(const Skeleton& skeleton, std::span<const Mat4> rest) {
  const std::vector<Joint> twins = twins_in(skeleton, rest);
  float leftward = 0;
  for (Joint joint = 0; joint < skeleton.first_morph(); ++joint) {
    if (role_of(skeleton.names[joint]).side == Side::left)
      leftward += origin_of(rest[joint]).x - origin_of(rest[twins[joint]]).x;
  }
  return leftward < 0;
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
  for (Joint morph = character.skeleton.first_morph(); morph < map.size(); ++morph) {
    const auto same = std::ranges::find(source.skeleton.names.begin() + source.skeleton.first_morph(),
                                        source.skeleton.names.end(), character.skeleton.names[morph]);
    if (same != source.skeleton.names.end())
      map[morph] = static_cast<Joint>(same - source.skeleton.names.begin());
  }
  return map;
}

}  // namespace skulk
