#include <nlohmann/json.hpp>

#include "core/base/archive.h"
#include "core/import/model_import.h"
#include "tests/support/floor_model.h"

namespace skulk {
namespace {

class Gltf : public testing::Test {
 protected:
  ImportResult import_it() {
    model.write(folder, "floor.gltf");
    return import_model(folder.path / "floor.gltf");
  }

  ScratchFolder folder;
  FloorModel model;
};

TEST_F(Gltf, EachInstanceIsPlacedAndAMirroredOneStillFacesUp) {
  model.add_node({{"name", "twin"}, {"mesh", 0}, {"translation", {30, 2, 0}}, {"scale", {-1, 1, 1}}});
  const Model read = import_it().value();
  ASSERT_THAT(read.parts, SizeIs(2));
  const Mesh& twin = read.parts[1].mesh;
  EXPECT_EQ(twin.bounds.centre(), Vec3(30, 2, 0));
  EXPECT_GT(area_normal({twin.positions[twin.triangles[0].x], twin.positions[twin.triangles[0].y],
                         twin.positions[twin.triangles[0].z]})
                .y,
            0);
}

TEST_F(Gltf, AGlbGivesWhatItsGltfDoes) {
  folder.write("floor.glb", model.as_glb());
  EXPECT_EQ(first_difference(import_model(folder.path / "floor.glb").value().parts.at(0).mesh,
                             import_it().value().parts.at(0).mesh),
            std::nullopt);
}

TEST_F(Gltf, AGlbWhoseBinaryChunkIsNotPaddedIsRead) {
  std::string glb = model.as_glb();
  const auto word = [&](std::size_t offset) { return reinterpret_cast<std::uint32_t*>(glb.data() + offset); };
  glb += 'x';
  ++*word(8);
  ++*word(20 + *word(12));
  folder.write("floor.glb", glb);
  EXPECT_EQ(import_model(folder.path / "floor.glb").value().triangles(), import_it().value().triangles());
}

TEST_F(Gltf, ATextureIsFoundByItsEscapedNameOrNotedAsMissing) {
  model.add_texture("old%20stone.png");
  EXPECT_THAT(import_it().value().missing, ElementsAre("old stone.png"));
  folder.write("old stone.png", "the picture");
  EXPECT_EQ(*import_it().value().materials.at(0).picture, "the picture");
  EXPECT_THAT(import_it().value().companions, ElementsAre("floor.bin", "old stone.png"));
}

TEST_F(Gltf, APlusInAUriIsAPlusAndADataUriMayHaveAnyType) {
  model.add_texture("stone+moss.png");
  folder.write("stone+moss.png", "the picture");
  EXPECT_EQ(*import_it().value().materials.at(0).picture, "the picture");
  model.json["images"][0]["uri"] = "data:image/webp;base64,UklGRg==";
  EXPECT_EQ(*import_it().value().materials.at(0).picture, "RIFF");
}

TEST_F(Gltf, ARequiredExtensionThatIsLackingIsNamed) {
  model.json["extensionsRequired"] = {"KHR_texture_basisu"};
  EXPECT_THAT(import_it().value().warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
  model.json["extensionsRequired"] = {"ACME_geometry"};
  EXPECT_THAT(import_it().error().message, HasSubstr("ACME_geometry"));
}

TEST_F(Gltf, DefaultMorphWeightsApplyAndANodesOverruleItsMeshs) {
  // The target is the positions themselves, so a weight of 1 doubles the size.
  nlohmann::json& mesh = model.json["meshes"][0];
  mesh["primitives"][0]["targets"] = {{{"POSITION", mesh["primitives"][0]["attributes"]["POSITION"]}}};
  mesh["weights"] = {0.5};
  EXPECT_EQ(import_it().value().parts.at(0).mesh.bounds.size(), Vec3(30, 0, 30));
  model.json["nodes"][0]["weights"] = {1};
  EXPECT_EQ(import_it().value().parts.at(0).mesh.bounds.size(), Vec3(40, 0, 40));
}

TEST_F(Gltf, AZeroScaleKeepsTheFacesThatStillHaveAnArea) {
  model.json["nodes"][0]["scale"] = {1, 0, 1};
  model.add_node({{"mesh", 0}, {"scale", {0, 1, 1}}});
  EXPECT_EQ(import_it().value().triangles(), 2);
}

TEST_F(Gltf, AMaterialsFinishIsKept) {
  nlohmann::json& material = model.json["materials"][0];
  material["pbrMetallicRoughness"] = {{"metallicFactor", 0.75}, {"roughnessFactor", 0.25}};
  material["emissiveFactor"] = {1, 0.5, 0};
  material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = 2;
  EXPECT_EQ(import_it().value().assemble({}).surfaces.at(0).finish,
            (Finish{.metalness = 0.75F, .roughness = 0.25F, .emission = {2, 1, 0}}));
}

TEST_F(Gltf, EachAlphaModeIsKept) {
  nlohmann::json& material = model.json["materials"][0];
  material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.5};
  EXPECT_EQ(import_it().value().materials.at(0).alpha, Alpha());
  material["alphaMode"] = "BLEND";
  EXPECT_TRUE(import_it().value().materials.at(0).alpha.is_blended);
  EXPECT_EQ(import_it().value().materials.at(0).alpha.opacity, 0.5F);
  material["alphaMode"] = "MASK";
  material["alphaCutoff"] = 0.125;
  EXPECT_EQ(import_it().value().materials.at(0).alpha, Alpha::masked(0.25F));
}

TEST_F(Gltf, ANodesUseOverrulesItsMaterials) {
  model.add_node({{"name", "UCX_floor"}, {"mesh", 0}});
  const Model read = import_it().value();
  EXPECT_EQ(read.suggested_uses(), (PartUses{.nodes = {{"UCX_floor", Use::solid}}}));
  const Geometry geometry = read.assemble({{{"stone", Use::ignored}}, {{"UCX_floor", Use::solid}}});
  EXPECT_THAT(geometry.surfaces, IsEmpty());
  EXPECT_THAT(geometry.hulls[Geometry::hull_for(Use::solid, false)]->triangles, SizeIs(2));
}

TEST_F(Gltf, AFileThatContradictsItselfIsRefusedWithTheCause) {
  const auto fault_with = [&](const char* pointer, const nlohmann::json& value) {
    model = {};
    model.json[nlohmann::json::json_pointer(pointer)] = value;
    return import_it().error().message;
  };
  EXPECT_THAT(fault_with("/accessors/0/count", 400), HasSubstr("past its data"));
  EXPECT_THAT(fault_with("/nodes/0/children", {0}), HasSubstr("its own ancestor"));
  EXPECT_THAT(fault_with("/nodes/0/mesh", 7), HasSubstr("mesh 7"));
  EXPECT_THAT(fault_with("/buffers/0/uri", "gone.bin"), HasSubstr("'gone.bin' is missing"));
  folder.write("short.glb", FloorModel().as_glb().substr(0, 60));
  EXPECT_THAT(import_model(folder.path / "short.glb").error().message, HasSubstr("cut short"));
}

TEST_F(Gltf, MeshoptDataDecodes) {
  const Mesh plain = import_it().value().parts.at(0).mesh;
  model.compress_with_meshopt();
  EXPECT_EQ(import_it().value().parts.at(0).mesh.positions, plain.positions);
}

TEST_F(Gltf, DracoDataDecodes) {
  model.compress_with_draco();
  const Model read = import_it().value();
  EXPECT_EQ(read.triangles(), 2);
  EXPECT_THAT(read.parts.at(0).mesh.bounds.size(), IsNear(Vec3(20, 0, 20), 0.01));
}

TEST(Fbx, KeepsItsFilesUnitsAndTellsWhatTheyAre) {
  const ScratchFolder folder;
  folder.write("floor.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UnitScaleFactor", "double", "Number", "",2.54
} }
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *12 { a: 0,0,0,100,0,0,100,50,0,0,50,0 }
    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
  }
  Model: 2, "Model::floor", "Mesh" {
    Version: 232
    Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",0,0,7 }
  }
  Model: 3, "Model::start", "Null" { Version: 232 }
}
Connections: {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
}
)");
  const Model model = import_model(folder.path / "floor.fbx").value();
  EXPECT_EQ(model.assemble({}).bounds, (Bounds{{0, 0, 7}, {100, 50, 7}}));
  EXPECT_EQ(model.declared_up, UpAxis::z);
  EXPECT_NEAR(model.declared_scale, 0.0254, 1e-6);
  EXPECT_EQ(std::ranges::find(model.nodes, true, &Model::Node::is_empty)->name, "start");
}

