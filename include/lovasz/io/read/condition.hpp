// Conditions on the distribution, as users write them (docs/links.md).
#pragma once

#include <string>
#include <vector>

#include "lovasz/io/read/snap.hpp"
#include "lovasz/problem/given.hpp"
#include "lovasz/problem/label_shape.hpp"

namespace lovasz {

/// All of these hold: `dominant:t`, `dominant:>t`, `support:LABELS`, `full-support`, `positives:m`, or a linear
/// condition in `p[LABEL]`.
general::Given read_condition(const std::vector<std::string>& texts, std::vector<std::string> labels,
                              Snapper* snap = nullptr, const piecewise::LabelShape& shape = {});

}  // namespace lovasz
