#include "tests/support/stick_figure.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace skulk {

namespace {

std::vector<float> even_times(float seconds, std::size_t count) {
  std::vector<float> times;
  for (std::size_t i = 0; i < count; ++i)
    times.push_back(seconds * static_cast<float>(i) /
                    static_cast<float>(std::max<std::size_t>(count - 1, 1)));
  return times;
}

}  // namespace

StickFigure::StickFigure()
    : bones{{"hips", -1, {0, 1, 0}},      {"thigh.L", 0, {}},
            {"shin.L", 1, {0, -0.5F, 0}}, {"foot.L", 2, {0, -0.5F, 0}},
            {"spine", 0, {0, 0.5F, 0}},   {"head", 4, {0, 0.5F, 0}},
            {"upperarm.L", 4, {}},        {"forearm.L", 6, {0.5F, 0, 0}},
            {"hand.L", 7, {0.5F, 0, 0}}} {}

StickFigure StickFigure::person(const std::string& left, const std::string& right) {
  std::vector<Bone> bones{{"hips", -1, {0, 1, 0}}};
  const auto add_chain = [&](int parent, const std::string& side,
                             const std::vector<std::pair<std::string, Vec3>>& chain) {
    for (const auto& [name, offset] : chain) {
      bones.push_back({side.empty() ? name : fmt::format("{}.{}", name, side), parent, offset});
      parent = static_cast<int>(bones.size()) - 1;
    }
  };
  const std::array sides{std::pair{left, 1.0F}, std::pair{right, -1.0F}};
  for (const auto& [side, x] : sides)
    add_chain(0, side,
              {{"thigh", {0.1F * x, 0, 0}},
               {"shin", {0, -0.5F, 0}},
               {"foot", {0, -0.5F, 0}},
               {"toe", {0, 0, 0.2F}}});
  const int spine = static_cast<int>(bones.size());
  add_chain(0, "", {{"spine", {0, 0.5F, 0}}, {"head", {0, 0.3F, 0}}});
  for (const auto& [side, x] : sides)
    add_chain(spine, side,
              {{"upperarm", {0.2F * x, 0, 0}}, {"forearm", {0.3F * x, 0, 0}}, {"hand", {0.3F * x, 0, 0}}});
  return StickFigure(bones);
}

Joint StickFigure::joint_of(std::string_view name) const {
  return static_cast<Joint>(std::ranges::find(bones, name, &Bone::name) - bones.begin());
}

StickFigure& StickFigure::key(const std::string& take, std::string_view joint, Track::Channel channel,
                              std::vector<float> times, std::vector<Vec4> values,
                              Track::Interpolation interpolation) {
  if (std::ranges::count(takes, take, &Take::name) == 0) takes.push_back({take});
  std::ranges::find(takes, take, &Take::name)
      ->tracks.push_back({joint_of(joint), channel, interpolation, std::move(times), std::move(values)});
  return *this;
}

StickFigure& StickFigure::move(const std::string& take, std::string_view joint, float seconds,
                               const std::vector<Vec3>& offsets) {
  std::vector<Vec4> values;
  for (const Vec3 offset : offsets) values.emplace_back(bones.at(joint_of(joint)).offset + offset, 0);
  return key(take, joint, Track::Channel::translation, even_times(seconds, offsets.size()), values);
}

StickFigure& StickFigure::turn(const std::string& take, std::string_view joint, float seconds,
                               const std::vector<Vec3>& angles) {
  std::vector<Vec4> values;
  for (const Vec3 degrees : angles) {
    const Quat turn = bones.at(joint_of(joint)).rotation * glm::quat_cast(rotation_matrix(degrees));
    values.emplace_back(turn.x, turn.y, turn.z, turn.w);
  }
  return key(take, joint, Track::Channel::rotation, even_times(seconds, angles.size()), values);
}

