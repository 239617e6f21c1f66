// One pass over an example's slopes serves all that is asked of them.
#include "tangents.hpp"

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <limits>
#include <ostream>

#include "lovasz/base/errors.hpp"
#include "lovasz/io/write/escape.hpp"
#include "lovasz/training/rounding.hpp"

namespace lovasz::commands {
namespace {

using SlopeVisitor = std::function<void(const Slope&, int label)>;

/// By the example's own coordinates. One that is ignored has the label 0, and no slope.
void for_each_coordinate(const Example& example, const Judge* judge, const SortedErrors& errors,
                         std::span<const double> rounded_errors, const SlopeVisitor& visit) {
  if (judge != nullptr) {
    Slope moved;
    for_each_slope(
        judge->f, errors, example.y,
        [&](const Slope& slope) {
          const int place = example.kept[slope.coordinate];
          if (place == slope.coordinate) return visit(slope, example.y[slope.coordinate]);
          moved = slope;
          moved.coordinate = place;
          visit(moved, example.y[slope.coordinate]);
        },
        rounded_errors);
  }
  std::size_t passed = 0;
  for (Slope flat; flat.coordinate < example.k; ++flat.coordinate) {
    const bool is_kept = passed < example.kept.size() && example.kept[passed] == flat.coordinate;
    is_kept ? void(++passed) : visit(flat, 0);
  }
}

/// The nearest double, in the fewest digits that read back as it; outside their range, as many digits as a double has.
std::string as_double(const Rational& x) {
  if (sgn(x) == 0) return "0";
  const double rounded = nearest_double(x);
  return std::isnormal(rounded) ? fmt::to_string(rounded) : decimal(x, std::numeric_limits<double>::max_digits10);
}

std::vector<std::string> per_row_header(const SetFunction& f) {
  std::vector<std::string> header{"row", "hinge", "kink"};
  header.reserve(header.size() + f.k());
  for (int i = 0; i < f.k(); ++i)
    header.push_back("gradient_" + (f.elements.empty() ? std::to_string(i + 1) : f.elements[i]));
  return header;
}

/// Holds a user's numbers for one example against ours.
class ExampleCheck {
 public:
  /// `judge` is null if the example has no coordinate left.
  ExampleCheck(Comparison& comparison, const Example& example, const Judge* judge, const SortedErrors& errors,
               const Rational& hinge)
      : comparison_(comparison),
        example_(example),
        denominator_(errors.margins.denominator),
        hinge_(hinge),
        floors_(judge != nullptr ? judge->f(all_coordinates(example.y.k()), example.y) : Rational(0), example.k,
                errors.order.empty() ? Rational(0) : Rational(1 - errors.margins[0]), hinge) {
    comparison_.expect(example.precision.value());
    if (example.value)
      comparison_.compare(Kind::value, {example.number}, fetch(*example.value, 0), hinge, hinge, floors_.value);
  }

  /// From the largest error down.
  void add(const Slope& ours, int label) {
    const Comparison::Place place{example_.number,
                                  example_.places.empty() ? ours.coordinate : example_.places[ours.coordinate]};
    const auto [lowest, highest] = std::minmax(ours.left, ours.right);
    const bool is_flat = ours.error == 0 && sgn(lowest) == 0 && sgn(highest) == 0;
    comparison_.compare(Kind::slope, place, fetch(example_.gradient.value(), ours.coordinate), lowest, highest,
                        is_flat ? floors_.flat : floors_.slope);
    if (ours.error == 0 || !has_sums()) return;
    weighted_sum_.add(theirs_, -label * ours.error);
    label > 0 ? running_sum_ -= theirs_ : running_sum_ += theirs_;
    if (ours.ends_run)
      comparison_.compare(Kind::running_sum, place, &running_sum_, ours.level, ours.level, floors_.slope);
  }

  /// After the last slope.
  void finish() {
    if (!has_sums()) return;
    const Rational sum = weighted_sum_.total() / denominator_.mpz();
    comparison_.compare(Kind::weighted_sum, {example_.number}, &sum, hinge_, hinge_, floors_.weighted_sum);
  }

 private:
  using Kind = Comparison::Kind;

  bool has_sums() const { return example_.gradient && example_.gradient->not_finite.empty(); }

  /// Null if it is not finite.
  const Rational* fetch(const OwnNumbers& own, int i) {
    std::visit([&](const auto& numbers) { theirs_ = numbers[i]; }, own.numbers);
    return std::ranges::binary_search(own.not_finite, i) ? nullptr : &theirs_;
  }

