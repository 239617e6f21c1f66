// How a user's own values and gradients compare with the hinge's, as JSON and in words.
#pragma once

#include <string>

#include "lovasz/certificate/json.hpp"
#include "lovasz/training/scorecard.hpp"

namespace lovasz {

Json fields_of(const Comparison& comparison);
/// The card has a comparison.
std::string comparison_in_words(const Scorecard& card);

}  // namespace lovasz
