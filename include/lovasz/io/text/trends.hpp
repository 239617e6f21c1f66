// What the rows of a sweep suggest along one numeric setting: where the verdict changes, and the formulas that the
// constants follow. Each point is certified. Nothing is proved between points, and the words say so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lovasz/certificate/findings.hpp"

namespace lovasz {

/// What a trend needs of one answer.
struct Reading {
  /// Nothing if the question has no answer.
  std::optional<bool> holds = {};
  /// Then `holds` says whether it is calibrated.
  bool is_about_link = false;
  /// Only if it is sharp.
  std::optional<Rational> constant = {};
};
Reading reading_of(const Answer& answer);

/// Coefficients, from the constant term up.
using Polynomial = std::vector<Integer>;
Rational value_at(const Polynomial& polynomial, const Rational& x);

/// A quotient of polynomials that gives the constant of each row in a run.
struct Fit {
  Polynomial above, below;
  Rational from, to;
  std::size_t rows = 0;

  /// Such as `1/(2*(1 - t))`.
  std::string formula(const std::string& variable) const;
};

/// The verdicts at these two values differ.
struct Change {
  Rational from, to;
  /// At `from`.
  Reading before;
};

/// The rows that differ in one setting alone.
struct Trend {
  struct Point {
    Rational x;
    Reading reading;
  };

  std::string variable;
  /// The other settings, by name.
  std::vector<std::pair<std::string, std::string>> settings;
  /// With x rising.
  std::vector<Point> points;
  std::vector<Fit> fits = {};
  std::vector<Change> changes = {};

  /// Such as `n = 3, link = sign`.
  std::string settings_text() const;
};

/// `fits` and `changes`, for the summary.
Json fields_of(const std::vector<Trend>& trends);
/// Lines that each start with a line break.
std::string in_words(const std::vector<Trend>& trends);

}  // namespace lovasz
