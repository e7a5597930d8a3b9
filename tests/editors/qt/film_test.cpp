#include <QBuffer>
#include <QDoubleSpinBox>
#include <QProcess>

#include <nlohmann/json.hpp>

#include "editors/qt/common/dialogs.h"
#include "tests/editors/qt/window_fixture.h"
#include "tests/support/floor_model.h"

namespace skulk {
namespace {

constexpr auto red_box_and_rail = R"(<box id="b" position="0 1 0" size="2 2 2" colour="#ff0000"/>
<rail id="ride" seconds="1"><point position="0 1 -6"/><point position="0 1 -3"/></rail>
<sequence id="intro"><cut at="0" camera="ride"/></sequence>)";

class Filming : public WindowFixture {
 protected:
  /// Runs skulk-editor on the project, and gives what it says.
  std::string run(std::vector<Word> arguments) {
    arguments.insert(arguments.begin(), files.path);
    const ProgramResult result = run_program("skulk-editor", arguments);
    return result.status == 0 ? "" : result.errors;
  }

  [[nodiscard]] std::string out(const char* name) const { return (downloads.path / name).string(); }

  /// As "width,height,frames".
  static std::string probe(const std::string& file) {
    QProcess ffprobe;
    ffprobe.start("ffprobe", {"-v", "error", "-count_frames", "-show_entries",
                              "stream=width,height,nb_read_frames", "-of", "csv=p=0", qt(file)});
    ffprobe.waitForFinished();
    return ffprobe.readAllStandardOutput().trimmed().toStdString();
  }

  ScratchFolder downloads;
};

TEST_F(Filming, TheCommandLineSavesAPictureOfARailAtAMoment) {
  files.write_level(ground_box + std::string(red_box_and_rail));
  const auto red_pixels_at = [&](const char* seconds) {
    EXPECT_EQ(run({"--show", "ride", "--picture", out("a.png"), "--at", seconds, "--size", "320x200"}), "");
    const QImage picture(qt(out("a.png")));
    EXPECT_EQ(picture.size(), QSize(320, 200));
    int count = 0;
    for (int x = 0; x < picture.width(); ++x)
      count += picture.pixelColor(x, 100).red() > 2 * picture.pixelColor(x, 100).green() ? 1 : 0;
    return count;
  };
  // A face of 2 m, seen from 5 m and from 2 m with a field of 50°.
  EXPECT_NEAR(red_pixels_at("0"), 86, 3);
  EXPECT_NEAR(red_pixels_at("1"), 214, 3);
  EXPECT_THAT(run({"--show", "rid", "--picture", out("b.png")}),
              HasSubstr("there is no sequence or rail 'rid'"));
}

TEST_F(Filming, TheCommandLineSavesASequenceARunAndAPreviewAsVideos) {
  SKIP_ON_WINDOWS("Debian has no ffmpeg for Windows");
  files.write_level(ground_box + std::string(red_box_and_rail));
  const auto video_of = [&](std::vector<Word> arguments) {
    arguments.insert(arguments.end(), {"--video", out("50% done: a.mp4"), "--size", "161x90", "--fps", "10"});
    const std::string said = run(arguments);
    return said.empty() ? probe(out("50% done: a.mp4")) : said;
  };
  EXPECT_EQ(video_of({"--show", "intro", "--to", "0.7"}), "160,90,7");
  EXPECT_EQ(video_of({"--play", "1", "--from", "0.5"}), "160,90,5");
  EXPECT_EQ(video_of({"--open", "animations/biped.anim", "--show", "walk"}), "160,90,8");
  EXPECT_THAT(video_of({}), HasSubstr("there is nothing to film"));
  EXPECT_EQ(probe(out("50% done: a.mp4")), "160,90,8");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(downloads.path), {}), 1);
}

TEST_F(Filming, TheWindowKeysARailFromTheViewAndFilmsIt) {
  SKIP_ON_WINDOWS("Debian has no ffmpeg for Windows");
  open(R"(<box id="b" position="0 1 0" size="2 2 2"/>)");
  for (const float x : {-1.0F, 1.0F}) {
    level().camera.look_from({x, 2, -6}, up);
    click_menu({"View", "Key rail from view"});
  }
  click_menu({"View", "Pilot camera"});
  settle();
  EXPECT_THAT(level().camera.eye(), IsNear(Vec3(1, 2, -6), 0.02F));
  click_menu({"View", "Save video…"});
  find<QDoubleSpinBox>("film:to").setValue(0.1);
  save_screenshot("save-video");
  click_button("Save…");
  wait_for([] { return dynamic_cast<FormDialog*>(QApplication::activeModalWidget()) == nullptr; },
           "the file dialog");
  wait_for_dialog();
  type(qt(out("ride.mp4")));
  if (QApplication::activePopupWidget() != nullptr) press({"Esc"});
  press({"Return"});
  wait_for_window();
  EXPECT_EQ(probe(out("ride.mp4")), "1280,720,3");
}

TEST_F(Filming, AMaterialsMapsShowAsGltfDefinesThem) {
  const auto brightness_with = [&](const nlohmann::json& material, QColor texel) {
    QImage map(4, 4, QImage::Format_RGB32);
    map.fill(texel);
    map.save(qt((files.path / "models/map.png").string()));
    FloorModel model;
    model.json["images"] = {{{"uri", "map.png"}}};
    model.json["textures"] = {{{"source", 0}}};
    model.json["materials"][0] = {
        {"pbrMetallicRoughness", {{"metallicFactor", 0}, {"baseColorFactor", {0.3, 0.3, 0.3, 1}}}}};
    model.json["materials"][0].merge_patch(material);
    model.write(files, "models/floor.gltf");
    files.write_level(
        R"(<mesh id="m" file="models/floor.gltf"/><rail id="r"><point position="0 6 -1"/><point position="0 3 -0.5"/></rail>)");
    EXPECT_EQ(run({"--show", "r", "--picture", out("a.png"), "--size", "64x64"}), "");
    return QImage(qt(out("a.png"))).pixelColor(32, 32);
  };
  const nlohmann::json map{{"index", 0}};
  const QColor plain = brightness_with({{"normalTexture", map}}, QColor(128, 128, 255));
  const QColor glowing =
      brightness_with({{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", map}}, Qt::green);
  EXPECT_GT(glowing.green(), 250);
  EXPECT_NEAR(glowing.red(),
              brightness_with({{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", map}}, Qt::black).red(), 1);
  // The sun stands towards -X and +Z. The floor's U goes along +X and its V along +Z, so red is +X and green
  // is -Z.
  const int towards_x = brightness_with({{"normalTexture", map}}, QColor(218, 128, 218)).red();
  const int away_from_z = brightness_with({{"normalTexture", map}}, QColor(128, 218, 218)).red();
  const int towards_sun = brightness_with({{"normalTexture", map}}, QColor(70, 56, 215)).red();
  EXPECT_LT(std::max(towards_x, away_from_z), plain.red() - 15);
  EXPECT_GT(towards_sun, plain.red());
  const nlohmann::json metal{
      {"pbrMetallicRoughness", {{"metallicFactor", 1}, {"metallicRoughnessTexture", map}}}};
  EXPECT_LT(brightness_with(metal, QColor(0, 20, 255)).red(),
            brightness_with(metal, QColor(0, 255, 0)).red());
}

}  // namespace
}  // namespace skulk
