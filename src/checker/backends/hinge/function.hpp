// The set function f, or the family of functions f_y, one for each label y. It stays in the form that the certificate
// wrote it in, and that form alone decides which symmetries the checker may use. Its values are integers over one
// common denominator. The hinge's losses are computed as integers too, to be divided by that denominator.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/work.hpp"
#include "signs.hpp"

namespace lovasz::checker {

class Function {
 public:
  enum class Form { by_size, weights, values, by_counts, by_label };

  /// The numbers are in the order in which a certificate lists them. For `by_label` the rows are ordered by the label's
  /// set of positives, read as a bit mask.
  Function(Form written_as, int size, Scaled numbers);

  bool flips() const { return form != Form::by_counts && form != Form::by_label; }
  bool permutations() const { return form == Form::by_size || form == Form::by_counts; }
  const Integers& table() const { return table_.numerators; }
  const Integer& denominator() const { return table_.denominator; }
  /// The length of the longest value, for charging the budget.
  std::size_t bits() const { return bits_; }

  /// f_y at the sets of the first 0, 1, 2, … coordinates of `order`, which must be distinct. It works at any k.
  Integers along(const Signs& y, const std::vector<int>& order) const;

  /// f_y(set), for k < 32.
  Integer operator()(Mask set, Mask y) const {
    if (form == Form::values) return table()[set];
    if (form == Form::by_label) return table()[y << k | set];
    if (form == Form::by_size) return table()[std::popcount(set)];
    if (form == Form::by_counts) return by_counts(std::popcount(y), std::popcount(set & y), std::popcount(set & ~y));
    Integer sum;
    for (; set != 0; set &= set - 1) sum += table()[std::countr_zero(set)];
    return sum;
  }

  /// The value for given numbers of positives, false negatives and false positives, if f has permutations.
  const Integer& by_counts(int positives, int fn, int fp) const {
    return table()[form == Form::by_size ? fn + fp : starts_[positives] + fn * (k - positives + 1) + fp];
  }

  const Form form;
  const int k;

 private:
  Scaled table_;
  std::size_t bits_;
  std::vector<int> starts_;
};

Function as_function(const nlohmann::json& value, Work& work);
/// The keys that `as_function` reads, and a description in words.
nlohmann::json understood_function(const nlohmann::json& value);
/// Whether two functions agree at every label and set, whatever their forms.
bool same_values(const Function& f, const Function& g, Work& work);

/// What the elemental inequalities say of f (lemma `elemental`). If `polymatroid` is false, the other members have no
/// meaning.
struct Shape {
  bool polymatroid = true;
  bool submodular = true;
  bool modular = true;
  bool strictly_submodular = true;
  bool strictly_increasing = true;
  std::vector<int> loops;
};

Shape shape_of(const Function& f, Work& work);

}  // namespace lovasz::checker
