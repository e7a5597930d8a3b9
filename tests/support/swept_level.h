#pragma once

#include "core/storage/storage.h"
#include "runtime/world/load_level.h"
#include "tests/support/played_level.h"
#include "tests/support/testing.h"

namespace skulk {

/// A running level whose player, 'p', is swept. Its keys sprint, sneak and jump; use dashes and attack hooks.
class SweptLevel : public PlayedLevel {
 protected:
  /// `columns` and `cells` are those of its movement, each after a comma.
  void write_player(std::string_view columns = {}, std::string_view cells = {}) const {
    files.write("tables/movement.csv", fmt::format("id{}\nlegs{}\n", columns, cells));
    files.write("tables/archetypes.csv",
                "id,tree,speed,radius,height,movement,tags,animation\nplayer,behaviours/"
                "guard.xml,4,0.35,1.8,legs,,\npost,,2,0.3,1.8,,folk,animations/biped.anim\n");
    files.write_tree(
        R"x(<Sequence><Script code="gait(held('sprint') ? 2 : held('sneak') ? 0.5 : 1, 1, false); at := aim()"/><Fallback>
      <Sequence><ScriptCondition code="can_jump()"/><Pressed input="crouch"/><Jump input="crouch"/></Sequence>
      <Sequence><Pressed input="use" buffer="0"/><Dash towards="{at}" targets="folk"/></Sequence>
      <Sequence><Pressed input="attack" buffer="0"/><Hook towards="{at}"/></Sequence></Fallback></Sequence>)x");
  }
  void SetUp() override { write_player(); }

  void steer(Vec3 direction) const {
    world->apply({.kind = WorldCommand::Kind::move, .position = direction});
  }
  void hold(const std::string& input, bool is_down = true) const {
    world->apply({.kind = is_down ? WorldCommand::Kind::press : WorldCommand::Kind::release, .name = input});
  }
  void jump(bool is_down = true) const { hold("crouch", is_down); }
  void dash(Vec3 direction) const { aim_and_press(middle() + direction * 100.0F, "use"); }
  void hook(Vec3 target) const { aim_and_press(target, "attack"); }

  [[nodiscard]] Vec3 feet() const { return body("p").position; }
  [[nodiscard]] Vec3 middle() const { return feet() + up * 0.9F; }
  [[nodiscard]] const Motor& motor() const { return state().motors.at(0); }
  [[nodiscard]] const Shot& shot() const { return state().camera.shot; }

  /// A world that is made from the bytes of this moment must come to the same state.
  void expect_a_copy_to_carry_on() {
    World copy(
        load_level(from_bytes<Definitions>(to_bytes(world->definitions())).value(), bench->library).value(),
        from_bytes<State>(to_bytes(state())).value());
    const std::uint64_t before = hash_of(std::array{feet(), shot().eye});
    ParallelFor alone;
    for (int each = 0; each < 90; ++each) {
      step();
      copy.step(alone);
    }
    EXPECT_NE(hash_of(std::array{feet(), shot().eye}), before);
    EXPECT_EQ(first_difference(state(), copy.state()), std::nullopt);
    EXPECT_EQ(copy.hash(), world->hash());
  }

 private:
  void aim_and_press(Vec3 target, const std::string& input) const {
    world->apply({.kind = WorldCommand::Kind::aim, .position = target});
    hold(input);
    hold(input, false);
  }
};

}  // namespace skulk
