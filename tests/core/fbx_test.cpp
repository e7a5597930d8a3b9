#include <glm/gtc/matrix_transform.hpp>

#include "core/base/random.h"
#include "core/import/model_import.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

constexpr std::int64_t fbx_second = 46'186'158'000;

/// Writes a text FBX.
struct FbxText {
  static std::string property(std::string_view name, Vec3 value) {
    return fmt::format("P: \"{}\", \"\", \"\", \"A\",{},{},{}\n", name, value.x, value.y, value.z);
  }
  static std::string property(std::string_view name, std::int64_t value) {
    return fmt::format("P: \"{}\", \"\", \"\", \"\",{}\n", name, value);
  }

  int add(std::string_view kind, std::string_view name, std::string_view subtype, int parent,
          const std::string& properties, std::string_view body = "", std::string_view driven = "") {
    objects += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\nProperties70: {{\n{4}}}\n{5}\n}}\n", kind,
                           ++last, name, subtype, properties, body);
    if (parent >= 0) connect(last, parent, driven);
    return last;
  }
  void connect(int source, int target, std::string_view driven = "") {
    connections += driven.empty() ? fmt::format("C: \"OO\",{},{}\n", source, target)
                                  : fmt::format("C: \"OP\",{},{}, \"{}\"\n", source, target, driven);
  }
  /// A square metre of floor. Gives its node.
  int add_tile(std::string_view name, int parent, const std::string& properties = "") {
    const int node = add("Model", name, "Mesh", parent, properties);
    add("Geometry", "", "Mesh", node, "",
        "Vertices: *12 {a: 0,0,0,0,0,1,1,0,1,1,0,0}\nPolygonVertexIndex: *4 {a: 0,1,2,-4}");
    return node;
  }
  /// Keys the node's X at 1, 2 and 4 s.
  void add_take(int node, int key_flags, int start, int stop) {
    const int stack =
        add("AnimationStack", "Open", "", -1,
            property("LocalStart", start * fbx_second) + property("LocalStop", stop * fbx_second));
    const int holder = add("AnimationCurveNode", "T", "", add("AnimationLayer", "", "", stack, ""), "");
    connect(holder, node, "Lcl Translation");
    add("AnimationCurve", "", "", holder, "",
        fmt::format(
            "KeyTime: *3 {{a: {},{},{}}}\nKeyValueFloat: *3 {{a: 0,8,8}}\nKeyAttrFlags: *1 {{a: {}}}\n"
            "KeyAttrDataFloat: *4 {{a: 0,0,0,0}}\nKeyAttrRefCount: *1 {{a: 3}}",
            fbx_second, 2 * fbx_second, 4 * fbx_second, key_flags),
        "d|X");
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(
        "FBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\nProperties70: {{\n{}}}\n}}\n"
        "Objects: {{\n{}}}\nConnections: {{\n{}}}\n",
        settings, objects, connections);
  }
  [[nodiscard]] Model read(Purpose purpose = Purpose::scenery) const {
    return read_text(text(), purpose).value();
  }
  static ImportResult read_text(std::string_view text, Purpose purpose = Purpose::scenery) {
    const ScratchFolder folder;
    folder.write("a.fbx", text);
    return import_model(folder.path / "a.fbx", purpose);
  }

  std::string settings;
  std::string objects;
  std::string connections;
  int last = 0;
};

