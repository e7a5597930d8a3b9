#include "samples/generator/puppet.h"

#include "runtime/systems/pose/ik.h"

namespace skulk {

void Piece::tube(const std::vector<Ring>& rings, Paint paint, int sides) {
  auto& [mesh, joints] = sheets[paint.is_dyed ? 1 : 0];
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const std::size_t first_triangle = mesh.triangles.size();
  const auto add = [&, &mesh = mesh, &joints = joints](Vec3 position, const Ring& ring) {
    joints.push_back({ring.joint, ring.other == no_joint ? ring.joint : ring.other});
    return mesh.add_vertex(position, {}, components(paint.colour));
  };
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const Vec3 along =
        glm::normalize(rings[std::min(i + 1, rings.size() - 1)].centre - rings[i - (i > 0 ? 1 : 0)].centre);
    const Vec3 second = glm::normalize(glm::cross(std::abs(along.x) < 0.95F ? Vec3(1, 0, 0) : up, along));
    for (int side = 0; side < sides; ++side) {
      const Vec3 round = direction_of(360.0F * static_cast<float>(side) / static_cast<float>(sides));
      add(rings[i].centre + glm::cross(along, second) * round.x * rings[i].radii.x +
              second * round.z * rings[i].radii.y,
          rings[i]);
    }
  }
  const std::uint32_t start = add(rings.front().centre, rings.front());
  const std::uint32_t end = add(rings.back().centre, rings.back());
  const auto at = [&](std::size_t ring, int side) {
    return first + static_cast<std::uint32_t>(ring * sides + side % sides);
  };
  for (int side = 0; side < sides; ++side) {
    mesh.triangles.insert(mesh.triangles.end(),
                          {{start, at(0, side + 1), at(0, side)},
                           {end, at(rings.size() - 1, side), at(rings.size() - 1, side + 1)}});
    for (std::size_t i = 0; i + 1 < rings.size(); ++i)
      mesh.triangles.insert(mesh.triangles.end(), {{at(i, side), at(i, side + 1), at(i + 1, side + 1)},
                                                   {at(i, side), at(i + 1, side + 1), at(i + 1, side)}});
  }
  for (const glm::uvec3 corners : std::span(mesh.triangles).subspan(first_triangle)) {
    const Vec3 normal =
        area_normal({mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]});
    for (int corner = 0; corner < 3; ++corner) mesh.normals[corners[corner]] += normal;
  }
  for (Vec3& normal : std::span(mesh.normals).subspan(first)) normal = glm::normalize(normal);
}

void Piece::ball(Vec3 centre, Vec3 radii, Joint joint, Paint paint, int sides) {
  std::vector<Ring> rings;
  const int count = sides * 2 / 3;
  for (int ring = 0; ring < count; ++ring) {
    const Vec3 slope = direction_of(8 + 164.0F * static_cast<float>(ring) / static_cast<float>(count - 1));
    rings.push_back({centre - up * (radii.y * slope.z), Vec2(radii.x, radii.z) * slope.x, joint});
  }
  tube(rings, paint, sides);
}

void Piece::box(Vec3 centre, Vec3 size, Joint joint, Paint paint, Vec3 rotation) {
  auto& [mesh, joints] = sheets[paint.is_dyed ? 1 : 0];
  mesh.append(unit_cube(), compose(centre, rotation, size), components(paint.colour));
  joints.resize(mesh.positions.size(), {joint, joint});
}

Joint Puppet::joint(std::string name, Joint parent, Vec3 place) {
  skeleton.names.push_back(std::move(name));
  skeleton.parents.push_back(parent);
  skeleton.rest.push_back({.translation = parent == no_joint ? place : place - places[parent]});
  places.push_back(place);
  return skeleton.size() - 1;
}

void Puppet::plant(LocalPose& pose, Joint foot, Vec3 offset, float pitch) const {
  const Joint knee = skeleton.parents[foot];
  const Joint hip = skeleton.parents[knee];
  std::vector<Mat4> model = skeleton.model_of(pose);
  reach_with(skeleton, {hip, knee, foot}, places[foot] + offset, model);
  model[foot] = compose({}, {pitch, 0, 0}, Vec3(1));
  for (const Joint joint : {hip, knee, foot})
    pose[joint].rotation =
        glm::inverse(rotation_of(model[skeleton.parents[joint]])) * rotation_of(model[joint]);
}

}  // namespace skulk
