// What `score`, `link` and `perceptron` find, as JSON and in words. They evaluate directly, and have no certificate.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lovasz/certificate/findings.hpp"
#include "lovasz/certificate/json.hpp"
#include "lovasz/training/comparison.hpp"
#include "lovasz/training/evaluation.hpp"
#include "lovasz/training/perceptron.hpp"

namespace lovasz {

struct ScoredLink {
  std::string title;
  /// Nothing if it has none, or if each example has its own.
  std::optional<Rational> epsilon;
  LinkResult result;
  /// From `meaning_on_sigmoids`, if the scores are sigmoids.
  std::string on_sigmoids;
};

/// The hinge of each example, and its gradient, rounded to the nearest doubles.
struct Tangents {
  std::vector<double> values;
  /// These two are in the shape of the scores, in C order. They are 0 at an ignored coordinate.
  std::vector<double> gradients;
  /// 1 where the hinge has no derivative in that coordinate.
  std::vector<std::uint8_t> kinks;

  void append(const Tangents& later);
};

/// Of a class, over all sites of all examples. The class with the largest probability is the one predicted.
struct Overlap {
  std::int64_t both = 0;
  std::int64_t either = 0;
};

struct Scorecard {
  /// With the coordinates that are ignored. Where batches differ, the largest.
  int k = 0;
  /// Of all the examples, and also with those that are ignored.
  std::int64_t coordinates = 0;
  std::vector<std::string> elements;
  std::int64_t examples = 0;
  /// Of the scores. A table of text has its rows and its columns.
  std::vector<std::size_t> shape;
  bool pooled = false;
  struct Ignored {
    std::int64_t coordinates = 0;
    /// Those that have no coordinate left.
    std::int64_t examples = 0;
  };
  /// If a label was to be ignored.
  std::optional<Ignored> ignored;
  /// Sentences on how the input was read.
  std::vector<std::string> remarks;

  /// Empty for the hinge. For Lovász-softmax a coordinate is a site, and there are no links.
  std::vector<Overlap> classes;
  /// The mean is over the classes that an example has.
  bool present = false;

  /// Or that of Lovász-softmax.
  Rational hinge_risk;
  /// Of the report that abstains on everything.
  Rational abstaining_risk;
  bool tight = false;
  std::vector<ScoredLink> links;
  /// Why it is not known whether f is a polymatroid, if it is not.
  std::optional<std::string> undecided;
  /// If the user's own values or gradients were given.
  std::optional<Comparison> comparison;
  /// Empty unless they were asked for.
  Tangents tangents;

  /// The first of those with the least risk.
  const ScoredLink& best() const;
  /// The best of those that are clearly better than `sign`, or null.
  const ScoredLink* winner() const;
  Status status() const;
};

/// A link's reports for some scores.
struct Linked {
  std::string title;
  std::optional<Rational> epsilon;
  bool tight = false;
  std::string on_sigmoids;
  int k = 0;
  std::vector<std::string> elements;
  /// Nothing for a single point.
  std::optional<std::size_t> rows;
  std::size_t abstentions = 0;
  /// These have 0 in the reports, and are no abstentions.
  std::size_t ignored = 0;
  /// Left empty if they only went to a file, so that memory need not grow with the rows.
  std::vector<std::string> reports;
  std::optional<std::string> file;
  /// Of the scores. A table of text has its rows and its columns.
  std::vector<std::size_t> shape;
  /// The reports as 1, 0 and -1, in that shape and in C order. Empty unless they were asked for.
  std::vector<std::int8_t> signs;
  /// A sentence on how the scores were divided into examples, if that is not plain.
  std::optional<std::string> division;
};

/// A link's threshold is a logit, and `threshold:0.5` is easily taken for the cut at one half. Empty if it has none.
std::string meaning_on_sigmoids(const Link& link);

Json fields_of(const Scorecard& card);
Json fields_of(const Linked& linked);
Json fields_of(const std::vector<perceptron::Run>& runs);
std::string in_words(const Scorecard& card);
std::string in_words(const Linked& linked);
std::string in_words(const std::vector<perceptron::Run>& runs);

/// The perceptron's three losses: their means by run, of which there is at least one, beside their shapes by margin.
std::string perceptron_picture(const std::vector<perceptron::Run>& runs);

}  // namespace lovasz