void StickFigure::write(const ScratchFolder& folder, const Path& file) const {
  nlohmann::json gltf{{"asset", {{"version", "2.0"}}}};
  std::string buffer;
  const auto accessor = [&]<class T>(const std::vector<T>& items, const char* type, int component = 5126) {
    gltf["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", items.size() * sizeof(T)}});
    buffer.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size() - 1},
                                 {"componentType", component},
                                 {"count", items.size()},
                                 {"type", type}});
    return gltf["accessors"].size() - 1;
  };

  std::vector<Mat4> rest;
  for (const auto& [name, parent, offset, rotation] : bones) {
    (parent < 0 ? gltf["scenes"][0]["nodes"] : gltf["nodes"][parent]["children"]).push_back(rest.size());
    gltf["nodes"].push_back({{"name", name},
                             {"translation", {offset.x, offset.y, offset.z}},
                             {"rotation", {rotation.x, rotation.y, rotation.z, rotation.w}}});
    if (has_skin) gltf["skins"][0]["joints"].push_back(rest.size());
    rest.push_back((parent < 0 ? Mat4(1) : rest[static_cast<std::size_t>(parent)]) *
                   Transform{rotation, offset}.matrix());
  }
  if (has_skin) {
    nlohmann::json& attributes = gltf["meshes"][0]["primitives"][0]["attributes"];
    attributes["POSITION"] =
        accessor(std::vector{origin_of(rest[3]), origin_of(rest[5]), origin_of(rest.back())}, "VEC3");
    attributes["JOINTS_0"] = accessor(
        std::vector<glm::u8vec4>{{3, 0, 0, 0}, {5, 0, 0, 0}, {0, rest.size() - 1, 0, 0}}, "VEC4", 5121);
    // They do not add up to one, as in some exporters' files.
    attributes["WEIGHTS_0"] =
        accessor(std::vector<Vec4>{{1, 0, 0, 0}, {0.5F, 0, 0, 0}, {1, 1, 0, 0}}, "VEC4");
    for (const auto& [name, shift, weight] : targets) {
      gltf["meshes"][0]["primitives"][0]["targets"].push_back(
          {{"POSITION", accessor(std::vector{Vec3(0), shift, Vec3(0)}, "VEC3")}});
      gltf["meshes"][0]["extras"]["targetNames"].push_back(name);
      gltf["meshes"][0]["weights"].push_back(weight);
    }
    std::ranges::transform(rest, rest.begin(), [](const Mat4& matrix) { return glm::inverse(matrix); });
    gltf["skins"][0]["inverseBindMatrices"] = accessor(rest, "MAT4");
    gltf["scenes"][0]["nodes"].push_back(bones.size());
    gltf["nodes"].push_back({{"name", "skin"}, {"mesh", 0}, {"skin", 0}});
  }
  for (const Take& take : takes) {
    nlohmann::json animation{{"name", take.name}};
    for (const Track& track : take.tracks) {
      const auto output = track.channel == Track::Channel::rotation
                              ? accessor(track.values, "VEC4")
                              : accessor(std::vector<Vec3>(track.values.begin(), track.values.end()), "VEC3");
      animation["channels"].push_back(
          {{"sampler", animation["samplers"].size()},
           {"target",
            {{"node", track.joint},
             {"path",
              std::array{"translation", "rotation", "scale"}[static_cast<std::size_t>(track.channel)]}}}});
      animation["samplers"].push_back(
          {{"input", accessor(track.times, "SCALAR")},
           {"output", output},
           {"interpolation",
            std::array{"LINEAR", "STEP", "CUBICSPLINE"}[static_cast<std::size_t>(track.interpolation)]}});
    }
    if (weights.contains(take.name)) {
      animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                       {"target", {{"node", bones.size()}, {"path", "weights"}}}});
      animation["samplers"].push_back({{"input", accessor(std::vector{0.0F, 1.0F}, "SCALAR")},
                                       {"output", accessor(weights.at(take.name), "SCALAR")}});
    }
    gltf["animations"].push_back(animation);
  }
  const Path bin = Path(file).replace_extension(".bin");
  if (!buffer.empty()) gltf["buffers"][0] = {{"uri", bin.filename().string()}, {"byteLength", buffer.size()}};
  folder.write(bin, buffer);
  folder.write(file, gltf.dump());
}

}  // namespace skulk
