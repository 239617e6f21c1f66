// The verdict says what was compared, and each kind of number that is off has its worst case.
#include "comparison_text.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "exact_field.hpp"
#include "lovasz/io/write/text.hpp"

namespace lovasz {
namespace {

struct ComparedKind {
  Comparison::Kind kind;
  const char* key;
  const char* title;
};
constexpr std::array compared_kinds{ComparedKind{Comparison::Kind::value, "values", "values"},
                                    ComparedKind{Comparison::Kind::slope, "slopes", "slopes"},
                                    ComparedKind{Comparison::Kind::running_sum, "running_sums", "running sums"},
                                    ComparedKind{Comparison::Kind::weighted_sum, "weighted_sums", "weighted sums"}};

Json tally_fields(Comparison::Kind kind, const Comparison::Tally& tally) {
  Json fields{{"compared", std::to_string(tally.compared)}, {"wrong", std::to_string(tally.wrong)}};
  const bool of_slopes = kind == Comparison::Kind::slope;
  if (of_slopes) fields["kinks"] = std::to_string(tally.kinks);
  put_exact(fields, "largest_difference", tally.largest_difference);
  if (!tally.worst) return fields;
  Json& worst = fields["worst"] = {{"example", tally.worst->place.example}};
  if (of_slopes || kind == Comparison::Kind::running_sum) worst["coordinate"] = tally.worst->place.coordinate + 1;
  if (tally.worst->theirs) put_exact(worst, "yours", *tally.worst->theirs);
  put_exact(worst, "lowest", tally.worst->lowest);
  put_exact(worst, "highest", tally.worst->highest);
  return fields;
}

/// The usual slip is to differentiate the mean over the examples.
std::string hint_on_scale(const Comparison::Mismatch& sum, std::int64_t examples) {
  const bool of_mean = examples > 1 && abs(sum.theirs.value() * examples - sum.lowest) * 1000 < sum.lowest;
  return of_mean ? fmt::format(" They look like those of the mean over the examples: multiply them by {}.", examples)
                 : "";
}

/// A mask has so many terms that the usual sum in float32 can be off by more than the tolerance.
std::string hint_on_rounding(const Comparison& comparison) {
  using enum Comparison::Kind;
  const auto& worst = comparison[value].worst;
  if (!worst || !worst->theirs) return "";
  if (comparison[slope].wrong + comparison[running_sum].wrong + comparison[weighted_sum].wrong > 0) return "";
  const bool slopes_are_right = comparison[slope].compared > 0;
  if (!slopes_are_right && comparison[value].largest_difference * 100 > 1) return "";
  return std::string(slopes_are_right ? "Your slopes do give the right values. " : "") +
         "If a value is a long sum in float32, sum it in float64.\n";
}

const char* name_of_loss(const Scorecard& card) { return card.classes.empty() ? "the hinge" : "Lovász-softmax"; }

std::string worst_in_words(Comparison::Kind kind, const Comparison::Tally& tally, const Scorecard& card) {
  if (!tally.worst) return "";
  const std::vector<std::string>& elements = card.elements;
  const char* loss = name_of_loss(card);
  constexpr int digits = 10;
  const auto& [place, theirs, lowest, highest, difference] = *tally.worst;
  const std::string yours = theirs ? decimal(*theirs, digits) : "NaN or infinite";
  const std::string ours = lowest == highest
                               ? decimal(lowest, digits)
                               : fmt::format("from {} to {}", decimal(lowest, digits), decimal(highest, digits));
  if (kind == Comparison::Kind::value)
    return fmt::format("In example {} your value is {}, and {} is {}.\n", place.example, yours, loss, ours);
  const std::string coordinate =
      elements.empty() ? std::to_string(place.coordinate + 1) : in_quotes(elements[place.coordinate]);
  if (kind == Comparison::Kind::slope) {
    return fmt::format("In example {}, at coordinate {}, your slope is {}, and {}'s is {}.\n", place.example,
                       coordinate, yours, loss, ours);
  }
  if (kind == Comparison::Kind::running_sum) {
    return fmt::format(
        "In example {} your slopes, from the largest error down to that at coordinate {}, sum to {}, and should sum to "
        "{}.\n",
        place.example, coordinate, yours, ours);
  }
  return fmt::format("In example {} your slopes, weighted by the errors, sum to {}, and should sum to {}, {}.{}\n",
                     place.example, yours, card.classes.empty() ? loss : "one class's term", ours,
                     hint_on_scale(*tally.worst, card.examples));
}

}  // namespace

Json fields_of(const Comparison& comparison) {
  Json fields{{"agrees", comparison.agrees()}};
  put_exact(fields, "tolerance", comparison.tolerance());
  for (const auto& [kind, key, title] : compared_kinds) {
    if (comparison[kind].compared > 0) fields[key] = tally_fields(kind, comparison[kind]);
  }
  return fields;
}

std::string comparison_in_words(const Scorecard& card) {
  const Comparison& comparison = card.comparison.value();
  const bool values = comparison[Comparison::Kind::value].compared > 0;
  const bool slopes = comparison[Comparison::Kind::slope].compared > 0;
  std::string text = fmt::format("Your {} {} with {}'s, within a tolerance of {}.\n",
                                 values && slopes ? "values and gradients"
                                 : values         ? "values"
                                                  : "gradients",
                                 comparison.agrees() ? "agree" : "do not all agree", name_of_loss(card),
                                 decimal(comparison.tolerance()));
  std::vector<std::vector<std::string>> rows{{"yours", "compared", "on kinks", "wrong", "largest difference"}};
  for (const auto& [kind, key, title] : compared_kinds) {
    const Comparison::Tally& tally = comparison[kind];
    if (tally.compared == 0) continue;
    text += worst_in_words(kind, tally, card);
    rows.push_back({title, std::to_string(tally.compared),
                    kind == Comparison::Kind::slope ? std::to_string(tally.kinks) : "-", std::to_string(tally.wrong),
                    decimal(tally.largest_difference, 2)});
  }
  return text + hint_on_rounding(comparison) + '\n' + aligned(rows);
}

}  // namespace lovasz
