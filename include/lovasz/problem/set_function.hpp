// A family of set functions f_y, one for each label y, held in its smallest form. A plain f is the same for every y.
// The form says which symmetries f has. Nothing here assumes that f is a polymatroid.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lovasz/problem/packed.hpp"

namespace lovasz {

/// The confusion counts of a set of errors against a label.
struct Counts {
  int fp = 0;
  int fn = 0;
  int tp = 0;
};

class SetFunction {
 public:
  enum class Form { by_size, weighted, table, by_counts, by_label };

  /// A built-in that the checker knows by name.
  struct Name {
    std::string name;
    std::vector<Rational> parameters;
  };

  static SetFunction by_size(int k, std::function<Rational(int errors)> value);
  static SetFunction by_size(std::vector<Rational> values);
  static SetFunction weighted(std::vector<Rational> weights);
  static SetFunction by_counts(int k, std::function<Rational(Counts)> value);
  /// `values[S]`. Held by size if that is all that it depends on.
  static SetFunction table(std::vector<Rational> values);
  /// `values[y][S]`. Held as a plain f, or by counts, if that is all that it depends on.
  static SetFunction by_label(std::vector<std::vector<Rational>> values);

  int k() const { return k_; }
  Form form() const { return form_; }
  /// Unchanged when signs of scores and labels flip together.
  bool plain() const { return form_ != Form::by_counts && form_ != Form::by_label; }
  /// Unchanged when coordinates are permuted.
  bool exchangeable() const { return form_ == Form::by_size || form_ == Form::by_counts; }

  /// f_y(errors), for k < 32.
  Rational operator()(Subset errors, Subset y) const;
  /// f_y(errors), at any k.
  Rational operator()(std::span<const int> errors, const Label& y) const;
  /// For an exchangeable f.
  Rational operator()(Counts counts) const { return of_counts_(counts); }
  /// f_y of the first 0, 1, 2, ... elements of `order`.
  std::vector<Rational> along(std::span<const int> order, const Label& y) const;
  /// The weights of a weighted f; else the table, with label y's values from `y << k` on.
  const std::vector<Rational>& values() const { return *values_; }

  std::optional<Name> name;
  /// As the user wrote it, if f is a formula.
  std::optional<std::string> formula;
  /// The names of the k elements, or none if they are just 1..k.
  std::vector<std::string> elements;

 private:
  SetFunction(Form form, int k, std::vector<Rational> values, std::function<Rational(Counts)> of_counts = {});

  Form form_;
  int k_;
  std::shared_ptr<const std::vector<Rational>> values_;
  std::function<Rational(Counts)> of_counts_;
};

/// The counts of the errors `errors` against the label y.
inline Counts counts_of(Subset errors, Subset y) { return {size(errors & ~y), size(errors & y), size(y & ~errors)}; }

// The built-ins. With s errors: s, [s > 0], min(s, r) and 1 - beta^s.
SetFunction hamming(int k);
SetFunction zero_one(int k);
SetFunction capped(int k, const Rational& r);
SetFunction geometric(int k, const Rational& beta);
SetFunction jaccard(int k);
SetFunction dice(int k);
/// The mean of Jaccard's loss at y and at −y.
SetFunction symmetric_jaccard(int k);
/// 1 − tp/(tp + a·fp + b·fn), and 0 where no error counts. BadInput if a weight is negative.
SetFunction tversky(int k, const Rational& a, const Rational& b);

/// Each element of a plain f becomes a site of so many neighbouring coordinates, which is wrong if any of them is.
/// PastLimit above `limit::table` coordinates.
SetFunction in_bits(const SetFunction& f, int bits);

}  // namespace lovasz