TEST(Fbx, ABlendShapeIsAMorphTargetOfACharacterAndIsBakedIntoScenery) {
  FbxText file;
  const int geometry = file.add_tile("face", 0) + 1;
  const int channel = file.add("Deformer", "shapes.smile", "BlendShapeChannel",
                               file.add("Deformer", "shapes", "BlendShape", geometry, ""), "",
                               "DeformPercent: 50\nFullWeights: *1 {a: 100}");
  file.add("Geometry", "smile", "Shape", channel, "", "Indexes: *1 {a: 2}\nVertices: *3 {a: 0,4,0}");
  file.add_take(channel, 4, 0, 4);
  file.connections = replace_all(replace_all(file.connections, "Lcl Translation", "DeformPercent"), "d|X",
                                 "d|DeformPercent");
  EXPECT_EQ(file.read().parts.at(0).mesh.bounds.max.y, 2);
  const Model model = file.read(Purpose::character);
  const Morph& morph = model.parts.at(0).morphs.at(0);
  EXPECT_EQ(model.skeleton.names.at(morph.joint), "smile");
  EXPECT_EQ(model.skeleton.rest.at(morph.joint).translation.x, 0.5);
  Mesh mesh = model.parts[0].mesh;
  morph.apply(0.25F, mesh);
  EXPECT_THAT(mesh.positions, testing::Contains(Vec3(1, 1, 1)));
  std::vector<Transform> pose = model.skeleton.rest;
  model.takes.at(0).apply(1.5F, pose);
  EXPECT_NEAR(pose[morph.joint].translation.x, 0.04, 1e-5);
}

