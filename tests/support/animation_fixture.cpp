#include "tests/support/animation_fixture.h"

namespace skulk {

void AnimationFixture::write_stick(std::string_view members, std::string_view attributes) const {
  figure.write(files, "models/stick.gltf");
  files.write(stick_animation,
              fmt::format("<animation version=\"1\" model=\"models/stick.gltf\" {}>\n{}\n</animation>\n",
                          attributes, members));
}

void AnimationFixture::load(std::string_view members, std::string_view attributes) {
  write_stick(members, attributes);
  Project project(files.path, {});
  ModelLibrary models(files.path, Loading::at_once);
  character = models.characters.get(project, project.open(stick_animation, DocumentKind::animation).root());
  EXPECT_EQ(as_text(character->problems), "");
  animator = Animator::at_start(def());
}

void AnimationFixture::pass(float seconds) {
  animator.advance(def(), seconds, this);
  travel = travel.then(animator.travel);
}

Vec3 AnimationFixture::joint(std::string_view name, const Ground* ground) {
  return origin_of(poser.pose(def(), animator, ground)[def().skeleton.find(name)]);
}

}  // namespace skulk
