// A text file of numbers, a function a line: 2^k values, or 2^k - 1 without the empty set.
// Finding the rows is apart from reading them, so a bad row spoils no other, and threads can share the reading.
#pragma once

#include <cstddef>
#include <optional>

#include "lovasz/read/function.hpp"

namespace lovasz {

struct FunctionLine {
  /// From 1, as --row counts: empty lines, comments and titles are not rows.
  std::size_t row = 0;
  Line line;
};

class FunctionLines {
 public:
  /// Uses `options.order` and `options.snap`. BadInput if there is no order.
  FunctionLines(Source source, FunctionOptions options);

  /// Nothing at the end of the file. BadInput if the file has no row at all.
  std::optional<FunctionLine> next();

  /// BadInput or PastLimit, with the place, if this row is bad. Threads may call it at once.
  SetFunction function(const FunctionLine& row) const;

 private:
  Source source_;
  FunctionOptions options_;
  std::size_t rows_ = 0;
};

}  // namespace lovasz
