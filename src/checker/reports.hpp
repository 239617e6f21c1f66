// Which reports are essential, as either method establishes it.
#pragma once

#include <map>

#include "claims.hpp"

namespace lovasz::checker {

struct Essentials {
  Rational class_count;
  Integer report_count;
  std::function<bool(const Signs&)> contains;
  /// Whether a report is the first of an essential class.
  std::function<bool(Report)> leads;
  /// The witness of each representative, if the method has any.
  std::map<Report, std::pair<const char*, Weights>> witnesses;
  std::vector<std::string> lemmas;
};

Essentials essentials_by_rule(const Problem& problem);
Essentials essentials_by_witnesses(const Json& witnesses, const Problem& problem);
/// By the method of a `reports` claim, whose count it checks.
Essentials check_essentials(const Json& claim, const Problem& problem);

}  // namespace lovasz::checker
