#pragma once

#include <cmath>

#include "core/base/text.h"

namespace skulk {

/// A level of about this many objects, in blocks of ten: a house with a door, a lamp, a zone, a wire, a safe
/// place, a guard with his route, and two villagers.
inline std::string busy_town(int objects) {
  const int blocks = objects / 10;
  const auto side = static_cast<int>(std::ceil(std::sqrt(blocks)));
  std::string text = fmt::format(
      "<level version=\"1\">\n<box id=\"ground\" position=\"{0} -0.25 {0}\" size=\"{1} 0.5 {1}\"/>\n<player "
      "id=\"player\" position=\"-6 0 -6\"/>\n",
      8 * side - 4, 16 * side + 8);
  for (int block = 0; block < blocks; ++block) {
    const auto at = [&](int x, int z) {
      return fmt::format("position=\"{} 0 {}\"", block % side * 16 + x, block / side * 16 + z);
    };
    text += fmt::format(
        R"(<wall id="house{0}" closed="true"><point {1}/><point {2}/><point {3}/><point {4}/><doorway {5}/></wall>
<door id="door{0}" {5}/>
<light id="lamp{0}" {6}/>
<zone id="room{0}"><point {1}/><point {2}/><point {3}/><point {4}/></zone>
<wire id="wire{0}" from="room{0}" on="enter" to="lamp{0}" send="on"/>
<marker id="haven{0}" tags="safe" {7}/>
<route id="beat{0}"><point {8}/><point {9}/></route>
<agent id="guard{0}" archetype="guard" route="beat{0}" {8}/>
<agent id="man{0}" archetype="villager" {10}/>
<agent id="wife{0}" archetype="villager" {11}/>
)",
        block, at(0, 0), at(8, 0), at(8, 8), at(0, 8), at(4, 0), at(6, 6), at(2, 6), at(10, -2), at(10, 10),
        at(3, 3), at(12, 4));
  }
  return text + "</level>\n";
}

}  // namespace skulk
