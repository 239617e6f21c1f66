// Finds what the rows of a sweep suggest along one setting (io/text/trends.hpp).
#pragma once

#include <functional>

#include "lovasz/io/text/trends.hpp"

namespace lovasz::commands {

/// For each run of neighbouring constants, the simplest formula that gives them exactly, if at least two more rows
/// agree with it than it takes to determine it. Two runs may share the row at which they meet.
std::vector<Fit> fits_of(const std::vector<Trend::Point>& points);

/// Between neighbours.
std::vector<Change> changes_of(const std::vector<Trend::Point>& points);
/// Moves the ends towards each other, by asking at simple fractions between them, until only long fractions are left or
/// a question has no answer. So if the verdict changes at a simple fraction, that becomes one of the ends.
void narrow(Change& change, const std::function<Reading(const Rational&)>& ask);

}  // namespace lovasz::commands
