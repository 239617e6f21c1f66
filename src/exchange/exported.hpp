// What all exports share.
#pragma once

#include <vector>

#include "lovasz/model/losses.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"

namespace lovasz {

inline void require_exportable(int k, int most = limit::exported) {
  if (k > most) throw PastLimit("k is {}, and this export goes up to k = {}; try a smaller k", k, most);
}

inline const char* target_name(Target target) { return target == Target::binary ? "binary" : "abstain"; }

inline std::vector<Report> reports_of(Target target, int k) {
  return target == Target::binary ? all_labels(k) : all_reports(k);
}

}  // namespace lovasz