  Comparison& comparison_;
  const Example& example_;
  const Integer& denominator_;
  const Rational& hinge_;
  Floors floors_;
  Rational theirs_;
  Rational running_sum_;
  FractionSum weighted_sum_;
};

}  // namespace

bool needs_slopes(const Request& request) {
  return request.per_row || request.kinks || request.keep_arrays || request.gradients;
}

std::vector<double> rounded_errors_of(const Request& request, const Example& example) {
  if (!example.precision || !needs_slopes(request)) return {};
  const Precision precision = *example.precision;
  std::vector<double> errors(example.y.k());
  for (int i = 0; i < example.y.k(); ++i) {
    const double u = std::visit([&](const auto& scores) { return as_a_double(scores[i]); }, example.u);
    errors[i] = rounded(1 - rounded(u, precision) * example.y[i], precision);
  }
  return errors;
}

void TangentSpan::add(const Request& request, const Example& example, const Judge* judge, const SortedErrors& errors,
                      std::span<const double> rounded_errors, const Rational& hinge) {
  std::optional<ExampleCheck> check;
  if (example.value || example.gradient) check.emplace(comparison, example, judge, errors, hinge);
  if (!needs_slopes(request)) return;
  const bool as_text = request.per_row && !is_npy(*request.per_row);
  const bool as_doubles = request.keep_arrays || request.kinks || (request.per_row && !as_text);

  const std::size_t start = rounded.kinks.size();
  if (as_doubles) {
    rounded.values.push_back(nearest_double(hinge));
    rounded.gradients.resize(start + example.k);
    rounded.kinks.resize(start + example.k);
  }
  std::vector<std::string> cells(as_text ? example.k : 0);
  bool any_kink = false;
  for_each_coordinate(example, judge, errors, rounded_errors, [&](const Slope& ours, int label) {
    const int i = ours.coordinate;
    any_kink = any_kink || ours.is_kink();
    if (as_text) cells[i] = as_double(ours.value);
    if (as_doubles) {
      rounded.gradients[start + i] = nearest_double(ours.value);
      rounded.kinks[start + i] = ours.is_kink() ? 1 : 0;
    }
    if (check && example.gradient) check->add(ours, label);
  });
  if (as_text)
    lines += fmt::format("{},{},{:d},{}\n", example.number, as_double(hinge), any_kink, fmt::join(cells, ","));
  if (check) check->finish();
}

Comparison comparison_for(const Request& request) {
  if (request.tolerance && !request.values && !request.gradients)
    throw BadInput("`tolerance` needs `values` or `gradients`");
  if (request.tolerance && sgn(*request.tolerance) < 0) throw BadInput("`tolerance` may not be negative");
  return Comparison(request.tolerance);
}

TangentFiles::TangentFiles(const Request& request, const SetFunction& f, LabelledScores& input, std::ostream* per_row,
                           std::ostream* kinks)
    : k_(f.k()), per_row_(per_row) {
  if (per_row != nullptr && is_npy(request.per_row.value())) {
    per_row_npy_.emplace(*per_row, ArrayShape{1, 3 + k_});
  } else if (per_row != nullptr) {
    TableWriter(*per_row, TableWriter::Format::csv, per_row_header(f)).finish();
  }
  if (kinks != nullptr)
    kinks_.emplace(*kinks, request.kinks.value(),
                   RowLayout{input.scores().table().shape_of(1), input.k(), input.names()});
}

void TangentFiles::write(const TangentSpan& span) {
  const Tangents& rounded = span.rounded;
  if (kinks_) kinks_->write({reinterpret_cast<const std::int8_t*>(rounded.kinks.data()), rounded.kinks.size()});
  if (per_row_ != nullptr) *per_row_ << span.lines;
  for (std::size_t i = 0; per_row_npy_ && i < rounded.values.size(); ++i) {
    const bool any_kink = std::ranges::count(std::span(rounded.kinks).subspan(i * k_, k_), 1) > 0;
    per_row_npy_->write(std::array{static_cast<double>(++examples_), rounded.values[i], any_kink ? 1.0 : 0.0});
    per_row_npy_->write(std::span(rounded.gradients).subspan(i * k_, k_));
  }
}

void TangentFiles::finish() {
  if (per_row_npy_) per_row_npy_->finish();
  if (kinks_) kinks_->finish();
}

}  // namespace lovasz::commands
