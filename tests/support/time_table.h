#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <map>

#include "core/base/math.h"
#include "core/base/text.h"

namespace skulk {

/// The best times of some actions at three sizes, as Markdown. Each size is ten times the one before.
class TimeTable {
 public:
  /// `unit` is in seconds.
  TimeTable(std::string heading, int smallest, double unit)
      : heading_(std::move(heading)), smallest_(smallest), unit_(unit) {}

  /// Calls `run` with each size.
  template <class Run>
  void fill(const Run& run) {
    int size = smallest_;
    for (column_ = 0; column_ < columns; ++column_, size *= 10) run(size);
    std::cout << fmt::format("| {} | {} | {} | {} | Largest over smallest |\n|---|---|---|---|---|\n",
                             heading_, smallest_, 10 * smallest_, 100 * smallest_);
    for (const std::string& name : names_) {
      const Row& row = rows_.at(name);
      std::cout << fmt::format("| {} | {:.2f} | {:.2f} | {:.2f} | {:.1f} |\n", name, row[0], row[1], row[2],
                               row[2] / row[0]);
    }
  }

  /// `work` does the action `count` times.
  template <class Work>
  void time(const std::string& name, const Work& work, std::size_t count = 1) {
    const auto started = std::chrono::steady_clock::now();
    work();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    if (!rows_.contains(name)) names_.push_back(name);
    double& best = rows_.try_emplace(name, Row{HUGE_VAL, HUGE_VAL, HUGE_VAL}).first->second.at(column_);
    best = std::min(best, seconds / unit_ / static_cast<double>(count));
  }

 private:
  static constexpr std::size_t columns = 3;
  using Row = std::array<double, columns>;

  std::string heading_;
  int smallest_;
  double unit_;
  std::size_t column_ = 0;
  std::vector<std::string> names_;
  std::map<std::string, Row> rows_;
};

}  // namespace skulk
