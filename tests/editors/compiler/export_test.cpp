#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "core/assets/lookup.h"
#include "core/base/archive.h"
#include "editors/compiler/export/markup_export.h"
#include "editors/model/commands/project_commands.h"
#include "tests/support/level_fixture.h"
#include "tests/support/sample_copy.h"

#ifndef _WIN32
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#endif

namespace skulk {
namespace {

class Export : public LevelFixture {
 protected:
  std::string shell(const std::string& line) const {
    const ProgramResult result = run_shell(files.path, line);
    EXPECT_EQ(result.status, 0) << line << '\n' << result.errors;
    return result.out;
  }

  nlohmann::json exported(const std::string& options = "") const {
    shell("skulk export . --out out " + options);
    return nlohmann::json::parse(files.read("out/main.json"));
  }

  static Vec3 vector_in(const nlohmann::json& json) {
    return {json[0].get<float>(), json[1].get<float>(), json[2].get<float>()};
  }

#ifndef _WIN32
  /// As Assimp reads it, in the scene's space.
  [[nodiscard]] std::vector<Triangle> triangles_in(const std::string& file) const {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(
        files.path / file, aiProcess_PreTransformVertices | aiProcess_ValidateDataStructure);
    std::vector<Triangle> triangles;
    for (const aiMesh* mesh :
         scene == nullptr ? std::span<aiMesh*>() : std::span(scene->mMeshes, scene->mNumMeshes)) {
      const auto corner = [&](unsigned index) {
        return std::bit_cast<Vec3>(
            std::array{mesh->mVertices[index].x, mesh->mVertices[index].y, mesh->mVertices[index].z});
      };
      for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
        triangles.push_back({corner(face.mIndices[0]), corner(face.mIndices[1]), corner(face.mIndices[2])});
    }
    return triangles;
  }
#endif

  static Bounds bounds_of(const std::vector<Triangle>& triangles) {
    Bounds bounds;
    for (const Triangle& corners : triangles) {
      for (const Vec3 corner : corners) bounds.add(corner);
    }
    return bounds;
  }
};

constexpr auto markup_to_export = R"(
  <route id="beat" mode="ping-pong"><point position="1 0 2" wait="1.5" facing="90" action="salute"/><point position="8 0 2"/></route>
  <zone id="yard" height="4"><point position="0 0 0"/><point position="5 0 0"/><point position="5 0 5"/></zone>
  <group id="kennels"><leash id="kennel" position="10 0 -4" radius="6"/></group>
  <rail id="dolly" top_speed="3"><point position="0 2 0" tangent="1 0 0"/><point position="6 2 3"/><key at="1" roll="5"/></rail>
  <spawner id="crypt" position="0 0 9" trigger="yard"><wave archetype="ghoul" count="5" after="cleared"/></spawner>
  <marker id="altar" position="1 2 3" rotation="0 90 0" tags="cover+holy" loot="a &quot;gold&quot; cup"/>)";

TEST_F(Export, WritesTheMarkupWithItsDefaultsAndNeedsNoBrains) {
  files.write_level(ground_box + std::string(markup_to_export));
  const nlohmann::json level = exported();
  EXPECT_EQ(level["routes"][0],
            nlohmann::json::parse(
                R"({"id": "beat", "hidden": false, "locked": false, "mode": "ping-pong", "points": [
    {"position": [1, 0, 2], "wait": 1.5, "facing": [1, 0, 0], "action": "salute"}, {"position": [8, 0, 2], "wait": 0}]})"));
  EXPECT_EQ(level["zones"][0]["points"].size(), 3);
  EXPECT_EQ(level["leashes"][0]["radius"], 6);
  EXPECT_EQ(
      level["spawners"][0]["waves"][0],
      nlohmann::json::parse(R"({"archetype": "ghoul", "count": 5, "after": "cleared", "interval": 0})"));
  EXPECT_EQ(vector_in(level["rails"][0]["line"].back()), Vec3(6, 2, 3));
  EXPECT_EQ(level["markers"][0]["tags"], nlohmann::json::parse(R"(["cover", "holy"])"));
  EXPECT_EQ(level["markers"][0]["custom"]["loot"], "a \"gold\" cup");
}

