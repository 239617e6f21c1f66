// `set`: names that stand for numbers, as users give them (docs/surrogates.md). A `Snapper` carries them to the
// readers.
#pragma once

#include <string>
#include <vector>

#include "lovasz/io/read/snap.hpp"

namespace lovasz {

struct ParameterValues {
  std::string name;
  /// More than one only in a sweep.
  std::vector<Rational> values;
};

/// From texts such as `g=1/2`, `g=0,1/4,1/2`, `g=0..1:1/8` and `a=1,b=2`.
std::vector<ParameterValues> read_parameters(const std::vector<std::string>& texts, Snapper& snap);

/// BadInput unless this is a name, in lower case, that formulas do not have a meaning for already.
void require_free_name(const std::string& name);

/// `geometric:g (g = 1/2)`: the text, with the value of each parameter that it mentions.
std::string with_values_of_parameters(const std::string& text, const Snapper* snap);

}  // namespace lovasz