// The slow answer is Autodesk's formula for a node's matrix, term by term.
TEST(Fbx, PivotsOrientsAndRotationOrdersComposeAsInMaya) {
  Random random{8};
  const auto any = [&](float size) {
    return glm::round((Vec3(random.unit(), random.unit(), random.unit()) * 2.0F - 1.0F) * size * 8.0F) / 8.0F;
  };
  const auto move = [](Vec3 by) { return glm::translate(Mat4(1), by); };
  const auto turn = [](Vec3 degrees, std::string_view order = "xyz") {
    Mat4 matrix(1);
    for (const char axis : order)
      matrix = glm::rotate(Mat4(1), glm::radians(degrees[axis - 'x']), Mat3(1)[axis - 'x']) * matrix;
    return matrix;
  };
  for (int round = 0; round < 60; ++round) {
    FbxText file;
    Mat4 world(1);
    int parent = 0;
    for (int depth = 0; depth < 3; ++depth) {
      const auto [place, offset, pivot, scale_offset, scale_pivot] =
          std::array{any(3), any(1), any(1), any(1), any(1)};
      const auto [rotation, pre, post, scale] = std::array{any(180), any(90), any(90), any(0.5F) + 1.0F};
      const std::size_t order = random.next() % 6;
      std::string properties = FbxText::property("RotationActive", 1) + FbxText::property("InheritType", 1) +
                               FbxText::property("RotationOrder", static_cast<std::int64_t>(order));
      for (const auto& [name, value] : {std::pair{"Lcl Translation", place},
                                        {"RotationOffset", offset},
                                        {"RotationPivot", pivot},
                                        {"ScalingOffset", scale_offset},
                                        {"ScalingPivot", scale_pivot},
                                        {"Lcl Rotation", rotation},
                                        {"PreRotation", pre},
                                        {"PostRotation", post},
                                        {"Lcl Scaling", scale}})
        properties += FbxText::property(name, value);
      world = world * move(place + offset + pivot) * turn(pre) *
              turn(rotation, std::array{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"}.at(order)) *
              glm::inverse(turn(post)) * move(-pivot + scale_offset + scale_pivot) *
              glm::scale(Mat4(1), scale) * move(-scale_pivot);
      parent = depth < 2 ? file.add("Model", "joint", "Null", parent, properties)
                         : file.add_tile("tile", parent, properties);
    }
    const Bounds expected = Bounds{Vec3(0), {1, 0, 1}}.transformed(world);
    const Bounds bounds = file.read().parts.at(0).mesh.bounds;
    EXPECT_THAT(bounds.min, IsNear(expected.min, 1e-3)) << file.text();
    EXPECT_THAT(bounds.max, IsNear(expected.max, 1e-3));
  }
}

TEST(Fbx, AJointMayIgnoreItsParentsScale) {
  for (const auto& [inherit, size] : {std::pair{1, Vec3(4, 0, 2)}, {2, {1, 0, 1}}}) {
    FbxText file;
    file.add_tile(
        "tile", file.add("Model", "top", "Null", 0, FbxText::property("Lcl Scaling", {4, 3, 2})),
        FbxText::property("InheritType", inherit) + FbxText::property("Lcl Translation", {1, 0, 0}));
    const Bounds bounds = file.read().parts.at(0).mesh.bounds;
    EXPECT_THAT(bounds.size(), IsNear(size, 1e-5));
    EXPECT_THAT(bounds.min, IsNear(Vec3(4, 0, 0), 1e-5));
  }
}

TEST(Fbx, KeysAreSteppedStraightOrCurvedAndATakeHasItsOwnRange) {
  // A quarter of the way between the first two keys.
  for (const auto& [flags, x] : {std::pair{0x2, 0.0F}, {0x102, 8.0F}, {0x4, 2.0F}, {0x408, 1.25F}}) {
    FbxText file;
    file.add_take(file.add_tile("door", 0), flags, 1, 3);
    const Model model = file.read(Purpose::character);
    std::vector<Transform> pose = model.skeleton.rest;
    model.takes.at(0).apply(0.25F, pose);
    EXPECT_NEAR(origin_of(model.skeleton.model_of(pose).at(model.skeleton.find("door"))).x, x, 0.02) << flags;
    EXPECT_FLOAT_EQ(model.takes[0].duration(), 2);
  }
}

TEST(Fbx, UnitsAxesAndVisibilityAreTheFiles) {
  FbxText file{.settings = FbxText::property("UnitScaleFactor", 100) + FbxText::property("UpAxis", 2) +
                           FbxText::property("FrontAxis", 1) + FbxText::property("FrontAxisSign", -1)};
  file.add_tile("shown", 0);
  file.add_tile("hidden", 0,
                FbxText::property("Visibility", 0) + FbxText::property("Lcl Translation", {5, 0, 0}));
  const Model model = file.read();
  EXPECT_EQ(model.declared_scale, 1);
  EXPECT_EQ(model.declared_up, UpAxis::z);
  EXPECT_EQ(model.declared_rotation, Vec3(0));
  EXPECT_EQ(model.assemble({}).bounds.max.x, 1);
  EXPECT_EQ(model.assemble({.nodes = {{"hidden", Use::both}}}).bounds.max.x, 6);
}

TEST(Fbx, SceneryHasItsBlendShapesAndItsSkinApplied) {
  FbxText file;
  file.add_tile("tile", 0);
  const int geometry = file.last;
  const int channel =
      file.add("Deformer", "", "BlendShapeChannel", file.add("Deformer", "", "BlendShape", geometry, ""),
               FbxText::property("DeformPercent", 50));
  file.add("Geometry", "", "Shape", channel, "", "Indexes: *1 {a: 0}\nVertices: *3 {a: 0,4,0}");
  const int cluster = file.add("Deformer", "", "Cluster", file.add("Deformer", "", "Skin", geometry, ""), "",
                               "Indexes: *4 {a: 0,1,2,3}\nWeights: *4 {a: 1,1,1,1}\nTransform: *16 {a: "
                               "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1}");
  file.connect(file.add("Model", "bone", "LimbNode", 0, FbxText::property("Lcl Translation", {10, 0, 0})),
               cluster);
  EXPECT_THAT(file.read().parts.at(0).mesh.bounds.max, IsNear(Vec3(11, 2, 1), 1e-5));
}

TEST(Fbx, ADamagedOrOldFileGetsAMessage) {
  FbxText file;
  file.add_tile("tile", 0);
  const auto fault = [](const std::string& text) { return FbxText::read_text(text).error().message; };
  EXPECT_THAT(fault(file.text().substr(0, file.text().size() - 3)), HasSubstr("cut short"));
  EXPECT_THAT(fault(replace_all(file.text(), "7400", "6100")), HasSubstr("FBX 6.1"));
  EXPECT_THAT(fault(replace_all(file.text(), "2,-4", "9,-4")), HasSubstr("vertex that is not there"));
  std::string nested = file.text();
  for (int depth = 0; depth < 100'000; ++depth) nested += "A: {\n";
  EXPECT_THAT(fault(nested), HasSubstr("nest more than"));
}

}  // namespace
}  // namespace skulk