/// A text for the property that is valid, and is not its default.
std::string unusual_text(const PropertyDecl& property) {
  std::vector<std::string_view> texts = property.facts.choices;
  texts.insert(texts.end(), {"false", "true", "2", "3", "0.5", "0.25", "30", "100", "0.5 2 3", "#123456",
                             "word", "1:2", "0 0, 1 1", "07:00"});
  const auto found = std::ranges::find_if(texts, [&](std::string_view text) {
    return property.parse(text) && property.parse_or_default(text) != property.parse_or_default(std::nullopt);
  });
  return found == texts.end() ? "" : std::string(*found);
}

// It asks only that the JSON changes, and so knows nothing of how the exporter names things.
TEST_F(Export, EveryDeclaredTypeAndPropertyShowsInTheJson) {
  files.write_level("");
  files.write("tables/archetypes.csv", "id\n");
  open();
  Project& project = bench->project;
  const auto json = [&] { return level_json(project, bench->level()->document, {}); };
  int properties = 0;
  const std::function<void(Transaction&, Handle, const TypeDecl&)> walk = [&](Transaction& edit,
                                                                              Handle element,
                                                                              const TypeDecl& type) {
    for (const PropertyDecl* property : type.properties()) {
      const auto before = json();
      edit.set_text(element, property->name, unusual_text(*property));
      EXPECT_NE(json(), before) << type.facts.tag << ' ' << property->name;
      EXPECT_THAT(json().dump(), Not(HasSubstr("\"custom\""))) << type.facts.tag << ' ' << property->name;
      edit.unset(element, property->name);
      ++properties;
    }
    for (const TypeDecl* child : holds_objects(&type) && &type != &level_type ? std::vector<const TypeDecl*>()
                                                                              : type.facts.children) {
      const auto before = json();
      const Handle added = edit.insert(element, Transaction::at_end, child->facts.tag);
      EXPECT_NE(json(), before) << child->facts.tag << " in " << type.facts.tag;
      walk(edit, added, *child);
      edit.remove(added);
    }
  };
  for (const TableType* table : table_types) std::ignore = table_document(*bench, *table);
  History::run_plain(project, [&](Transaction& edit) {
    walk(edit, level().root, level_type);
    walk(edit, project.document(project_file)->root(), project_type);
    for (const TableType* table : table_types) walk(edit, project.document(table->path)->root(), *table);
  });
  EXPECT_GT(properties, 400);
}

TEST_F(Export, AnAgentHasItsArchetypesValuesUnlessItHasItsOwn) {
  files.write("tables/archetypes.csv", "id,parent,speed,radius\nbeast,,6,0.3\ndog,beast,,0.2\n");
  files.write_level(
      R"(<agent id="a" archetype="dog" position="0 0 0"/><agent id="b" archetype="dog" position="0 0 0" speed="2"/>)");
  const nlohmann::json level = exported("--format json --units cm");
  EXPECT_EQ(level["agents"][0]["speed"], 600);
  EXPECT_EQ(level["agents"][0]["radius"], 20);
  EXPECT_EQ(level["agents"][1]["speed"], 200);
  EXPECT_EQ(level["tables"]["archetypes"][1]["speed"], 600);
}

#ifndef _WIN32  // Assimp is not built for Windows.
TEST_F(Export, TheObjLinesUpWithTheJsonOnceAnEngineHasMirroredIt) {
  files.write_level(
      R"(<box id="floor" position="30 -0.5 10" size="8 1 8"/><marker id="middle" position="30 0 10"/>)");
  for (const auto& [engine, mirror, slack] :
       {std::tuple{"godot", Vec3(1), 0.3F}, {"unity", {-1, 1, 1}, 0.3F}, {"unreal", {1, -1, 1}, 30.0F}}) {
    const Vec3 middle = vector_in(exported(std::string("--for ") + engine)["markers"][0]["position"]);
    EXPECT_THAT(bounds_of(triangles_in("out/main.obj")).centre() * mirror, IsNear(middle, slack)) << engine;
  }
}
#endif

TEST_F(Export, SaysWhichLinksAreTooLongForDetour) {
  files.write_level(R"(<box id="floor" position="0 -0.5 0" size="200 1 8"/>
    <link id="short"><point position="0 0 0"/><point position="3 0 0"/></link>
    <link id="long"><point position="-90 0 0"/><point position="90 0 0"/></link>)");
  for (const char* line : {"skulk export . --out out", "skulk bake . --out a.bin"}) {
    const ProgramResult result = run_shell(files.path, line);
    EXPECT_THAT(split(result.errors, "\n"), ElementsAre(AllOf(HasSubstr("-90 "), HasSubstr("plain Detour"))));
    EXPECT_EQ(result.status, 0);
  }
}

