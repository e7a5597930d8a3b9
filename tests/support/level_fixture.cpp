#include "tests/support/level_fixture.h"

#include <thread>

#include "editors/model/scene/level_edits.h"
#include "editors/model/tools/creation.h"
#include "editors/model/tools/grips.h"
#include "runtime/pack/validate.h"

namespace skulk {

void LevelFixture::open() {
  bench = std::make_unique<Workbench>(files.path);
  settle();
  if (bench->level() == nullptr) return;
  level().camera = {.yaw = 195, .pitch = 50, .distance = 40};
  log_subscription_ =
      play().reporter.logged.subscribe([this](const LogEntry& entry) { events.push_back(entry.what); });
}

void LevelFixture::open(std::string_view objects) {
  files.write_level(ground_box + std::string(objects));
  open();
}

void LevelFixture::settle() const {
  for (bench->poll(); bench->busy(); bench->poll()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

std::vector<Vec3> LevelFixture::points_of(const Element& owner) const {
  std::vector<Vec3> points;
  for (const Handle point : positioned(bench->project, owner.children))
    points.push_back(position_of(bench->project, point));
  return points;
}

std::string LevelFixture::text_of(std::string_view path) const {
  return write_document(*bench->project.document(path), bench->project.elements());
}

std::string LevelFixture::problems() const {
  settle();
  return as_text(bench->problems());
}

void LevelFixture::select(std::initializer_list<std::string_view> ids) const {
  std::vector<Handle> handles;
  for (const std::string_view id : ids) handles.push_back(object(id).handle);
  bench->selection.set(handles);
}

void LevelFixture::use_tool(const TypeDecl& type, const std::string& preset) const {
  start_creating(tools(), level(), type, preset);
}

void LevelFixture::choose(std::string_view option, std::string_view choice) const {
  const auto found = std::ranges::find(tools().options(), option, &ToolOption::label);
  ASSERT_NE(found, tools().options().end());
  ASSERT_THAT(found->choices, Contains(choice));
  *found->value = choice;
}

void LevelFixture::set(std::string_view id, std::string_view attribute, std::string_view text) const {
  bench->history.apply("", [&](Transaction& edit) { edit.set_text(object(id).handle, attribute, text); });
}

Vec3 grip_position(LevelSession& level, std::string_view hint, std::size_t which) {
  std::vector<Grip> grips = grips_of(level);
  std::erase_if(grips, [&](const Grip& each) { return each.hint.find(hint) == std::string::npos; });
  return grips.at(which).dot.position;
}

std::string LevelFixture::readout_at(Vec3 point) const {
  tools().move(at(point));
  return tools().overlay().readout;
}

Pointer LevelFixture::at(Vec3 point) const {
  const Vec2 pixel = level().camera.project(point).value();
  return {pixel, level().camera.ray(pixel)};
}

void LevelFixture::click(Vec3 point, bool shift) const {
  Pointer pointer = at(point);
  pointer.shift = shift;
  tools().move(pointer);
  tools().press(pointer);
  tools().release(pointer);
}

void LevelFixture::drag(Vec3 from, Vec3 to) const {
  tools().move(at(from));
  tools().press(at(from));
  tools().move(at((from + to) / 2.0F));
  tools().release(at(to));
}

void LevelFixture::play_for(double seconds) {
  play().play();
  settle();
  ASSERT_EQ(play().state(), PlayState::playing) << problems();
  // Whatever the editor plays, a pack must let in.
  Definitions definitions = play().session()->world().definitions();
  const auto sound = upgrade_and_validate(definitions, bench->library);
  EXPECT_TRUE(sound) << sound.error();
  play().skip(steps_in(seconds));
  // Likewise, a save of any moment must load.
  if (play().session() == nullptr) return;
  const Result<> loads =
      validate(play().session()->world().state(), play().session()->world().loaded_level());
  EXPECT_TRUE(loads) << loads.error();
}

const Body& LevelFixture::body_of(std::string_view id) const {
  return play().session()->world().state().bodies.at(play().session()->agent_of(object(id).handle));
}

}  // namespace skulk