TEST(Fbx, EachExportersFileMatchesItsObj) {
  SKIP_WITHOUT_TEST_DATA();
  const auto corners_of = [](const std::string& name) {
    std::vector<Vec3> corners;
    for (const Model::Part& part :
         Model(import_model(test_data("levels/exporter-fixtures") / name).value()).parts)
      corners.insert(corners.end(), part.mesh.positions.begin(), part.mesh.positions.end());
    return corners;
  };
  for (const std::string name :
       {"max_geometry_transform_instances_7700_ascii", "max_geometry_transform_instances_7700_binary",
        "maya_child_pivots_7700_ascii"}) {
    const std::vector<Vec3> read = corners_of(name + ".fbx");
    for (const Vec3 corner : corners_of(name.substr(0, name.find("_7700")) + ".obj"))
      EXPECT_THAT(read, Contains(IsNear(corner, 1e-3))) << name;
  }

  const auto size_of_blenders = [](const char* name) {
    const Model model = import_model(test_data("levels/exporter-fixtures") / name).value();
    return model.assemble({}).bounds.transformed(upright(model.declared_up)).size() *
           static_cast<float>(model.declared_scale);
  };
  EXPECT_THAT(size_of_blenders("blender_340_y_up_7400_binary.fbx"), IsNear(Vec3(2, 4, 2), 1e-3));
  EXPECT_THAT(size_of_blenders("blender_340_z_up_7400_binary.fbx"), IsNear(Vec3(2, 4, 2), 1e-3));
}

}  // namespace
}  // namespace skulk