TEST_F(Export, NoOutputReplacesAProjectsOwnFile) {
  shell("ln -s levels/main.level link.txt");
  const auto before = contents_of(files.path);
  for (const char* line :
       {"bake . --out levels/main.level", "play . --seconds 1 --trace tables/archetypes.csv",
        "play . --seconds 1 --record project.skulk", "pack . --out behaviours/guard.xml",
        "play . --seconds 1 --trace link.txt", "test . --junit behaviours/../behaviours/guard.xml"}) {
    const ProgramResult result = run_shell(files.path, std::string("skulk ") + line);
    EXPECT_NE(result.status, 0) << line;
    EXPECT_THAT(result.errors, HasSubstr("project's own files")) << line;
  }
  EXPECT_EQ(contents_of(files.path), before);
  shell("rm link.txt");  // Wine cannot delete a link whose target has gone.
}

TEST_F(Export, ConvertsUnitsAndAxes) {
  files.write_level(ground_box + std::string(markup_to_export));
  for (const auto& [options, position, forward] :
       {std::tuple{"--for godot", Vec3(1, 2, 3), Vec3(1, 0, 0)},
        {"--for unity", {-1, 2, 3}, {-1, 0, 0}},
        {"--for Unreal", {100, 300, 200}, {1, 0, 0}},
        {"--up z", {1, -3, 2}, {1, 0, 0}},
        {"--units mm --for unreal", {1000, 3000, 2000}, {1, 0, 0}}}) {
    const nlohmann::json level = exported(options);
    const float scale = 1 / level["space"]["metres_per_unit"].get<float>();
    EXPECT_EQ(vector_in(level["markers"][0]["position"]), position) << options;
    EXPECT_EQ(vector_in(level["markers"][0]["forward"]), forward) << options;
    EXPECT_FLOAT_EQ(level["leashes"][0]["radius"], 6 * scale);
    EXPECT_FLOAT_EQ(level["rails"][0]["top_speed"], 3 * scale);
    EXPECT_EQ(level["routes"][0]["points"][0]["wait"], 1.5);

#ifndef _WIN32
    // The OBJ is right-handed, with the same unit and up axis.
    const Vec3 top = vector_in(level["markers"][0]["up"]);
    float area = 0;
    for (const Triangle& corners : triangles_in("out/main.obj"))
      area += glm::dot(area_normal(corners), top) / 2;
    EXPECT_NEAR(area / scale / scale, 39 * 39, 40) << options;
#endif
  }
}

TEST_F(Export, PlainDetourFindsPathsOnTheTileSet) {
  files.write_level(ground_box + std::string(R"(<box id="wall" position="0 1.5 0" size="30 3 1"/>)"));
  exported("--for unreal");
  const std::string file = files.read("out/main.bin");
  std::string_view rest = file;
  std::array<int, 3> heading{};
  std::array<char, sizeof(dtNavMeshParams)> settings{};
  ASSERT_TRUE(archive::read(rest, heading) && archive::read(rest, settings));
  const auto parameters = std::bit_cast<dtNavMeshParams>(settings);
  dtNavMesh mesh;
  ASSERT_TRUE(dtStatusSucceed(mesh.init(&parameters)));
  for (std::array<unsigned, 2> tile{}; archive::read(rest, tile); rest.remove_prefix(tile[1])) {
    auto* bytes =
        static_cast<unsigned char*>(std::memcpy(dtAlloc(tile[1], DT_ALLOC_PERM), rest.data(), tile[1]));
    ASSERT_TRUE(
        dtStatusSucceed(mesh.addTile(bytes, static_cast<int>(tile[1]), DT_TILE_FREE_DATA, tile[0], nullptr)));
  }
  dtNavMeshQuery query;
  query.init(&mesh, 2048);
  const dtQueryFilter filter;
  std::array ends{Vec3(2, 0, -9), Vec3(2, 0, 9)};
  std::array<dtPolyRef, 2> polygons{};
  for (int end = 0; end < 2; ++end)
    query.findNearestPoly(&ends.at(end).x, glm::value_ptr(Vec3(1)), &filter, &polygons.at(end), nullptr);
  std::array<dtPolyRef, 256> path{};
  std::array<Vec3, 32> corners{};
  int count = 0;
  ASSERT_EQ(query.findPath(polygons[0], polygons[1], &ends[0].x, &ends[1].x, &filter, path.data(), &count,
                           path.size()),
            DT_SUCCESS);
  query.findStraightPath(&ends[0].x, &ends[1].x, path.data(), count, &corners[0].x, nullptr, nullptr, &count,
                         corners.size());
  float length = 0;
  for (int corner = 1; corner < count; ++corner)
    length += glm::distance(corners.at(corner - 1), corners.at(corner));
  EXPECT_NEAR(length, 33.3, 1.5);
}

