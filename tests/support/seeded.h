#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace skulk {

/// Checks a property on the same generated cases at every run, and shrinks a failure.
template <class Property>
void check_seeded(int cases, const Property& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace skulk