#ifndef _WIN32  // Assimp is not built for Windows.
TEST_F(Export, AssimpReadsTheGltfWithTheSameBoundsAndTheExtras) {
  files.write("models/slab.obj", "v 0 0 0\nv 4 0 0\nv 4 9 0\nv 0 9 3\nf 1 2 3\nf 1 3 4\n");
  files.write_level(markup_to_export + std::string(R"(
    <box id="a" position="3 1 -7" size="4 2 9" rotation="10 35 20"/> <box id="b" position="1 1 1" size="4 2 9"/>
    <stairs id="c" position="-9 2 0" size="2 4 6" rotation="0 -60 0"/>
    <wall id="d"><point position="0 -2 12"/><point position="9 0 15"/></wall>
    <mesh id="e" file="models/slab.obj" up="z" scale="-1 3 2" position="20 0 0" rotation="0 30 0"/>)"));
  exported("--for unreal");
  const nlohmann::json baked = nlohmann::json::parse(shell("skulk bake . --json"));
  const std::vector<Triangle> triangles = triangles_in("out/main.glb");
  EXPECT_EQ(triangles.size(), baked["triangles"]);
  EXPECT_THAT(bounds_of(triangles).min, IsNear(vector_in(baked["bounds"][0]), 1e-3F));
  EXPECT_THAT(bounds_of(triangles).max, IsNear(vector_in(baked["bounds"][1]), 1e-3F));

  const std::string glb = files.read("out/main.glb");
  std::uint32_t length = 0;
  std::memcpy(&length, &glb[12], 4);
  const nlohmann::json gltf = nlohmann::json::parse(glb.substr(20, length));
  const auto node = [&](const char* name) {
    return *std::find_if(gltf["nodes"].begin(), gltf["nodes"].end(),
                         [&](const auto& each) { return each["name"] == name; });
  };
  EXPECT_EQ(vector_in(node("altar")["translation"]), Vec3(1, 2, 3));
  EXPECT_EQ(node("altar")["extras"]["kind"], "marker");
  EXPECT_EQ(node("kennel")["extras"]["radius"], 600);
  EXPECT_EQ(node("a")["mesh"], node("b")["mesh"]);
}
#endif

TEST_F(Export, EverySampleMeetsTheSchemaAndAWrongFileDoesNot) {
  for (const char* sample : {"courtyard", "village", "manor", "temple", "tomb", "banquet"}) {
    copy_sample(sample, files);
    EXPECT_EQ(shell("skulk export . --out out --format json >/dev/null; mv out/level.schema.json .; for "
                    "level in out/*; do /usr/bin/jsonschema -i $level level.schema.json; done"),
              "");
  }
  files.write_level(markup_to_export);
  nlohmann::json level = exported("--level main --format json");
  level["leashes"][0].erase("radius");
  files.write("wrong.json", level.dump());
  EXPECT_THAT(run_shell(files.path, "/usr/bin/jsonschema -i wrong.json level.schema.json").errors,
              HasSubstr("'radius' is a required property"));
}

TEST_F(Export, WritesEachProfileAndOnlyTheFormatsAskedForAndNothingAfterAnError) {
  files.write(
      "project.skulk",
      R"(<project version="1" start="main"><navmesh id="small"/><navmesh id="giant" agent_radius="2"/></project>)");
  shell("skulk export . --out out --format bin --format glb");
  EXPECT_EQ(shell("ls out"), "main.bin\nmain.giant.bin\nmain.glb\n");
  files.write_level(R"(<leash id="kennel" radius="long"/>)");
  const ProgramResult result = run_shell(files.path, "skulk export . --out other");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, HasSubstr("levels/main.level:2: error"));
  EXPECT_FALSE(exists(files.path / "other"));
  EXPECT_EQ(run_shell(files.path, "skulk export . --out other --units furlongs").status, 2);
}

}  // namespace
}  // namespace skulk
